"""Every check of a sentence's arithmetic: alone, with the one before it, its list, or a table's total."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from belie.core.findings import Comparison
from belie.documents.blocks import BlockKind
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.quantities.parsing import parse_quantities
from belie.review.figures.reading import read_series
from belie.review.figures.series import Series
from belie.review.figures.working.breakdowns import Breakdowns
from belie.review.figures.working.changes import check_changes
from belie.review.figures.working.counts import check_inline_count, check_listed_count
from belie.review.figures.working.dates import check_dates
from belie.review.figures.working.products import check_products, check_rates, check_yearly
from belie.review.figures.working.sentence import Sentence
from belie.review.figures.working.shares import check_shares
from belie.review.figures.working.sums import check_listed_sum, check_sums

_MOST_FIGURES = 14  # more than this is a table that was read as text


def check_working(document: Document) -> Iterator[Comparison]:
    series: defaultdict[Statement, list[Series]] = defaultdict(list)
    for one in read_series(document):
        series[one.statement].append(one)
    tables = Breakdowns(read_series(document))
    previous = None
    for statement in document.statements:
        if statement.row or not (
            statement in series or parse_quantities(statement.text, statement.language).periods
        ):
            previous = None
            continue
        sentence = Sentence.of(statement, series.get(statement, ()))
        if len(sentence.figures) <= _MOST_FIGURES:
            yield from _check_sentence(sentence, previous if statement.start else None)
            yield from tables.check_shares(sentence)
            if statement.text.endswith(":"):
                items = [
                    Sentence.of(item, series.get(item, ())) for item in _items(document.statements, statement)
                ]
                yield from check_listed_count(sentence, items)
                yield from check_listed_sum(sentence, items)
        previous = sentence


def _check_sentence(sentence: Sentence, previous: Sentence | None) -> Iterator[Comparison]:
    yield from check_changes(sentence)
    yield from check_shares(sentence)
    yield from check_sums(sentence, previous)
    yield from check_products(sentence)
    yield from check_rates(sentence)
    yield from check_yearly(sentence)
    yield from check_inline_count(sentence)
    yield from check_dates(sentence)


def _items(statements: Sequence[Statement], lead: Statement) -> list[Statement]:
    """The first sentence of each item in the list that a statement leads into."""
    following = (statements[index] for index in range(lead.index + 1, len(statements)))
    outer = lead.block.level if lead.block.kind is BlockKind.LIST_ITEM else -1
    listed = list(
        takewhile(
            lambda item: (
                item.block.kind is BlockKind.LIST_ITEM
                and item.block.level > outer
                and item.block.headings == lead.block.headings
            ),
            following,
        )
    )
    return [item for item in listed if not item.start and item.block.level == listed[0].block.level]
