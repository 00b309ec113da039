"""Changes, shares and ratios. The formula is whichever one the line's own figures follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import permutations
from math import log2

from belie.core.findings import Kind
from belie.quantities.formatting import format_number
from belie.quantities.intervals import Interval, percentage
from belie.review.tables.cells import Cell, Line, Role, Sheet
from belie.review.tables.results import DOUBTFUL, Place, Result, cell_name, confidence, place
from belie.review.tables.sums import LANES_AN_ERROR

NEIGHBOURS = 6  # the lines that are tried as inputs
MOST_BASES, SAMPLE = 40, 60
LEAST_SHARE = 0.6  # of a line's figures that must follow a formula
ENOUGH = 4  # bits


class Operation(Enum):
    DIFFERENCE = "{0} - {1} is"
    GROWTH = "the change from {1} to {0} is"
    RATIO = "{0} out of {1} is"

    def estimate(self, first: float, second: float) -> float:
        if self is Operation.DIFFERENCE:
            return first - second
        return 100 * (first / second - (self is Operation.GROWTH))

    def bounds(self, first: Interval, second: Interval) -> Interval:
        if self is Operation.DIFFERENCE:
            return first - second
        return percentage(first, second) - (100 if self is Operation.GROWTH else 0)


@dataclass(frozen=True, slots=True)
class Formula:
    operation: Operation
    first: Line
    second: Line  # the same line as ``first`` for a share of one of its own cells
    base: Line | None = None  # the line that crosses it at that cell
    cost: float = 0

    def inputs(self, lane: Line) -> tuple[Cell, Cell]:
        return self.first.cells[lane.index], self.second.cells[(self.base or lane).index]

    def places(self, lane: Line) -> tuple[Place, Place]:
        return place(self.first, lane), place(self.second, self.base or lane)

    def estimate(self, lane: Line) -> float | None:
        first, second = self.inputs(lane)
        if first.value is None or second.value is None or not (first.text and second.text):
            return None
        if self.operation is not Operation.DIFFERENCE and (not second.value or lane is self.base):
            return None
        return self.operation.estimate(float(first.value), float(second.value))

    def holds(self, stated: Cell, lane: Line) -> bool:
        """By size alone, since tables differ on the sign of a cost that rises or a loss that shrinks."""
        if self.estimate(lane) is None:
            return False
        first, second = self.inputs(lane)
        # Percentages are often cut off, or rounded so that they add up.
        leeway = stated.step / 2 if self.operation is Operation.DIFFERENCE else stated.step
        return abs(self.operation.bounds(first.interval, second.interval)).overlaps(
            Interval.around(abs(stated.value or 0), leeway)
        )


def check_derived(sheet: Sheet) -> Iterator[Result]:
    for lines in (sheet.columns, sheet.rows):
        for line in lines:
            named_so = line.role is Role.VALUE and "share" in line.cues
            if named_so or line.role in (Role.CHANGE, Role.PERCENT_CHANGE, Role.SHARE):
                yield from _check_line(line, lines, sheet.across(line))


def _check_line(target: Line, lines: Sequence[Line], crossing: Sequence[Line]) -> Iterator[Result]:
    usable = (Role.VALUE,) if target.is_row else (Role.VALUE, Role.SHARE)
    lanes = [lane for lane in crossing if target.cells[lane.index].written and lane.role in usable]
    if len(lanes) < 2:
        return
    formulas = list(_formulas(target, lines, lanes))
    formula = max(
        formulas, key=lambda each: _evidence(each, target, lanes[:SAMPLE]) - each.cost, default=None
    )
    if formula is None or (support := _evidence(formula, target, lanes[:SAMPLE]) - formula.cost) < ENOUGH:
        return
    # A row of percentages has its own way to change, which counts only if it is seen to be in points.
    in_points = formula.operation is Operation.DIFFERENCE and any(
        lane.role is Role.SHARE and formula.holds(target.cells[lane.index], lane) for lane in lanes
    )
    tested = [
        lane
        for lane in lanes
        if formula.estimate(lane) is not None and (in_points or lane.role is Role.VALUE)
    ]
    agreeing = [lane for lane in tested if formula.holds(target.cells[lane.index], lane)]
    rivals = [
        each
        for each in formulas
        if each is not formula and (each.first, each.second) == (formula.first, formula.second)
    ]
    held = set(agreeing)
    misses = [
        lane
        for lane in tested
        if lane not in held and not any(rival.holds(target.cells[lane.index], lane) for rival in rivals)
    ]
    if len(agreeing) < (LEAST_SHARE * (len(agreeing) + len(misses)) if len(tested) > 2 else 1):
        return
    yield _result(formula, target, agreeing, 0)
    if len(misses) > 1 + len(agreeing) // LANES_AN_ERROR:
        return  # part of the line follows another formula
    for lane in (lane for lane in misses if abs(target.cells[lane.index].value or 0) != 100):
        first, second = formula.inputs(lane)
        odd = formula.operation is Operation.GROWTH and (first.value or 0) * (second.value or 0) <= 0
        apart = formula.base is not None and not _between_agreeing(lane, agreeing, formula.base)
        yield _result(formula, target, [lane], DOUBTFUL if odd or apart else confidence(support))


def _between_agreeing(lane: Line, agreeing: list[Line], base: Line) -> bool:
    """Whether a row belongs to the list of shares: it is on the same side of the total as the others."""
    return any((other.index < base.index) == (lane.index < base.index) for other in agreeing)


def _formulas(target: Line, lines: Sequence[Line], lanes: Sequence[Line]) -> Iterator[Formula]:
    window = lines[max(0, target.index - MOST_BASES) : target.index + MOST_BASES]
    values = [line for line in window if line.role is Role.VALUE and line is not target]
    near = sorted(values, key=lambda line: abs(target.index - line.index - 0.6))[:NEIGHBOURS]
    if target.is_row:
        yield from _row_formulas(target, values, near) if target.role is not Role.PERCENT_CHANGE else ()
        return
    changes = target.role in (Role.CHANGE, Role.PERCENT_CHANGE)
    operations = [Operation.DIFFERENCE, Operation.GROWTH] if changes else [Operation.GROWTH, Operation.RATIO]
    for first, second in permutations(near, 2):
        cost = 1 + log2(1 + near.index(first) + near.index(second))
        # Either order gives a difference of the same size, so the signs choose.
        for operation in operations:
            yield Formula(
                operation, first, second, cost=cost + _against_signs(operation, first, second, target) / 100
            )
    for first in near if not changes else ():
        crossing = sorted(range(len(first.cells)), key=lambda index: -abs(first.cells[index].value or 0))[
            :MOST_BASES
        ]
        for index in (index for index in crossing if first.cells[index].value):
            base = next((lane for lane in lanes if lane.index == index), None) or Line(
                index, "", (), frozenset(), Role.VALUE, True
            )
            yield Formula(
                Operation.RATIO,
                first,
                first,
                base,
                1 + log2(1 + near.index(first)) + log2(1 + crossing.index(index)),
            )


def _against_signs(operation: Operation, first: Line, second: Line, target: Line) -> float:
    triples = zip(first.cells, second.cells, target.cells, strict=True)
    wrong = [((a.value or 0) - (b.value or 0)) * (c.value or 0) < 0 for a, b, c in triples]
    return sum(wrong) / len(wrong) if operation is Operation.DIFFERENCE else 0


def _row_formulas(target: Line, values: list[Line], near: list[Line]) -> Iterator[Formula]:
    """A ratio's numerator stands just above it or shares its words. Its base opens the table or is a total."""
    words = set(target.measure.lower().split())

    def is_named(line: Line) -> bool:
        return bool(line.measure) and set(line.measure.lower().split()) <= words

    firsts = dict.fromkeys([*filter(is_named, values), *near[:3]])
    seconds = dict.fromkeys(
        [
            *values[:2],
            *filter(is_named, values),
            *(line for line in values if "total" in line.cues),
            *near[:3],
        ]
    )
    for rank, first in enumerate(firsts):
        for other_rank, second in enumerate(seconds):
            if first is not second:
                yield Formula(
                    Operation.RATIO, first, second, cost=2 + 2 * log2(1 + rank) + log2(1 + other_rank)
                )


