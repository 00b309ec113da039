"""Units and their conversion. Currencies are never converted."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

MONEY, TIME, COUNT = "money", "time", "count"
_DEFINITIONS = (
    "calendar_quarter = 3 * month",
    "ten_years = 10 * year",
    "metric_pound = 500 * gram",
    "zentner = 50 * kilogram",
    "quintal = 100 * kilogram",
    "square_meter = meter ** 2",
    "square_kilometer = kilometer ** 2",
    "cubic_meter = meter ** 3",
)


@dataclass(frozen=True, slots=True)
class Unit:
    name: str  # an ISO currency code or a pint name; empty for a plain count
    dimension: str  # "count", "money", "percent", "points", "times", "length", "time" ...
    per: "Unit | None" = None  # the denominator of a rate: a unit, or a counted noun as in "per share"

    def __bool__(self) -> bool:
        return bool(self.name)

    def __str__(self) -> str:
        return f"{self.name} per {self.per}".strip() if self.per else self.name

    @property
    def base(self) -> "Unit":
        """Without its denominator."""
        return self if self.per is None else replace(self, per=None)


NO_UNIT = Unit("", COUNT)
PERCENT = Unit("percent", "percent")
POINTS = Unit("percentage_point", "points")
TIMES = Unit("times", "times")  # "twice", "threefold": a factor or a number of occasions


def comparable(first: Unit, second: Unit) -> bool:
    """Whether one converts to the other. A denominator that only one side states is taken as understood."""
    if first.dimension != second.dimension or (first.dimension == MONEY and first.name != second.name):
        return False
    return first.per is None or second.per is None or comparable(first.per, second.per)


@cache
def conversion(source: Unit, target: Unit) -> tuple[Fraction, Fraction]:
    """The factor and the offset that turn a value in ``source`` into one in a comparable ``target``."""
    factor, offset = Fraction(1), Fraction()
    if source.name != target.name and source.dimension != COUNT:
        zero, one = (_registry().convert(Fraction(value), source.name, target.name) for value in (0, 1))
        factor, offset = Fraction(one - zero), Fraction(zero)
    if source.per and target.per:
        factor /= conversion(source.per, target.per)[0]
    return factor, offset


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry
