"""Plants errors by program in the real reports, and counts how many are found.

    python -m benchmarks.planting [KIND ...] [--most-pages N]

A quiet check might be a blind one. Each kind of error has a planter, which picks its places from the page's
wording alone and never from what the check understood, and the check that should find it.
"""

import argparse
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from belie.core.findings import Comparison
from belie.core.records import Span
from belie.documents.blocks import Block
from belie.documents.document import Document
from belie.documents.reading import read_documents
from belie.documents.statements import Statement, split_statements
from belie.language.words import content_stems
from belie.review.figures.checks import check_figures
from belie.review.tables.checks import check_tables

ROUNDS = 3
SHOWN = 0.5
AMOUNT = re.compile(r"[-+($€ ]*\d[\d.,' ]*\d[) %]*")
# With a separator, so that it is an amount and not the number of a law or a form.
NUMBER = re.compile(r"(?<![\w.,/§-])\d{1,3}(?:[.,]\d{3})*[.,]\d{1,3}(?![\w/-]|[.,]\d)")
TOTAL = re.compile(r"^$|\btotal\b|gesamt\b|summe|celkem", re.IGNORECASE)
CHANGE = re.compile(r"\bchange$|veränd|změna", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """A figure that may be changed."""

    statement: Statement
    span: Span  # in the statement's text


@dataclass(frozen=True)
class Experiment:
    places: Callable[[Document], Iterable[Sequence[Place]]]  # in groups; a round changes one of each group
    check: Callable[[Document], Iterable[Comparison]]


def tables(document: Document) -> Iterable[list[Statement]]:
    rows = defaultdict(list)
    for statement in document.statements:
        if statement.row:
            rows[statement.block].append(statement)
    return rows.values()


def addends(document: Document) -> Iterator[list[Place]]:
    """Amounts in the two rows above a row that is called a total, where all three are filled."""
    for rows in tables(document):
        headers = rows[0].block.table.headers
        yield [
            Place(part, part.cell_spans()[column])
            for *parts, total in zip(rows, rows[1:], rows[2:], strict=False)
            if TOTAL.search(total.row.label) and not any(TOTAL.search(part.row.label) for part in parts)
            for column, header in enumerate(headers)
            for cells in [[row.row.cells[column] for row in (*parts, total)]]
            if all(map(AMOUNT.fullmatch, cells)) and "%" not in "".join([header, *cells])
            for part in parts
        ]


def changes(document: Document) -> Iterator[list[Place]]:
    """Figures in a column that is called a change."""
    for rows in tables(document):
        columns = [index for index, header in enumerate(rows[0].block.table.headers) if CHANGE.search(header)]
        cells = ((row, row.cell_spans()[column]) for row in rows for column in columns)
        yield [Place(row, span) for row, span in cells if AMOUNT.fullmatch(span.text)]


def twice_stated(document: Document, *, in_prose: bool) -> Iterator[list[Place]]:
    """Each place of a number with three telling digits that two blocks give beside a word that they share.

    With `in_prose`, a sentence is among the places; without, all are cells. No two groups share a statement.
    """
    places = defaultdict(list)
    for statement in document.statements:
        for found in NUMBER.finditer(statement.text):
            if len(re.sub(r"\D", "", found[0]).strip("0")) >= 3:
                places[found[0]].append(Place(statement, Span.of(statement.text, *found.span())))
    groups = [
        group
        for group in places.values()
        if 2 <= len({place.statement.block for place in group}) == len(group) <= 4
    ]
    Random(0).shuffle(groups)
    used = set()
    for group in groups:
        statements = {place.statement for place in group}
        shared = frozenset.intersection(*(content_stems(each.text, each.language) for each in statements))
        if shared and in_prose != all(each.row for each in statements) and used.isdisjoint(statements):
            used |= statements
            yield group


def figures(document: Document) -> Iterable[Comparison]:
    return check_figures([document])


EXPERIMENTS = {
    "addend": Experiment(addends, check_tables),
    "change": Experiment(changes, check_tables),
    "restated": Experiment(partial(twice_stated, in_prose=True), figures),
    "repeated": Experiment(partial(twice_stated, in_prose=False), figures),
}


def mistyped(figure: str, random: Random) -> str:
    """The figure with its first or second digit changed. Of two digits, it is the first."""
    digits = [index for index, character in enumerate(figure) if character.isdigit()]
    index = random.choice(digits[: 2 if len(digits) > 2 else 1])
    return (
        figure[:index] + random.choice([d for d in "123456789" if d != figure[index]]) + figure[index + 1 :]
    )


def altered(document: Document, edits: Iterable[tuple[Place, str]]) -> Document:
    """The document with each place rewritten. A new text has the length of the old one."""
    blocks: dict[Block, Block] = {block: block for block in document.blocks}
    for place, text in edits:
        statement, span = place.statement, place.span
        block = blocks[statement.block]
        if statement.row:
            line = statement.text[: span.start] + text + statement.text[span.end :]
            row = replace(statement.row, cells=tuple(line[s.start : s.end] for s in statement.cell_spans()))
            rows = tuple(row if each is statement.row else each for each in block.table.rows)
            blocks[statement.block] = replace(block, table=replace(block.table, rows=rows))
        else:
            start, end = statement.start + span.start, statement.start + span.end
            blocks[statement.block] = replace(block, text=block.text[:start] + text + block.text[end:])
    new = tuple(blocks.values())
    return replace(document, blocks=new, statements=split_statements(new, document.file, document.language))


def trials(document: Document, experiment: Experiment) -> Iterator[tuple[Statement, bool]]:
    """Each changed statement, and whether a finding that is shown by default cites it."""
    random, groups = Random(0), [list(group) for group in experiment.places(document)]
    for _ in range(ROUNDS):
        places = [group.pop(random.randrange(len(group))) for group in groups if group]
        if not places:
            return
        planted = altered(document, [(place, mistyped(place.span.text, random)) for place in places])
        shown = (each for each in experiment.check(planted) if not each.agrees and each.confidence >= SHOWN)
        cited = {
            (passage.page, passage.text) for each in shown for passage in (*each.passages, *each.related)
        }
        for place in places:
            statement = planted.statements[place.statement.index]
            yield statement, (statement.page, statement.text) in cited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", choices=EXPERIMENTS)
    parser.add_argument("--most-pages", type=int, help="take only the PDF files that are no longer")
    options = parser.parse_args()
    documents, _ = read_documents(Path(os.environ["BELIE_DATA"]) / "documents")
    if options.most_pages:
        documents = [one for one in documents if one.pages and one.pages <= options.most_pages]
    for kind in options.kinds or EXPERIMENTS:
        outcomes = {
            document.file: [found for _, found in trials(document, EXPERIMENTS[kind])]
            for document in documents
        }
        outcomes["all"] = [found for each in outcomes.values() for found in each]
        for file, found in outcomes.items():
            if found:
                share = f"{sum(found):4} of {len(found):4}  {sum(found) / len(found):.0%}"
                print(f"{kind:8} {Path(file).name:42} {share}")


if __name__ == "__main__":
    main()
