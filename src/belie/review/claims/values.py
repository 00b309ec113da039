"""Setting a claimed amount against one that a source gives."""

from dataclasses import replace
from fractions import Fraction
from math import log10

from belie.quantities.amounts import LOWER_BOUNDS, UPPER_BOUNDS, Amount
from belie.quantities.units import COUNT, MONEY, PERCENT, POINTS, comparable
from belie.review.figures.series import Figure

_RELATIVE = (PERCENT.dimension, POINTS.dimension)
_CENTS = Fraction(1, 100)
_FARTHEST = 2.0


def in_unit_of(claimed: Amount, figure: Figure) -> Amount | None:
    """The figure's amount in the claim's unit. A number that names no unit may be in any."""
    amount, unit = figure.amount, claimed.unit
    if figure.statement.row and amount.scale > 1:
        # A table's unit does not hold for a row of headcounts or of amounts per share.
        written = replace(amount, value=amount.value / amount.scale, step=amount.step / amount.scale, scale=1)
        exempt = written.step == _CENTS or (not unit and amount.unit.dimension == MONEY)
        if exempt and distance(claimed, written) < min(1, distance(claimed, amount)):
            amount = replace(written, unit=unit if not unit else amount.unit)
    if comparable(amount.unit, unit):
        return amount if amount.unit.base == unit.base and not unit.per else amount.to(unit)
    dimensions = {amount.unit.dimension, unit.dimension}
    if dimensions == set(_RELATIVE) and {amount.unit, unit} == {PERCENT, POINTS}:
        return amount
    bare_cell = figure.statement.row is not None and not amount.unit
    if COUNT not in dimensions or (unit.dimension in _RELATIVE and (not bare_cell or amount.scale > 1)):
        return None
    return amount if bare_cell or dimensions.isdisjoint((MONEY, *_RELATIVE)) else None


def agrees(claimed: Amount, given: Amount) -> bool | None:
    """Whether `given` bears the claim out. None if it neither does nor rules it out."""
    if (
        abs(claimed.value) == abs(given.value)
        and claimed.upper == given.upper
        and not _opposed(claimed, given)
    ):
        return True
    allowed, found = abs(claimed.loose), abs(given.loose)
    if given.is_bound:
        if found.within(allowed):
            return True
        same_way = any({claimed.hedge, given.hedge} <= bounds for bounds in (LOWER_BOUNDS, UPPER_BOUNDS))
        if same_way or claimed.upper is not None:  # two limits of one rule, perhaps in different units
            return claimed.upper is None and claimed.unit != given.unit and distance(claimed, given) < 0.02
        return None if allowed.overlaps(found) else False
    return abs(given.value) in allowed if claimed.is_bound else allowed.overlaps(found)


def distance(claimed: Amount, given: Amount) -> float:
    """In powers of ten."""
    if not claimed.value or not given.value:
        return _FARTHEST / 2
    return min(_FARTHEST, abs(log10(abs(claimed.value / given.value))))


def _opposed(first: Amount, second: Amount) -> bool:
    return not first.interval.overlaps(second.interval) and first.value == second.value
