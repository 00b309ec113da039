"""Checks the arithmetic of every table in a document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from belie.core.findings import LIKELY, Comparison, Passage
from belie.documents.blocks import Table
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.review.tables.cells import read_sheet
from belie.review.tables.derived import check_derived
from belie.review.tables.results import Place, Result
from belie.review.tables.totals import check_totals

MOST_PASSAGES = 4
SUREST = 0.97


def check_tables(document: Document) -> Iterator[Comparison]:
    """Totals, changes, shares and ratios, whether they agree or not."""
    for table, rows in _whole_tables(document):
        sheet = read_sheet(table, document.language)
        results = [*check_totals(sheet), *check_derived(sheet)]
        for result in (*(each for each in results if each.agrees), *_one_for_each_error(results)):
            yield _comparison(result, rows)


def _whole_tables(document: Document) -> Iterator[tuple[Table, list[Statement]]]:
    """Each table with the statements of its rows. One that goes on over a page break is put together."""
    tables: list[tuple[Table, list[Statement]]] = []
    for block, statements in groupby(document.statements, key=lambda statement: statement.block):
        if block.table:
            rows = list(statements)
            if tables and _goes_on(*tables[-1], block.table, rows[0]):
                tables[-1][1].extend(rows)
            else:
                tables.append((block.table, rows))
    for table, rows in tables:
        yield replace(table, rows=tuple(each.row for each in rows if each.row)), rows


def _goes_on(table: Table, rows: Sequence[Statement], following: Table, first: Statement) -> bool:
    adjacent = first.index == rows[-1].index + 1 and first.page != rows[-1].page
    return adjacent and (table.caption, table.headers) == (following.caption, following.headers)


def _one_for_each_error(results: Sequence[Result]) -> list[Result]:
    """One wrong cell upsets every sum and change that it is in. Where they meet, they point to it."""
    kept: list[Result] = []
    touching: dict[Place, list[int]] = defaultdict(list)
    errors = (each for each in results if not each.agrees)
    for result in sorted(errors, key=lambda each: (each.gap is None, -each.confidence)):
        nearby = sorted({index for cell in result.cells for index in touching[cell]})
        index = next((index for index in nearby if _same_gap(kept[index], result)), len(kept))
        kept[index : index + 1] = [_merged(kept[index], result) if index < len(kept) else result]
        for cell in result.cells:
            touching[cell].append(index)
    return kept


def _same_gap(one: Result, other: Result) -> bool:
    return one.gap is None or other.gap is None or abs(one.gap) == abs(other.gap)


def _merged(first: Result, second: Result) -> Result:
    shared = first.cells & second.cells
    stated = dict.fromkeys((*first.stated, *(shared if len(shared) == 1 else ()), *second.stated))
    together = round(min(SUREST, 1 - (1 - first.confidence) * (1 - second.confidence)), 2)
    return replace(
        first,
        confidence=together if max(first.confidence, second.confidence) >= LIKELY else first.confidence,
        reason=f"{first.reason} Also, {second.reason}" if len(first.stated) == 1 else first.reason,
        stated=tuple(stated),
        inputs=tuple(dict.fromkeys((*first.inputs, *second.inputs))),
    )


def _comparison(result: Result, rows: Sequence[Statement]) -> Comparison:
    places = (*result.stated, *result.inputs)
    shown = list(dict.fromkeys(row for row, _ in result.stated))[:MOST_PASSAGES]
    columns: dict[int, list[int]] = {}
    for row, column in places:
        columns.setdefault(row, []).append(column)

    def passage(row: int) -> Passage:
        spans = rows[row].cell_spans()
        return rows[row].passage(spans[column] for column in set(columns[row]) if spans[column].text)

    related = tuple(passage(row) for row in sorted(columns) if row not in shown)
    return Comparison(
        result.kind, result.agrees, result.confidence, result.reason, tuple(map(passage, shown)), related
    )
