"""An end that comes before its beginning, and a length of time that its two dates do not give."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import pairwise

from belie.core.findings import Comparison, Kind
from belie.quantities.formatting import format_value
from belie.quantities.periods import Anchor, Date, Grain, Period
from belie.quantities.units import TIME, Unit
from belie.review.figures.pieces import COMPARES, MOVES, Piece, Sort
from belie.review.figures.working.sentence import Sentence, position

_SURE, _LIKELY = 0.85, 0.6
_DAY = Unit("day", TIME)
_REACH = 5  # how many pieces may stand between a length of time and its dates


def check_dates(sentence: Sentence) -> Iterator[Comparison]:
    dated = [piece for piece in sentence.pieces if piece.period]
    if len(dated) > 2 or sentence.has(*MOVES, *COMPARES, Sort.VERSUS, Sort.RESPECTIVELY):
        return
    for piece in dated:
        if piece.period and piece.period.grain is Grain.RANGE and piece.period.year and len(dated) == 1:
            yield from _length(sentence, piece, piece)
    for first, last in pairwise(dated):
        assert first.period and last.period
        if not (first.period.year and last.period.year and _begins_and_ends(sentence.pieces, first, last)):
            continue
        passage = sentence.statement.passage((first.span, last.span))
        if last.period.precedes(first.period):
            reason = f"The end, {last.span.text}, comes before the beginning, {first.span.text}."
            yield Comparison(Kind.DATE, False, _SURE, reason, (passage,))
        else:
            yield Comparison(
                Kind.DATE, True, 1.0, f"{first.span.text} comes before {last.span.text}.", (passage,)
            )
            yield from _length(sentence, first, last)


def _begins_and_ends(every: Sequence[Piece], first: Piece, last: Piece) -> bool:
    assert first.period and last.period
    start, end = every.index(first), every.index(last)
    between = every[start + 1 : end]
    if first.period.anchor is Anchor.SINCE and len(between) == 1:
        return last.period.anchor is Anchor.UNTIL or "to" in between[0].governs
    begins = first.period.anchor is Anchor.SINCE or any(piece.sort is Sort.BEGINS for piece in every[:start])
    ends = last.period.anchor is Anchor.UNTIL or any(piece.sort is Sort.ENDS for piece in every[start:])
    same_subject = sum(piece.sort is Sort.TERM and not piece.verb for piece in between) == 0
    return begins and ends and same_subject


def _length(sentence: Sentence, first: Piece, last: Piece) -> Iterator[Comparison]:
    lengths = [figure for figure in sentence.figures if figure.amount.unit.dimension == TIME]
    if len(lengths) != 1 or lengths[0].amount.is_bound or lengths[0].amount.unit.per:
        return
    assert first.period and last.period
    stated = lengths[0]
    start, end = sorted(
        (position(stated), first.span.start if position(stated) < first.span.start else last.span.start)
    )
    between = [piece for piece in sentence.pieces if start < piece.span.start < end]
    named = any(piece.sort is Sort.MARK for piece in between) and "of" in between[-1].governs  # ", a term of"
    if len(between) > _REACH or sum(piece.sort is Sort.TERM for piece in between) > named:
        return
    days = stated.amount.to(_DAY)
    shortest, longest = _days(first.period, last.period)
    if days.step < 1 or not shortest / 2 < days.value < 2 * longest:
        return
    agrees = days.loose.low - days.step / 2 <= longest and shortest <= days.loose.high + days.step / 2
    usual = Fraction(shortest + longest, 2) / days.value * stated.amount.value
    length = format_value(Fraction(round(usual)), stated.amount.unit)
    dates = first.span.text if first is last else f"{first.span.text} to {last.span.text}"
    reason = f"From {dates} is about {length}, " + (
        "as stated." if agrees else f"but the text says {stated.shown}."
    )
    passage = sentence.statement.passage((first.span, last.span, stated.amount.span))
    yield Comparison(Kind.DATE, agrees, 1.0 if agrees else _LIKELY, reason, (passage,))


def _days(first: Period, last: Period) -> tuple[int, int]:
    """The least and the most days between the two. A range may begin and end inside its own years."""
    longest = _ordinal(last.end) - _ordinal(first.start) + 1
    if first is not last:
        return max(1, _ordinal(last.start) - _ordinal(first.end)), longest
    whole_years = first.start[1:] == (1, 1) and first.end[1:] == (12, 31)
    return max(1, longest - (730 if whole_years else 60 if first.start.day == 1 else 1)), longest


def _ordinal(day: Date) -> int:
    return date(day.year or 1, day.month, 1).toordinal() + day.day
