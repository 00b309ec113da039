"""A value worked out from amounts, with the rounding that it inherits and its working."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import Any

from belie.inference.arithmetic.sides import Mention
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.units import NO_UNIT, PERCENT, TIMES, Unit, comparable


@dataclass(frozen=True, slots=True)
class Term:
    value: Fraction  # with every operand at face value
    interval: Interval
    working: str
    operands: tuple[Mention, ...] = ()
    loose: bool = False  # a sum or difference, which a product puts in brackets

    @classmethod
    def of(cls, mention: Mention, unit: Unit | None = None) -> Term:
        amount = (
            mention.amount.to(unit)
            if unit is not None and comparable(mention.amount.unit, unit)
            else mention.amount
        )
        scale = amount.scale if amount.value == mention.amount.value else 1
        working = format_value(
            amount.value, NO_UNIT if amount.unit == TIMES else amount.unit.base, scale=scale
        )
        if amount.is_bound:
            working = f'"{mention.span.text}"'
        return cls(amount.value, amount.interval, working, (mention,))

    @classmethod
    def ratio(cls, mention: Mention) -> Term:
        """A percentage or a factor as a plain number."""
        term = cls.of(mention)
        size = 100 if mention.amount.unit.base == PERCENT else 1
        return cls(term.value / size, term.interval / size, term.working, term.operands)

    def __add__(self, other: Term) -> Term:
        return self._joined(other, add, f"{self.working} + {other.working}", loose=True)

    def __sub__(self, other: Term) -> Term:
        return self._joined(other, sub, f"{self.working} - {other._bracketed}", loose=True)

    def __mul__(self, other: Term) -> Term:
        return self._joined(other, mul, f"{self._bracketed} × {other._bracketed}")

    def __truediv__(self, other: Term) -> Term:
        return self._joined(other, truediv, f"{self._bracketed} / {other._bracketed}")

    def times(self, factor: Fraction | int) -> Term:
        """In another unit, with the same working."""
        return Term(self.value * factor, self.interval * factor, self.working, self.operands, self.loose)

    @property
    def _bracketed(self) -> str:
        return f"({self.working})" if self.loose else self.working

    def _joined(
        self, other: Term, operation: Callable[[Any, Any], Any], working: str, loose: bool = False
    ) -> Term:
        operands = tuple(dict.fromkeys((*self.operands, *other.operands)))
        return Term(
            operation(self.value, other.value),
            operation(self.interval, other.interval),
            working,
            operands,
            loose,
        )


WHOLE = Term(Fraction(1), Interval.around(1), "100%")