def _evidence(formula: Formula, target: Line, lanes: Sequence[Line]) -> float:
    """In bits, as for sums, from quick estimates."""
    bits: dict[float, float] = {}
    for lane in lanes:
        stated, estimate = target.cells[lane.index], formula.estimate(lane)
        if estimate is not None and stated.value and abs(stated.value) != 100:
            size, step = abs(float(stated.value)), float(stated.step)
            off = abs(abs(estimate) - size)
            if off <= step + size / 50:
                bits[size] = max(0, log2(size / (step + 2 * off)))
    return sum(bits.values())


def _result(formula: Formula, target: Line, lanes: list[Line], chance: float) -> Result:
    lane = lanes[0]
    stated, (first, second) = target.cells[lane.index], formula.inputs(lane)
    exact = formula.operation.bounds(
        Interval.around(first.value or 0), Interval.around(second.value or 0)
    ).middle
    unit = "" if formula.operation is Operation.DIFFERENCE else "%"
    inputs = (format_number(cell.value or Fraction(), step=cell.step or None) for cell in (first, second))
    working = f"{formula.operation.value.format(*inputs)} {format_number(exact, step=stated.step)}{unit}"
    given = format_number(stated.value or Fraction(), step=stated.step) + unit
    reason = f"{cell_name(target, lane)} is {given}, {'but' if chance else 'and'} {working}."
    if len(lanes) > 1:
        reason += f" The same holds in {len(lanes) - 1} more {'row' if lane.is_row else 'column'}{'s' * (len(lanes) > 2)}."
    places = tuple(spot for each in lanes for spot in formula.places(each))
    return Result(
        Kind.DERIVED, not chance, chance, reason, tuple(place(target, each) for each in lanes), places
    )
