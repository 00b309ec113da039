"""An amount: an exact value, its unit, and the interval that its wording allows."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from math import inf

from belie.core.records import Span
from belie.quantities.intervals import Interval
from belie.quantities.units import NO_UNIT, Unit, conversion

_FEW_PERCENT = Fraction(5, 100)


class Hedge(StrEnum):
    NONE = "none"
    EXACTLY = "exactly"
    ONLY = "only"
    ABOUT = "about"
    NEARLY = "nearly"
    JUST_OVER = "just over"
    OVER = "over"  # a bound or a mere preposition, as in "over five years": the value itself is allowed
    MORE_THAN = "more than"
    AT_LEAST = "at least"
    LESS_THAN = "less than"
    AT_MOST = "at most"
    RANGE = "between"


LOWER_BOUNDS = frozenset({Hedge.OVER, Hedge.MORE_THAN, Hedge.AT_LEAST})
UPPER_BOUNDS = frozenset({Hedge.LESS_THAN, Hedge.AT_MOST})
APPROXIMATIONS = frozenset({Hedge.ABOUT, Hedge.NEARLY, Hedge.JUST_OVER})


@dataclass(frozen=True, slots=True)
class Amount:
    span: Span  # all of it: hedge, currency, number, scale word and unit
    value: Fraction  # with its scale applied. 12.5% is 12.5, and "a quarter" is 25 percent
    unit: Unit = NO_UNIT
    step: Fraction = Fraction(1)  # the place of the last written digit: 100,000 for "4.2 million"
    rounded: bool = False  # decimals, a percent sign, a scale word or a table unit show rounding
    hedge: Hedge = Hedge.NONE
    upper: Fraction | None = None  # where a range ends; value is where it starts
    scale: int = 1  # of its scale word or table unit
    spelled: bool = False  # written in words
    start: int = 0  # where it starts in the text once a leading hedge is left out

    @property
    def is_bound(self) -> bool:
        """Whether it gives a limit or a range, not a value."""
        return self.hedge in LOWER_BOUNDS or self.hedge in UPPER_BOUNDS or self.hedge is Hedge.RANGE

    @property
    def interval(self) -> Interval:
        """What the wording allows. A bare integer is exact."""
        return self._allowing(self.step / 2 if self.rounded else Fraction())

    @property
    def loose(self) -> Interval:
        """As ``interval``, but a bare integer may be rounded too, and "a third" is a few percent wide."""
        return self._allowing(self.step / 2 or abs(self.value) * _FEW_PERCENT)

    def _allowing(self, rounding: Fraction) -> Interval:
        value, hedge = self.value, self.hedge
        if self.upper is not None:
            return Interval(value, self.upper)
        if hedge in LOWER_BOUNDS:
            return Interval(value, inf, low_open=hedge is Hedge.MORE_THAN)
        if hedge in UPPER_BOUNDS:
            return Interval(-inf, value, high_open=hedge is Hedge.LESS_THAN)
        if hedge not in APPROXIMATIONS:
            # A tie rounds away from zero, so 4.2 and 4.3 have no value in common.
            ends = (value <= 0, value >= 0) if rounding else (False, False)
            return Interval(value - rounding, value + rounding, *ends)
        slack = max(abs(value) * _FEW_PERCENT, self.step / 2)
        if hedge is Hedge.ABOUT:
            return Interval.around(value, slack)
        # One-sided hedges reach twice as far, on the side of zero for "nearly".
        reach = max(abs(value) * 2 * _FEW_PERCENT, slack)
        below = (hedge is Hedge.NEARLY) == (value >= 0)
        return Interval(value - reach, value) if below else Interval(value, value + reach)

    def to(self, unit: Unit) -> Amount:
        """The same amount in a comparable unit."""
        factor, offset = conversion(self.unit, unit)
        upper = None if self.upper is None else self.upper * factor + offset
        return replace(
            self, value=self.value * factor + offset, upper=upper, step=self.step * factor, unit=unit
        )
