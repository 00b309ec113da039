"""Units and their conversion. Currencies are never converted."""

import tomllib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path

MONEY, TIME, COUNT = "money", "time", "count"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str  # an ISO currency code or a key of symbols.toml; empty for a plain count
    dimension: str  # "count", "money", "percent", "points", "times", "length", "time" ...
    per: Unit | None = None  # the denominator of a rate: a unit, or a counted noun as in "per share"

    def __bool__(self) -> bool:
        return bool(self.name)

    def __str__(self) -> str:
        return f"{self.name} per {self.per}".strip() if self.per else self.name

    @property
    def base(self) -> Unit:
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
        (size, zero), (new_size, new_zero) = _sizes()[source.name], _sizes()[target.name]
        factor = size / new_size
        offset = new_zero - zero * factor
    if source.per and target.per:
        factor /= conversion(source.per, target.per)[0]
    return factor, offset


@cache
def _sizes() -> dict[str, tuple[Fraction, Fraction]]:
    """Each unit's size and zero. A table, because a units library takes a second to load."""
    table = tomllib.loads(Path(__file__).with_name("sizes.toml").read_text(encoding="utf-8"))
    parts = {name: size.partition(" ") for name, size in table.items()}
    return {name: (Fraction(size), Fraction(zero or 0)) for name, (size, _, zero) in parts.items()}
