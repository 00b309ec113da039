"""Setting the figures of one series against what another gives for them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from belie.quantities.amounts import LOWER_BOUNDS, UPPER_BOUNDS, Amount
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval, percentage_change
from belie.quantities.units import COUNT, MONEY, PERCENT, POINTS, TIMES, comparable
from belie.review.figures.events import can_compare, coincide
from belie.review.figures.series import Figure, Role, Series

_MILLION = 10**6


@dataclass(frozen=True, slots=True)
class Tie:
    """One figure, or a series' trend, against the figures that the other series has for it."""

    figure: Figure | None  # None for the trend or the date
    against: tuple[Figure, ...]  # one that says the same, or an earlier and a later level; none for a trend
    agrees: bool
    expected: Fraction = Fraction()  # what the other series gives, in this figure's unit
    loose: bool = False  # the two are read as other periods or roles, and the reading may be wrong

    @property
    def is_derived(self) -> bool:
        return len(self.against) == 2

    @property
    def working(self) -> str:
        """What an earlier and a later level make of this change."""
        assert self.figure
        amount = self.figure.amount
        step = amount.step if amount.unit != PERCENT else min(amount.step or Fraction(1), Fraction(1, 10))
        return format_value(self.expected, amount.unit, step=step or None, scale=amount.scale)


def ties(series: Series, other: Series) -> list[Tie]:
    if series.moment or other.moment:
        dates = series.moment, other.moment
        return [Tie(None, (), coincide(*dates))] if can_compare(*dates) else []
    found = [
        tie
        for figure in series.figures
        if (tie := _best(_ties(figure, series, other)) or _best(_loose_ties(figure, other)))
    ]
    trend = _best(_trend_ties(series, other))
    return [*found, trend] if trend else found


def _best(candidates: Iterator[Tie]) -> Tie | None:
    """One that agrees explains the figure, whatever the others say."""
    found = list(candidates)
    return next((tie for tie in found if tie.agrees), found[0] if found else None)


def _ties(figure: Figure, series: Series, other: Series) -> Iterator[Tie]:
    if figure.role is Role.CHANGE:
        # A table's own columns settle its changes.
        for old, new in () if series.in_table else steps(other, series):
            if tie := change_tie(figure, old, new):
                yield tie
        if series.base and other.base and not series.base.matches(other.base):
            return
    for rival in other.figures:
        same_role = rival.role is figure.role or (rival.is_level and figure.is_level)
        if same_role and figure.when.matches(rival.when) and (amount := _in_unit_of(rival, figure)):
            yield _tie(figure, rival, amount)


def _loose_ties(figure: Figure, other: Series) -> Iterator[Tie]:
    """A sentence's date or plan often belongs to something else in it than the figure."""
    if figure.statement.row or figure.role is Role.COMPARATIVE:
        return
    for rival in other.figures:
        one, two = figure.when, rival.when
        same_year = not (one.years and two.years) or not one.years.isdisjoint(two.years)
        if other.in_table:
            possible = same_year and rival.role is Role.LEVEL and figure.role is not Role.CHANGE
        else:
            possible = (same_year or not (one.stated and two.stated)) and rival.role is not Role.COMPARATIVE
        other_days = one.stretch and two.stretch and one.stretch != two.stretch
        if possible and not other_days and (amount := _in_unit_of(rival, figure)):
            yield _tie(figure, rival, amount, loose=True)


def _tie(figure: Figure, rival: Figure, converted: Amount, *, loose: bool = False) -> Tie:
    may_agree = converted is not rival.amount or figure.is_near(rival)
    return Tie(figure, (rival,), may_agree and _agree(figure.amount, converted), abs(converted.value), loose)


def steps(series: Series, asked: Series) -> Iterator[tuple[Figure, Figure]]:
    """The earlier and later levels of ``series`` that a change in ``asked`` could be measured between."""
    levels = [level for level in series.levels if not level.amount.is_bound]
    for new in levels:
        if not new.when.matches(asked.when):
            continue
        for old in levels:
            # "From 25 to 30" has its order in its words, whatever date the sentence names.
            ordered = old.role is Role.COMPARATIVE and new.role is Role.LEVEL and series is asked
            earlier = old.when.precedes(new.when) or (ordered and not new.when.precedes(old.when))
            earlier = earlier and old.amount.unit.base == new.amount.unit.base
            year_before = old.when.matches(new.when.year_before()) or old.role is Role.COMPARATIVE
            if earlier and (old.when.matches(asked.base) if asked.base else year_before):
                yield old, new


def change_tie(change: Figure, old: Figure, new: Figure) -> Tie | None:
    """A change of a percentage may be meant in points, whichever way it is written."""
    unit, before, after = change.amount.unit, old.amount, new.amount
    readings: list[tuple[Interval, Fraction]] = []
    if unit == PERCENT and before.value:
        relative = abs(percentage_change(before.loose, after.loose))
        readings.append((relative, abs((after.value - before.value) / before.value * 100)))
    if before.unit == PERCENT and unit.dimension in (PERCENT.dimension, POINTS.dimension):
        factor = 100 if unit not in (PERCENT, POINTS) else 1
        readings.append((abs(after.loose - before.loose) * factor, abs(after.value - before.value) * factor))
    elif unit != PERCENT and (first := _in_unit_of(old, change)) and (second := _in_unit_of(new, change)):
        readings.append((abs(second.interval - first.interval), abs(second.value - first.value)))
    if not readings:
        return None
    return Tie(
        change, (old, new), any(change.size.overlaps(allowed) for allowed, _ in readings), readings[0][1]
    )


def movement(old: Figure, new: Figure) -> int:
    """1 for a rise, -1 for a fall, and 0 for none or below zero, where "rose" may mean either."""
    before, after = old.amount, new.amount
    if before.value < 0 and after.value < 0:
        return 0
    return before.interval.below(after.interval) - after.interval.below(before.interval)


def _trend_ties(series: Series, other: Series) -> Iterator[Tie]:
    if series.trend is None:
        return
    for old, new in steps(other, series):
        if sign := movement(old, new):
            yield Tie(None, (old, new), sign == series.trend.sign)
    same_base = not (series.base and other.base) or series.base.matches(other.base)
    if other.trend and same_base and series.when.matches(other.when):
        yield Tie(None, (), other.trend.sign == series.trend.sign)


def _in_unit_of(figure: Figure, model: Figure) -> Amount | None:
    """A cell with no unit may be in any but money or percent. "19 million" may be money."""
    amount, unit = figure.amount, model.amount.unit
    if amount.unit.per and unit.per and amount.unit.per.dimension == unit.per.dimension == COUNT:
        amount = replace(amount, unit=replace(amount.unit, per=unit.per))  # "a share" and "a unit" may be one
    if comparable(amount.unit, unit):
        return amount if amount.unit == unit else amount.to(unit)
    bare = figure if not amount.unit else model
    dimensions = {amount.unit.dimension, unit.dimension}
    unnamed = bare.statement.row is not None and dimensions.isdisjoint(
        {MONEY, PERCENT.dimension, POINTS.dimension}
    )
    millions = MONEY in dimensions and bare.amount.scale >= _MILLION and not bare.counted
    return amount if COUNT in dimensions and (unnamed or millions or TIMES.dimension in dimensions) else None


def _agree(first: Amount, second: Amount) -> bool:
    """Two limits of one kind agree only if they are the same limit."""
    if any(first.hedge in bounds and second.hedge in bounds for bounds in (LOWER_BOUNDS, UPPER_BOUNDS)):
        return abs(first.value) == abs(second.value)
    return (
        abs(first.interval).overlaps(abs(second.interval))
        or _rounds_to(first, second)
        or _rounds_to(second, first)
    )


def _rounds_to(round_one: Amount, exact: Amount) -> bool:
    """A number such as 12,000 may be rounded although nothing says so."""
    place = 10 ** (len(text := str(abs(int(round_one.value)))) - len(text.rstrip("0")))
    return place >= 100 and abs(abs(exact.value) - abs(round_one.value)) <= min(
        place / 2, abs(exact.value) / 100
    )
