"""Attempts that work with two moments, or with a moment and a duration."""

from collections.abc import Iterator
from datetime import timedelta
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from belie.core.records import Span
from belie.core.verdicts import Label
from belie.inference.arithmetic.proofs import Attempt, Family, concluded
from belie.inference.arithmetic.relations import as_date, relate_result
from belie.inference.arithmetic.sides import Mention, Moment, Side
from belie.quantities.amounts import Amount
from belie.quantities.clock_grammar import HALF_DAY
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.periods import LEAP_YEAR, Anchor, Clock, Date, Grain, Period, Weekday
from belie.quantities.units import TIME, Unit, conversion

_MINUTE, _DAY, _MONTH = (Unit(name, TIME) for name in ("minute", "day", "month"))
_MOST_MOMENTS = 4
_WEEK = 7
_OLDEST = 125


class Stretch(NamedTuple):
    """The time from one moment to another."""

    spans: tuple[Span, ...]
    lengths: tuple[Fraction, ...]  # the last day may count or not
    unit: Unit
    doubt: int = 0  # "1998 to 2007" may be up to a year more or less than nine years


def timed(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    if not 0 < len(premise.moments) <= _MOST_MOMENTS:
        return
    for claimed in hypothesis.mentions[:2]:
        yield from _durations(premise, hypothesis, claimed)
    stated = {moment.span.text for moment in premise.moments}
    for moment in [moment for moment in hypothesis.moments if moment.span.text not in stated][:2]:
        yield from _shifts(premise, hypothesis, moment)
    if not hypothesis.moments and not hypothesis.mentions:
        yield from _orders(premise, hypothesis)
        yield from _coincidences(premise, hypothesis)


def _durations(premise: Side, hypothesis: Side, claimed: Mention) -> Iterator[Attempt]:
    amount = claimed.amount
    nights = claimed.noun is not None and hypothesis.is_cue("nights", claimed.noun)
    is_age = not amount.unit and claimed.noun is None and amount.value < _OLDEST
    unit = _DAY if nights else Unit("year", TIME) if is_age else amount.unit
    if unit.dimension != TIME or unit.per:
        return
    moments = [*premise.moments, *(m for m in hypothesis.moments if len(premise.moments) == 1)]
    if is_age and not all(isinstance(moment, Period) and moment.year for moment in moments):
        return
    for stretch in _stretches(
        moments, by_month=unit.name in ("month", "calendar_quarter", "year", "ten_years", "century")
    ):
        factor = conversion(stretch.unit, unit)[0]
        lengths = [length * factor for length in stretch.lengths[: 1 if nights else 2]]
        if is_age or hypothesis.says("age"):  # an age counts whole years
            lengths.append(Fraction(int(lengths[0])))
        agreeing = [length for length in lengths if _agrees(length, amount)]
        doubt = Interval(lengths[0] - stretch.doubt * factor, lengths[0] + stretch.doubt * factor, True, True)
        possible = stretch.doubt and doubt.overlaps(amount.interval)
        label = Label.ENTAILMENT if agreeing else Label.NEUTRAL if possible else Label.CONTRADICTION
        ends = " to ".join(f'"{span.text}"' for span in stretch.spans)
        yield Attempt(
            Family.TIMED,
            label,
            concluded(f"{ends} is {format_value((agreeing or lengths)[0], unit)}", label, claimed.phrase),
            tuple(span for span in stretch.spans if any(span is moment.span for moment in premise.moments)),
            (claimed.span,),
            (f"{premise.text} {hypothesis.gloss('duration', claimed.phrase.text)}", hypothesis.text),
            {
                "duration_stated": any(m.amount.unit.dimension == TIME for m in premise.mentions),
                "bound": amount.is_bound,
            },
        )


def _agrees(length: Fraction, claimed: Amount) -> bool:
    return relate_result(length, Interval.around(length), claimed) is Label.ENTAILMENT


def _stretches(moments: list[Moment], *, by_month: bool) -> Iterator[Stretch]:
    for moment in moments:
        if isinstance(moment, Period) and (moment.grain is Grain.RANGE or moment.span.text.count(" ") > 3):
            whole = moment.in_year(LEAP_YEAR)
            if whole.start[1:] == (1, 1) and whole.end[1:] == (12, 31) and len(moment.span.text) < 16:
                yield Stretch((moment.span,), (Fraction(whole.months - 12), Fraction(whole.months)), _MONTH)
            else:
                yield _between_days((moment.span,), whole.start, whole.end, by_month=by_month)
    for first, second in combinations(moments, 2):
        spans = first.span, second.span
        if isinstance(first, Clock) and isinstance(second, Clock):
            cycle = 2 * HALF_DAY if first.certain and second.certain else HALF_DAY
            minutes = second.minutes - first.minutes
            yield Stretch(spans, (Fraction(minutes if minutes > 0 else minutes % cycle),), _MINUTE)
        elif isinstance(first, Weekday) and isinstance(second, Weekday):
            days = Fraction((second.index - first.index) % _WEEK)
            yield Stretch(spans, (days, days + 1), _DAY)
        elif isinstance(first, Period) and isinstance(second, Period) and not first.overlaps(second):
            early, late = sorted(first.aligned(second), key=lambda period: period.start)
            spans = early.span, late.span
            if early.grain is late.grain is Grain.DAY:
                yield _between_days(spans, early.start, late.start, by_month=by_month)
                continue
            size = max(early.months, late.months, 1)
            months = Fraction((_month(late.start) // size - _month(early.start) // size) * size)
            yield Stretch(spans, (months, months + 1) if size == 1 else (months,), _MONTH, size)


def _between_days(spans: tuple[Span, ...], first: Date, last: Date, *, by_month: bool) -> Stretch:
    ends = as_date(last), as_date(last) + timedelta(1)
    if by_month:
        months = (
            _month(Date(*end.timetuple()[:3])) - _month(first) + Fraction(end.day - first.day, 30)
            for end in ends
        )
        return Stretch(spans, tuple(sorted(months, key=lambda length: length.denominator)), _MONTH)
    return Stretch(spans, tuple(Fraction((end - as_date(first)).days) for end in ends), _DAY)


def _month(day: Date) -> int:
    return (day.year or 0) * 12 + day.month - 1


def _shifts(premise: Side, hypothesis: Side, claimed: Moment) -> Iterator[Attempt]:
    """A duration before or after a moment. The probe cannot tell which, so either may prove the claim."""
    lengths = [m for m in premise.mentions if m.amount.unit.dimension == TIME and not m.amount.is_bound][:2]
    for start in premise.moments:
        for length in lengths:
            fits = [_lands_on(start, length.amount, sign, claimed) for sign in (1, -1)]
            if None in fits:
                continue
            label = Label.ENTAILMENT if any(fits) else Label.CONTRADICTION
            way = "after" if fits[0] else "before" if fits[1] else "before or after"
            wording = hypothesis.with_preposition(claimed.span).text
            yield Attempt(
                Family.TIMED,
                label,
                concluded(f'"{length.span.text}" {way} "{start.span.text}"', label, claimed.span),
                tuple(sorted((start.span, length.span))),
                (claimed.span,),
                (f"{premise.text} {hypothesis.gloss('shift', wording)}", hypothesis.text),
                {"shift": 1, "ordered": premise.says("order")},
            )


def _lands_on(start: Moment, length: Amount, sign: int, claimed: Moment) -> bool | None:
    """None if the three cannot be compared."""
    if not isinstance(claimed, Weekday) and claimed.anchor in (Anchor.BEFORE, Anchor.AFTER):
        return None
    days = sign * length.to(_DAY).value
    if isinstance(start, Clock) and isinstance(claimed, Clock) and abs(days) < 1:
        return (start.minutes + days * 2 * HALF_DAY - claimed.minutes) % HALF_DAY == 0
    if isinstance(start, Weekday) and isinstance(claimed, Weekday) and days.denominator == 1:
        return (start.index + days - claimed.index) % _WEEK == 0
    if not (isinstance(start, Period) and isinstance(claimed, Period) and 1 <= abs(days) < 10**5):
        return None
    start, claimed = start.aligned(claimed)
    # Months differ in length, and the first day may count or not.
    slack = 0 if days.denominator == 1 else 2
    first, last = (as_date(day).toordinal() + days for day in start.limits)
    if start.grain is not Grain.DAY:
        slack = -2
    return (
        first - slack <= as_date(claimed.end).toordinal()
        and as_date(claimed.start).toordinal() <= last + slack
    )


def _orders(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    """The second moment becomes "later than that" or "earlier than that"; the model does the rest."""
    if not hypothesis.says("order"):
        return
    for first, second in list(combinations(premise.moments, 2))[:3]:
        if isinstance(first, Period) and isinstance(second, Period) and not first.overlaps(second):
            way = "after" if first.precedes(second) else "before"
        elif isinstance(first, Clock) and isinstance(second, Clock) and first.minutes != second.minutes:
            way = "after" if first.minutes < second.minutes else "before"
        else:
            continue
        probe = (
            premise.rewritten([(premise.with_preposition(second.span), premise.gloss(way))]),
            hypothesis.text,
        )
        reason = f'"{second.span.text}" is {way} "{first.span.text}".'
        for label in (Label.ENTAILMENT, Label.CONTRADICTION):
            yield Attempt(Family.ORDERED, label, reason, (first.span, second.span), (), probe, {})


def _coincidences(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    """ "In the same year" stands in for the second date, whether it is true or not."""
    periods = premise.quantities.periods
    for parts, cue in ((1, "same_year"), (2, "same_month")):
        if len(periods) != 2 or (wording := hypothesis.find(cue)) is None:
            continue
        first, second = periods[0].aligned(periods[1])
        if any(period.start[:parts] != period.end[:parts] for period in (first, second)):
            continue
        same = first.start[:parts] == second.start[:parts]
        label = Label.ENTAILMENT if same else Label.CONTRADICTION
        edit = premise.with_preposition(second.span), hypothesis.with_preposition(wording).text
        yield Attempt(
            Family.TIMED,
            label,
            concluded(f'"{first.span.text}" and "{second.span.text}"', label, wording),
            (first.span, second.span),
            (wording,),
            (premise.rewritten([edit]), hypothesis.text),
            {},
        )
