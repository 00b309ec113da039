"""Checks the arithmetic of every table in a document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from belie.core.findings import Comparison, Passage
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.review.tables.cells import read_sheet
from belie.review.tables.derived import check_derived
from belie.review.tables.results import Result
from belie.review.tables.totals import check_totals

MOST_PASSAGES = 4


def check_tables(document: Document) -> Iterator[Comparison]:
    """Totals, changes, shares and ratios, whether they agree or not."""
    for block, statements in groupby(document.statements, key=lambda statement: statement.block):
        if block.table:
            rows, sheet = list(statements), read_sheet(block.table, document.language)
            results = [*check_totals(sheet), *check_derived(sheet)]
            for result in (*(each for each in results if each.agrees), *_one_for_each_error(results)):
                yield _comparison(result, rows)


def _one_for_each_error(results: Sequence[Result]) -> list[Result]:
    """One wrong cell upsets every sum and change that it is in. Where they meet, they point to it."""
    kept: list[Result] = []
    for result in sorted(
        (each for each in results if not each.agrees), key=lambda each: (each.gap is None, -each.confidence)
    ):
        for index, other in enumerate(kept):
            shared = {*result.stated, *result.inputs} & {*other.stated, *other.inputs}
            if shared and (result.gap is None or other.gap is None or abs(result.gap) == abs(other.gap)):
                stated = tuple(
                    dict.fromkeys((*other.stated, *sorted(shared)[: len(shared) == 1], *result.stated))
                )
                reason = f"{other.reason} Also, {result.reason}" if len(other.stated) == 1 else other.reason
                chance = (
                    round(min(0.97, 1 - (1 - other.confidence) * (1 - result.confidence)), 2)
                    if max(other.confidence, result.confidence) >= 0.5
                    else other.confidence
                )
                kept[index] = replace(other, confidence=chance, reason=reason, stated=stated)
                break
        else:
            kept.append(result)
    return kept


def _comparison(result: Result, rows: Sequence[Statement]) -> Comparison:
    places = (*result.stated, *result.inputs)
    shown = list(dict.fromkeys(row for row, _ in result.stated))[:MOST_PASSAGES]
    columns: dict[int, list[int]] = {}
    for row, column in places:
        columns.setdefault(row, []).append(column)

    def passage(row: int) -> Passage:
        spans = rows[row].cell_spans()
        return rows[row].passage(spans[column] for column in columns[row] if spans[column].text)

    related = tuple(passage(row) for row in sorted(columns) if row not in shown)
    return Comparison(
        result.kind, result.agrees, result.confidence, result.reason, tuple(map(passage, shown)), related
    )
