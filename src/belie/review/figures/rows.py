"""Reading the series in a table: one for each row and each measure that its columns name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from belie.documents.blocks import Table
from belie.documents.statements import Statement
from belie.language.knowledge import Language, knowledge
from belie.language.words import fold
from belie.quantities.cells import TableUnit, parse_cell, parse_table_unit
from belie.quantities.parsing import parse_quantities
from belie.quantities.units import MONEY, PERCENT
from belie.review.context import Context
from belie.review.figures.pieces import MOVES, Sort, pieces
from belie.review.figures.series import Figure, Role, Series
from belie.review.figures.terms import Term, keys, terms_in
from belie.review.timing import Reporting, When

_LONGEST_CAPTION = 300
_SHORTEST_CONTENTS = 6


@dataclass(frozen=True, slots=True)
class _Label:
    """What a header, a row's label or a caption says."""

    text: str
    terms: tuple[Term, ...]
    when: When | None
    unit: TableUnit
    role: Role
    is_total: bool

    @classmethod
    def of(cls, text: str, language: Language, reporting: Reporting) -> "_Label":
        every = pieces(text, language)
        sorts = {piece.sort for piece in every}
        periods = [reporting.place(piece.period, language, compared=True) for piece in every if piece.period]
        if Sort.EARLIER in sorts and not periods:
            periods = [reporting.now.year_before()]
        dated = [when for when in periods if when.stretch] or periods
        years = frozenset(year for when in periods[-1:] for year in when.years)
        when = replace(dated[0], years=years) if len(dated) == 1 or _one_year(periods) else None
        unit = parse_table_unit(text, language)
        changes = Sort.CHANGE in sorts or bool(sorts & MOVES) or "±" in text or "+/-" in text or "Δ" in text
        role = Role.CHANGE if changes else Role.PLAN if Sort.PLAN in sorts else Role.LEVEL
        terms = tuple(term for piece in every for term in piece.terms)
        return cls(text, terms, when, unit, role, Sort.TOTAL in sorts)


def _one_year(periods: Sequence[When]) -> bool:
    return len({when.years for when in periods}) == 1


def read_table(table: Table, rows: Sequence[tuple[Statement, Context]]) -> Iterator[Series]:
    if _is_contents(table):
        return
    language, reporting = rows[0][0].language, rows[0][1].reporting
    caption, corner, *headers = (
        _Label.of(text, language, reporting)
        for text in (table.caption[-_LONGEST_CAPTION:], table.corner, *table.headers)
    )
    headers = _with_versions(headers, language, reporting)
    headings = [term for text in rows[0][0].block.headings[-2:] for term in terms_in(text, language)]
    gathered: defaultdict[object, list[tuple[Figure, _Label, _Label, Context]]] = defaultdict(list)
    for statement, context in rows:
        assert statement.row
        label, group = (
            _Label.of(text, language, reporting) for text in (statement.row.label, statement.row.group)
        )
        column = headers[0] if headers else corner
        for header, cell in zip(headers, statement.cell_spans(), strict=False):
            layers = (header, label, group, corner, caption)
            amount = parse_cell(cell.text, language, _unit(layers))
            # A column of changes belongs to the measure and the period of the levels before it.
            column = header if header.role is not Role.CHANGE or header.terms else column
            if amount is None or (not header.text and _is_year(cell.text, language)):
                continue
            when = next((layer.when for layer in (column, *layers) if layer.when), context.periods[0])
            amount = replace(amount, span=cell)
            role = header.role if header.role is not Role.LEVEL or label.role is Role.CHANGE else label.role
            figure = Figure(statement, amount, role, when, header.text)
            runs_down = label.when is not None and not label.terms and header.when is None
            gathered[(group.text if runs_down else statement, column.terms)].append(
                (figure, label, column, context)
            )
    for cells in gathered.values():
        figure, label, column, context = cells[0]
        group = terms_in(figure.statement.row.group, language) if figure.statement.row else ()
        own = tuple(terms for terms in (label.terms, column.terms) if terms)
        general = group or caption.terms or corner.terms or tuple(headings[-3:])
        yield Series(
            statement=figure.statement,
            name=_name(label, column, caption),
            phrases=own or (general,),
            setting=keys((*group, *corner.terms, *caption.terms, *headings)),
            scope=context.scope,
            modality=context.modality,
            when=figure.when,
            figures=tuple(cell[0] for cell in cells),
            aside=not label.is_total and bool(label.terms),
            vague=not (own or label.is_total),
        )


def _is_contents(table: Table) -> bool:
    """One column of small numbers that never go down holds page numbers."""
    cells = [cell for row in table.rows for cell in row.cells[-1:] if cell]
    if len(cells) < _SHORTEST_CONTENTS or not all(cell.isdecimal() and len(cell) <= 3 for cell in cells):
        return False
    return sum(int(first) > int(second) for first, second in pairwise(cells)) <= len(cells) // 10


def _with_versions(headers: list[_Label], language: Language, reporting: Reporting) -> list[_Label]:
    """Columns such as "old" and "new", or "budget" and "actual", give one measure twice."""
    known = knowledge(language, "figures")["columns"]
    marked = [
        next(
            (
                version
                for version, pattern in known.items()
                if re.search(rf"\b(?:{pattern})\b", fold(header.text))
            ),
            "",
        )
        for header in headers
    ]
    if not {"former", "plan"} & set(marked):
        return headers
    versions = []
    for header, version in zip(headers, marked, strict=True):
        terms = tuple(
            term for term in header.terms if not version or not re.fullmatch(known[version], fold(term.lemma))
        )
        when = header.when or (reporting.now.year_before() if version == "former" else None)
        versions.append(
            replace(header, terms=terms, when=when, role=Role.PLAN if version == "plan" else header.role)
        )
    return versions


def _unit(layers: Sequence[_Label]) -> TableUnit:
    """The nearest unit. A bare currency sign leaves the scale to the table."""
    units = [layer.unit for layer in layers if layer.unit]
    if not units:
        return TableUnit()
    if units[0].unit == PERCENT or (units[0].unit and units[0].unit.dimension != MONEY):
        return units[0]
    unit = next((found.unit for found in units if found.unit), units[0].unit)
    return TableUnit(unit, units[0].scale)


def _is_year(cell: str, language: Language) -> bool:
    return bool(parse_quantities(cell, language).periods)


def _name(label: _Label, column: _Label, caption: _Label) -> str:
    names = [part.text for part in (label, column) if part.terms]
    return ", ".join(names) if names else caption.text or label.text
