"""The formulas that a line of changes, shares, rates or products might follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from itertools import permutations
from math import log2

from belie.quantities.intervals import Interval
from belie.review.tables.cells import Cell, Line, Role
from belie.review.tables.results import Place, place

NEIGHBOURS = 6  # the lines that are tried as inputs
MOST_BASES = 40
OBVIOUS = -4  # the cost, in bits, of the one formula that a table's layout leaves room for
SCALES = (Fraction(1), Fraction(1, 1000), Fraction(1000), Fraction(1, 10**6), Fraction(10**6))


class Operation(Enum):
    DIFFERENCE = "{0} - {1} is"
    GROWTH = "the change from {1} to {0} is"
    RATIO = "{0} out of {1} is"
    QUOTIENT = "{0} divided by {1} is"
    PRODUCT = "{0} times {1} is"

    @property
    def gives_percent(self) -> bool:
        return self in (Operation.GROWTH, Operation.RATIO)

    def apply(self, first: Interval, second: Interval) -> Interval:
        if self is Operation.DIFFERENCE:
            return first - second
        if self is Operation.PRODUCT:
            return first * second
        return (first / second - (self is Operation.GROWTH)) * (100 if self.gives_percent else 1)

    def estimate(self, first: float, second: float) -> float:
        """The same in floats, which is quick enough for trying every formula."""
        if self is Operation.DIFFERENCE:
            return first - second
        if self is Operation.PRODUCT:
            return first * second
        return (first / second - (self is Operation.GROWTH)) * (100 if self.gives_percent else 1)


@dataclass(frozen=True, slots=True)
class Formula:
    operation: Operation
    first: Line
    second: Line  # the same line as ``first`` for a share of one of its own cells
    cost: float
    base: int | None = None  # where that cell is
    scale: Fraction = Fraction(1)  # between the units of the inputs and of the result

    def inputs(self, lane: Line) -> tuple[Cell, Cell]:
        return self.first.cells[lane.index], self.second.cells[lane.index if self.base is None else self.base]

    def places(self, lane: Line) -> tuple[Place, Place]:
        other = lane if self.base is None else replace(lane, index=self.base)
        return place(self.first, lane), place(self.second, other)

    def estimate(self, lane: Line) -> float | None:
        first, second = self.inputs(lane)
        if first.value is None or second.value is None or not (first.text and second.text):
            return None
        if self.operation is not Operation.DIFFERENCE and (not second.value or lane.index == self.base):
            return None
        return self.operation.estimate(float(first.value), float(second.value)) * float(self.scale)

    def result(self, lane: Line, *, exact: bool) -> Interval:
        """From the inputs as written, or with the rounding that they may hide."""
        first, second = (Interval.around(c.number) if exact else c.interval for c in self.inputs(lane))
        return self.operation.apply(first, second) * self.scale

    def holds(self, stated: Cell, lane: Line, *, exact: bool = False) -> bool:
        """By size alone, since tables differ on the sign of a cost that rises or a loss that shrinks."""
        if self.estimate(lane) is None:
            return False
        # Percentages are often cut off, or rounded so that they add up.
        leeway = stated.step if self.operation.gives_percent else stated.step / 2
        return abs(self.result(lane, exact=exact)).overlaps(Interval.around(abs(stated.number), leeway))


def formulas(target: Line, lines: Sequence[Line]) -> Iterator[Formula]:
    window = lines[max(0, target.index - MOST_BASES) : target.index + MOST_BASES]
    values = [line for line in window if line.role is Role.VALUE and line is not target]
    near = sorted(values, key=lambda line: abs(target.index - line.index - 0.6))[:NEIGHBOURS]
    if target.is_row:
        yield from _ratios_of_rows(target, values, near) if target.role is not Role.PERCENT_CHANGE else ()
    elif target.role in (Role.CHANGE, Role.PERCENT_CHANGE):
        yield from _changes(target, values, near)
    elif target.role is Role.SHARE or "share" in target.cues:
        yield from _shares(near)
    else:
        yield from _products(target, [line for line in near if line.index < target.index])


def _pairs(near: list[Line]) -> Iterator[tuple[Line, Line, float]]:
    for (rank, first), (other_rank, second) in permutations(enumerate(near), 2):
        yield first, second, 1 + log2(1 + rank + other_rank)


def _changes(target: Line, values: list[Line], near: list[Line]) -> Iterator[Formula]:
    for first, second, cost in _pairs(near):
        flanks = {first.index, second.index} == {target.index - 1, target.index + 1}
        alike = first.measure in second.measure or second.measure in first.measure or "prior" in second.cues
        periods = alike and first.years > second.years
        obvious = (len(values) == 2 or flanks) and periods and "adjusted" not in target.cues
        # Either order gives a difference of the same size, so the signs choose.
        triples = zip(first.cells, second.cells, target.cells, strict=True)
        against = [(a.number - b.number) * c.number < 0 for a, b, c in triples]
        in_percent = target.role is Role.PERCENT_CHANGE
        yield Formula(Operation.GROWTH, first, second, OBVIOUS if obvious and in_percent else cost)
        cost = OBVIOUS if obvious and not in_percent else cost
        yield Formula(Operation.DIFFERENCE, first, second, cost + sum(against) / len(against) / 100)


def _shares(near: list[Line]) -> Iterator[Formula]:
    for first, second, cost in _pairs(near):
        yield from (Formula(each, first, second, cost) for each in (Operation.GROWTH, Operation.RATIO))
    for rank, first in enumerate(near):
        sizes = [abs(cell.number) for cell in first.cells]
        largest = sorted((at for at, size in enumerate(sizes) if size), key=lambda at: -sizes[at])
        for other_rank, base in enumerate(largest[:MOST_BASES]):
            yield Formula(Operation.RATIO, first, first, 1 + log2((1 + rank) * (1 + other_rank)), base)
        # A list with no total is its own whole.
        value = sum((cell.number for cell in first.cells), Fraction())
        whole = Cell("the sum", value, max(cell.step for cell in first.cells))
        yield Formula(Operation.RATIO, first, replace(first, cells=(whole,) * len(sizes)), 3 + rank)


def _products(target: Line, before: list[Line]) -> Iterator[Formula]:
    """An amount is a quantity times a rate, and a rate is an amount over a quantity."""
    for first, second, cost in _pairs(before):
        if "rate" in target.cues:
            operation = Operation.QUOTIENT
        elif "rate" in second.cues - first.cues:
            operation = Operation.PRODUCT
        else:
            continue
        yield from (Formula(operation, first, second, cost + 2 * (s != 1), scale=s) for s in SCALES)


def _ratios_of_rows(target: Line, values: list[Line], near: list[Line]) -> Iterator[Formula]:
    """A numerator stands just above it or shares its words. Its base opens the table or is a total."""
    words = set(target.measure.lower().split())
    named = [line for line in values if line.measure and set(line.measure.lower().split()) <= words]
    kindred = [line for line in values if words & set(line.measure.lower().split()[:1])][:2]
    firsts = dict.fromkeys([*named, *near[:1], *kindred, *near[1:3]])
    seconds = dict.fromkeys([*values[:2], *named, *(line for line in values if line.is_total), *near[:3]])
    for rank, first in enumerate(firsts):
        for other_rank, second in enumerate(seconds):
            if first is not second:
                yield Formula(Operation.RATIO, first, second, 1 + 2 * log2(1 + rank) + log2(1 + other_rank))
