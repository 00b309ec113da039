"""What a table's caption, headers and row labels say about the cells that they govern."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from belie.language.knowledge import Language, knowledge
from belie.language.words import fold
from belie.quantities.cells import TableUnit, parse_table_unit
from belie.quantities.units import MONEY, PERCENT
from belie.review.figures.pieces import MOVES, Sort, pieces
from belie.review.figures.series import Role
from belie.review.figures.terms import Term, keys
from belie.review.timing import Reporting, When


@dataclass(frozen=True, slots=True)
class Label:
    """What a header, a row's label or a caption says."""

    text: str
    terms: tuple[Term, ...]
    when: When | None
    unit: TableUnit
    role: Role
    is_total: bool
    exempt: str  # from the table's unit: "per_share", "headcount" or empty

    @classmethod
    def of(cls, text: str, language: Language, reporting: Reporting) -> Label:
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
        return cls(text, terms, when, unit, role, Sort.TOTAL in sorts, _kind(text, language, "exempt_rows"))


def _kind(text: str, language: Language, topic: str) -> str:
    """The name of the first of the topic's patterns that the text holds."""
    patterns: dict[str, str] = knowledge(language, "figures")[topic]
    return next((name for name, words in patterns.items() if re.search(rf"\b(?:{words})\b", fold(text))), "")


def _one_year(periods: Sequence[When]) -> bool:
    return len({when.years for when in periods}) == 1


def with_versions(headers: list[Label], language: Language, reporting: Reporting) -> list[Label]:
    """Columns such as "old" and "new", or "budget" and "actual", give one measure twice."""
    known = knowledge(language, "figures")["columns"]
    marked = [_kind(header.text, language, "columns") for header in headers]
    if sorted(marked) == ["", "actual"] and not any(header.when for header in headers):
        marked = [version or "former" for version in marked]
    if not {"former", "plan"} & set(marked):
        return headers
    is_twofold = len(headers) == 2 and all(marked)  # then what sets the two apart names no measure
    shared = frozenset.intersection(*(keys(header.terms) for header in headers))
    versions = []
    for header, version in zip(headers, marked, strict=True):
        terms = tuple(
            term
            for term in header.terms
            if (term.key in shared or not is_twofold)
            and not (version and re.fullmatch(known[version], fold(term.lemma)))
        )
        changes_over = is_twofold and "present" in marked and header.when and header.when.stretch
        when = None if changes_over else header.when
        when = when or (reporting.now.year_before() if version == "former" else None)
        versions.append(
            replace(header, terms=terms, when=when, role=Role.PLAN if version == "plan" else header.role)
        )
    return versions


def unit_of(layers: Sequence[Label]) -> TableUnit:
    """The nearest unit. A bare currency sign leaves the scale to the table."""
    units = [layer.unit for layer in layers if layer.unit]
    exempt = next((layer.exempt for layer in layers[:3] if layer.exempt or layer.unit), "")
    if units and exempt and not any(layer.unit for layer in layers[:2]):
        if exempt == "per_share":
            return TableUnit(next((found.unit for found in units if found.unit), units[0].unit))
        if units[0].unit.dimension == MONEY:
            return TableUnit()
    if not units:
        return TableUnit()
    if units[0].unit == PERCENT or (units[0].unit and units[0].unit.dimension != MONEY):
        return units[0]
    unit = next((found.unit for found in units if found.unit), units[0].unit)
    return TableUnit(unit, units[0].scale)
