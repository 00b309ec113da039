"""How a stated quantity bears on a claimed one that measures the same thing."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from math import inf

from belie.core.verdicts import Label
from belie.quantities.amounts import APPROXIMATIONS, Amount
from belie.quantities.clock_grammar import HALF_DAY
from belie.quantities.intervals import Interval
from belie.quantities.periods import LEAP_YEAR, Anchor, Clock, Date, Period
from belie.quantities.units import Unit, conversion

_ROUNDING_SLACK = Fraction(1, 20)  # 7.8 may be called 8, but 0.8 is not 1
_CONVERSION_SLACK = Fraction(1, 10)


def relate(stated: Interval, claimed: Interval) -> Label:
    if stated.within(claimed):
        return Label.ENTAILMENT
    return Label.NEUTRAL if stated.overlaps(claimed) else Label.CONTRADICTION


def relate_amounts(stated: Amount, claimed: Amount) -> Label:
    exact = converts_evenly(stated.unit, claimed.unit)
    stated = stated.to(claimed.unit)
    if stated.is_bound:
        return relate(stated.interval, claimed.interval if not claimed.rounded else _as_written(claimed))
    if stated.hedge in APPROXIMATIONS:
        alike = claimed.hedge in APPROXIMATIONS and stated.value in claimed.interval
        return Label.ENTAILMENT if alike else relate(stated.interval, claimed.interval)
    if claimed.is_bound:  # "5%" is not "more than 5%", but may be more than 5.2%
        face_value = Interval.around(stated.value)
        return relate(
            face_value if stated.value in (claimed.value, claimed.upper) else stated.interval,
            claimed.interval,
        )
    near = abs(stated.value - claimed.value) <= abs(claimed.value) * _CONVERSION_SLACK
    if stated.value in claimed.interval or (
        near and not (exact and claimed.step) and stated.value in claimed.loose
    ):
        return Label.ENTAILMENT
    return Label.NEUTRAL if stated.interval.overlaps(claimed.interval) else Label.CONTRADICTION


def relate_result(value: Fraction, interval: Interval, claimed: Amount) -> Label:
    """A worked-out value. The claim may round it, and may stray as far as the operands' rounding allows."""
    if not interval.bounded:
        return relate(interval, claimed.interval)
    uneven = value.denominator > 1 or not claimed.step
    near = abs(value - claimed.value) <= abs(claimed.value) * _ROUNDING_SLACK
    if value in claimed.interval or (uneven and near and not claimed.is_bound and value in claimed.loose):
        return Label.ENTAILMENT
    return Label.NEUTRAL if interval.low < claimed.value < interval.high else Label.CONTRADICTION


def _as_written(amount: Amount) -> Interval:
    """Against a bound, an amount counts at face value: "5%" is not "more than 5%"."""
    return replace(amount, rounded=False).interval


def converts_evenly(source: Unit, target: Unit) -> bool:
    """False for miles and kilometres, or months and days: whoever converts those rounds."""
    factor, offset = conversion(source, target)
    return not offset and 1 in (factor.numerator, factor.denominator)


def relate_periods(stated: Period, claimed: Period) -> Label:
    label = relate(*(_days(period) for period in stated.aligned(claimed)))
    adds_year = claimed.year is not None and stated.year is None
    unsure = (label is Label.ENTAILMENT and adds_year) or (
        stated.fiscal != claimed.fiscal and stated.year != claimed.year
    )
    return Label.NEUTRAL if unsure else label


def relate_clocks(stated: Clock, claimed: Clock) -> Label:
    minutes = claimed.minutes
    if not (stated.certain and claimed.certain):  # take the reading that lies nearest
        minutes += round((stated.minutes - minutes) / HALF_DAY) * HALF_DAY
    return relate(
        _anchored(stated.minutes, stated.minutes, stated.anchor), _anchored(minutes, minutes, claimed.anchor)
    )


def as_date(day: Date) -> date:
    """Counted from the first of the month, so that a borrowed year cannot make 29 February an error."""
    return date(min(max(day.year or LEAP_YEAR, 1), 9000), day.month, 1) + timedelta(day.day - 1)


def _days(period: Period) -> Interval:
    return _anchored(_day_number(period.start), _day_number(period.end), period.anchor)


def _day_number(date: Date) -> int:
    return ((date.year or 0) * 12 + date.month) * 31 + date.day


def _anchored(first: int, last: int, anchor: Anchor) -> Interval:
    match anchor:
        case Anchor.BEFORE:
            return Interval(-inf, Fraction(first - 1))
        case Anchor.BY:
            return Interval(-inf, Fraction(last))
        case Anchor.AFTER:
            return Interval(Fraction(last + 1), inf)
    return Interval(Fraction(first), Fraction(last))
