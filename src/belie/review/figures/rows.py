"""Reading the series in a table: one for each row and each measure that its columns name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from belie.documents.blocks import Row, Table
from belie.documents.statements import Statement
from belie.language.knowledge import Language
from belie.quantities.cells import parse_cell
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Grain
from belie.review.context import Context
from belie.review.figures.labels import Label, unit_of, with_versions
from belie.review.figures.series import Figure, Role, Series
from belie.review.figures.terms import QUALIFIERS, Term, keys, terms_in
from belie.review.timing import Reporting, When

_LONGEST_CAPTION = 300
_SHORTEST_CONTENTS = 6


def read_table(table: Table, rows: Sequence[tuple[Statement, Context]]) -> Iterator[Series]:
    if _is_contents(table):
        return
    language, reporting = rows[0][0].language, rows[0][1].reporting
    caption, corner, *headers = (
        Label.of(text, language, reporting)
        for text in (table.caption[-_LONGEST_CAPTION:], table.corner, *table.headers)
    )
    headers = with_versions(headers, language, reporting)
    headings = [term for text in rows[0][0].block.headings[-2:] for term in terms_in(text, language)]
    gathered: defaultdict[object, list[tuple[Figure, Label, Label, Context]]] = defaultdict(list)
    for statement, context in rows:
        assert statement.row
        label, group = (
            Label.of(text, language, reporting) for text in (statement.row.label, statement.row.group)
        )
        footnoted = _footnoted_days(statement.row, table, language, reporting)
        column = headers[0] if headers else corner
        for header, cell in zip(headers, statement.cell_spans(), strict=False):
            layers = (header, label, group, corner, caption)
            amount = parse_cell(cell.text, language, unit_of(layers))
            # A column of changes belongs to the measure and the period of the levels before it.
            column = header if header.role is not Role.CHANGE or header.terms else column
            if amount is None or (not header.text and _is_year(cell.text, language)):
                continue
            when = next((layer.when for layer in (column, *layers) if layer.when), context.periods[0])
            role = header.role if header.role is not Role.LEVEL or label.role is Role.CHANGE else label.role
            figure = Figure(
                statement, replace(amount, span=cell), role, footnoted.get(when.years, when), header.text
            )
            runs_down = label.when is not None and not label.terms and header.when is None
            gathered[(group.text if runs_down else statement, column.terms)].append(
                (figure, label, column, context)
            )
    subtotals = _subtotals_of_namesakes(table, language, reporting)
    for cells in gathered.values():
        figure, label, column, context = cells[0]
        row = figure.statement.row
        assert row
        below = subtotals.get(row, ())
        grouped = (*terms_in(row.group, language), *below)
        qualifiers = tuple(term for term in below if term.key in QUALIFIERS)
        own = tuple(terms for terms in (qualifiers + label.terms, column.terms) if terms)
        yield Series(
            statement=figure.statement,
            name=_name(label, column, caption),
            phrases=own or (grouped or caption.terms or corner.terms or tuple(headings[-3:]),),
            setting=keys((*grouped, *corner.terms, *caption.terms, *headings)),
            scope=context.scope,
            modality=context.modality,
            when=figure.when,
            figures=tuple(cell[0] for cell in cells),
            aside=not label.is_total and bool(label.terms),
            vague=not (own or label.is_total),
        )


def _footnoted_days(
    row: Row, table: Table, language: Language, reporting: Reporting
) -> dict[frozenset[int], When]:
    """A day in a row's footnote takes the place of the column's period in that year."""
    notes = (note for note in table.notes if note.partition(" ")[0].strip("()") in row.marks)
    days = (
        day for note in notes for day in parse_quantities(note, language).periods if day.grain is Grain.DAY
    )
    return {when.years: when for when in (reporting.place(day, language) for day in days if day.year)}


def _subtotals_of_namesakes(
    table: Table, language: Language, reporting: Reporting
) -> dict[Row, tuple[Term, ...]]:
    """For a label that stands twice in a table, the terms of the subtotal below each."""
    counts = Counter((row.group, row.label) for row in table.rows)
    found: dict[Row, tuple[Term, ...]] = {}
    below: tuple[Term, ...] = ()
    for row in reversed(table.rows):
        if counts[row.group, row.label] > 1:
            found[row] = below
        elif (label := Label.of(row.label, language, reporting)).is_total or row.bold:
            below = label.terms
    return found


def _is_contents(table: Table) -> bool:
    """One column of small numbers that never go down holds page numbers."""
    cells = [cell for row in table.rows for cell in row.cells[-1:] if cell]
    if len(cells) < _SHORTEST_CONTENTS or not all(cell.isdecimal() and len(cell) <= 3 for cell in cells):
        return False
    return sum(int(first) > int(second) for first, second in pairwise(cells)) <= len(cells) // 10


def _is_year(cell: str, language: Language) -> bool:
    return bool(parse_quantities(cell, language).periods)


def _name(label: Label, column: Label, caption: Label) -> str:
    names = [part.text for part in (label, column) if part.terms]
    return ", ".join(names) if names else caption.text or label.text
