"""Interval arithmetic on exact fractions."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

Limit = Fraction | float  # a float only ever stands for an infinity


@dataclass(frozen=True, slots=True)
class Interval:
    """The values that an amount may really have. An open end excludes its limit."""

    low: Limit
    high: Limit
    low_open: bool = False
    high_open: bool = False

    @classmethod
    def around(cls, centre: Fraction | int, radius: Fraction | int = 0) -> Interval:
        return cls(Fraction(centre - radius), Fraction(centre + radius))

    @property
    def bounded(self) -> bool:
        return self.low != -inf and self.high != inf

    @property
    def middle(self) -> Fraction:
        """The centre, or the only finite limit."""
        limits = [limit for limit in (self.low, self.high) if isinstance(limit, Fraction)]
        return sum(limits, Fraction()) / max(len(limits), 1)

    def overlaps(self, other: Interval) -> bool:
        return not self.below(other) and not other.below(self)

    def below(self, other: Interval) -> bool:
        return self.high < other.low or (self.high == other.low and (self.high_open or other.low_open))

    def within(self, other: Interval) -> bool:
        return (self.low, self.low_open) >= (other.low, other.low_open) and (
            (self.high, other.high_open) <= (other.high, self.high_open)
        )

    def __contains__(self, value: Fraction | int) -> bool:
        return self.overlaps(Interval.around(value))

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low, self.high_open, self.low_open)

    def __abs__(self) -> Interval:
        if self.low >= 0:
            return self
        return -self if self.high <= 0 else Interval(Fraction(), max(-self.low, self.high))

    def __add__(self, other: Operand) -> Interval:
        other = _interval(other)
        return Interval(
            self.low + other.low,
            self.high + other.high,
            self.low_open or other.low_open,
            self.high_open or other.high_open,
        )

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Interval:
        return self + -_interval(other)

    def __mul__(self, other: Operand) -> Interval:
        other = _interval(other)
        corners = [
            (a * b, a_open or b_open) if a and b else (Fraction(), False)
            for a, a_open in ((self.low, self.low_open), (self.high, self.high_open))
            for b, b_open in ((other.low, other.low_open), (other.high, other.high_open))
        ]
        low, low_open = min(corners)
        high, high_open = max(corners, key=lambda corner: (corner[0], not corner[1]))
        return Interval(low, high, low_open, high_open)

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Interval:
        """Dividing by something that may be zero allows any value."""
        other = _interval(other)
        if other.low <= 0 <= other.high:
            return ANYTHING
        low, high = (1 / end if isinstance(end, Fraction) else Fraction() for end in (other.high, other.low))
        return self * Interval(low, high, other.high_open, other.low_open)


Operand = Interval | Fraction | int
ANYTHING = Interval(-inf, inf)


def _interval(operand: Operand) -> Interval:
    return operand if isinstance(operand, Interval) else Interval.around(operand)


def percentage(part: Interval, whole: Interval) -> Interval:
    return part / whole * 100


def percentage_change(old: Interval, new: Interval) -> Interval:
    """Measured against the size of ``old``, so a shrinking loss is a positive change."""
    change = (new / old - 1) * 100
    return -change if old.high < 0 else change
