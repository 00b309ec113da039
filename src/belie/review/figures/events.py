"""Dates and times of day, each with the words that say what happened then."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Clock, Grain, Period
from belie.review.context import Context, contexts
from belie.review.figures.clauses import Clause, clauses
from belie.review.figures.drafts import lead_of, phrases
from belie.review.figures.pieces import Piece, Sort, pieces
from belie.review.figures.prose import setting_of
from belie.review.figures.series import Series
from belie.review.figures.terms import keys, terms_in
from belie.review.timing import Reporting

Moment = Period | Clock

_MOST_MOMENTS = 4  # more than this in a sentence is a list
_FARTHEST_YEARS = 15
_HALF_DAY = 12 * 60


def read_events(document: Document) -> Iterator[Series]:
    before = None
    for statement, context in zip(document.statements, contexts(document), strict=True):
        if statement.row:
            yield from _in_row(statement, context)
        else:
            yield from _in_sentence(statement, context, before if statement.start else None)
        before = statement


def moments(statement: Statement) -> list[Moment]:
    quantities = parse_quantities(statement.text, statement.language)
    return [*quantities.periods, *quantities.clocks]


def can_compare(one: Moment | None, other: Moment | None) -> bool:
    if not isinstance(one, Period) or not isinstance(other, Period):
        return isinstance(one, Clock) and isinstance(other, Clock)
    if (one.grain is Grain.RANGE) != (other.grain is Grain.RANGE):
        return False
    if one.year and other.year:
        return abs(one.year - other.year) <= _FARTHEST_YEARS
    return Grain.YEAR not in (one.grain, other.grain)


def coincide(one: Moment | None, other: Moment | None) -> bool:
    if isinstance(one, Clock) and isinstance(other, Clock):
        apart = abs(one.minutes - other.minutes)
        return apart == 0 or (apart == _HALF_DAY and not (one.certain and other.certain))
    if not isinstance(one, Period) or not isinstance(other, Period):
        return False
    if one.grain is other.grain is Grain.RANGE and one.year and other.year:
        return one.contains(other) or other.contains(one)
    return _widened(one).overlaps(_widened(other))


def _widened(period: Period) -> Period:
    """A fiscal year may begin in the calendar year before the one that names it."""
    if not period.fiscal or not period.start.year:
        return period
    return replace(period, start=period.start._replace(year=period.start.year - 1))


def _in_sentence(statement: Statement, context: Context, before: Statement | None) -> Iterator[Series]:
    if not 0 < len(moments(statement)) <= _MOST_MOMENTS:
        return
    parts = clauses(pieces(statement.text, statement.language))
    setting = setting_of(statement, context, before)
    for index, clause in enumerate(parts):
        for piece in clause.pieces:
            moment = piece.clock or (piece.period and _with_year(piece.period, context.reporting))
            reported = isinstance(moment, Period) and _is_reported(moment, context.reporting)
            if moment is None or (reported and _dates_figures(piece, clause, parts)):
                continue
            naming = _naming(parts, index)
            yield Series(
                statement=statement,
                name=statement.text[naming[0].span.start : naming[-1].span.end],
                phrases=phrases(naming),
                setting=setting,
                scope=context.scope,
                modality=context.modality,
                when=context.periods[0],
                figures=(),
                aside=reported,
                denied=clause.has(Sort.DENIAL),
                moment=moment,
            )


def _with_year(period: Period, reporting: Reporting) -> Period | None:
    """ "The previous year" gets its number. "This year" and "next year" date nothing for certain."""
    if period.years_ahead is None:
        return period
    return period.in_year(reporting.year) if reporting.year and period.years_ahead < 0 else None


def _is_reported(period: Period, reporting: Reporting) -> bool:
    """The reporting period or one of the two before it, or the day on which one of them closes."""
    if not reporting.year or not period.year or not 0 <= reporting.year - period.year <= 2:
        return False
    return period.grain is Grain.YEAR or reporting.closes(period)


def _dates_figures(piece: Piece, clause: Clause, sentence: Sequence[Clause]) -> bool:
    """As opposed to dating the noun just before it: "the merger of the previous year"."""
    at = clause.pieces.index(piece)
    follows_noun = at > 1 and clause.pieces[at - 2].terms and "of" in clause.pieces[at - 1].governs
    return any(part.states for part in sentence) and not follows_noun


def _naming(sentence: Sequence[Clause], index: int) -> list[Piece]:
    clause = sentence[index]
    naming = [*lead_of(clause, sentence[:index], sentence[:index]), *clause.pieces]
    if sum(bool(piece.terms) for piece in naming) > 1:
        return naming
    return [piece for part in sentence[max(0, index - 1) : index + 2] for piece in part.pieces]


def _in_row(statement: Statement, context: Context) -> Iterator[Series]:
    """A cell that holds a day, a month or a time and nothing else."""
    row, table, language = statement.row, statement.block.table, statement.language
    assert row and table
    for header, cell in zip(table.headers, statement.cell_spans(), strict=False):
        if not row.label or not any(mark in cell.text for mark in " ./:-"):
            continue
        quantities = parse_quantities(cell.text, language)
        found: list[Moment] = [*quantities.periods, *quantities.clocks]
        if len(found) == 1 and found[0].span.text == cell.text:
            yield Series(
                statement=statement,
                name=", ".join(filter(None, (row.label, header))),
                phrases=(terms_in(row.label, language), terms_in(header, language)),
                setting=keys(terms_in(table.caption, language)),
                scope=context.scope,
                modality=context.modality,
                when=context.periods[0],
                figures=(),
                moment=replace(found[0], span=cell),
            )
