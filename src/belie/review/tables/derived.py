"""Changes, shares, rates and products. The formula is whichever one the line's own figures follow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2

from belie.core.findings import Kind
from belie.quantities.formatting import format_number
from belie.review.tables.cells import Cell, Line, Role, Sheet
from belie.review.tables.formulas import OBVIOUS, Formula, Operation, formulas
from belie.review.tables.results import DOUBTFUL, Result, cell_name, confidence, place
from belie.review.tables.sums import LANES_AN_ERROR, zeros

SAMPLE = 60  # lanes that choose the formula
LEAST_SHARE = 0.6  # of a line's figures that must follow it
ENOUGH = 3.5  # bits
WRONG_SIGN = 0.7


def check_derived(sheet: Sheet) -> Iterator[Result]:
    has_rates = any("rate" in column.cues for column in sheet.columns)
    for lines in (sheet.columns, sheet.rows):
        for line in lines:
            named_so = line.role is Role.VALUE and ("share" in line.cues or (has_rates and not line.is_row))
            if named_so or line.role in (Role.CHANGE, Role.PERCENT_CHANGE, Role.SHARE):
                yield from _check_line(line, lines, sheet.across(line))


def _check_line(target: Line, lines: Sequence[Line], crossing: Sequence[Line]) -> Iterator[Result]:
    usable = (Role.VALUE,) if target.is_row else (Role.VALUE, Role.SHARE)
    lanes = [lane for lane in crossing if target.cells[lane.index].written and lane.role in usable]
    supports = {
        each: _evidence(each, target, lanes[:SAMPLE]) - each.cost
        for each in (formulas(target, lines) if lanes else ())
        if len(lanes) > 1 or each.cost < 0
    }
    formula = max(supports, key=supports.__getitem__, default=None)
    if formula is None or supports[formula] < ENOUGH:
        return
    agreeing, misses = _sorted_out(formula, list(supports), target, lanes)
    tested = len(agreeing) + len(misses)
    lone = len(lanes) == 1 and formula.cost < OBVIOUS + 1
    if len(agreeing) < (LEAST_SHARE * tested if tested > 2 else 1) and not lone:
        return
    if agreeing:
        yield _result(formula, target, agreeing, 0)
    yield from _wrong_signs(formula, target, agreeing)
    if len(misses) > 1 + len(agreeing) // LANES_AN_ERROR:
        return  # part of the line follows another formula
    for lane in (lane for lane in misses if abs(target.cells[lane.index].number) != 100):
        first, second = formula.inputs(lane)
        odd = formula.operation is Operation.GROWTH and first.number * second.number <= 0
        # A row on the other side of the total does not belong to its list of shares.
        base = formula.base
        apart = base is not None and all((other.index < base) != (lane.index < base) for other in agreeing)
        doubtful = odd or apart or not first.written or _is_slight(formula, target.cells[lane.index], lane)
        yield _result(formula, target, [lane], DOUBTFUL if doubtful else confidence(supports[formula]))


def _is_slight(formula: Formula, stated: Cell, lane: Line) -> bool:
    """A ratio that is nearly right is a sum of rounded shares, or has a slightly other base."""
    size = abs(stated.number)
    off = abs(abs(formula.result(lane, exact=True).middle) - size)
    return formula.operation is Operation.RATIO and off <= max(2 * stated.step, size / 40)


def _sorted_out(
    formula: Formula, others: Sequence[Formula], target: Line, lanes: list[Line]
) -> tuple[list[Line], list[Line]]:
    """The lanes that follow the formula, and those that follow no formula over the same inputs."""
    tested = [lane for lane in lanes if formula.estimate(lane) is not None]
    # A row of percentages has its own way to change, which counts only if it is seen to be in points.
    if formula.operation is not Operation.DIFFERENCE or not any(
        lane.role is Role.SHARE and formula.holds(target.cells[lane.index], lane) for lane in tested
    ):
        tested = [lane for lane in tested if lane.role is Role.VALUE]
    # Where every other product is exact, so are the quantities.
    exact = formula.operation is Operation.PRODUCT and (
        sum(formula.holds(target.cells[lane.index], lane, exact=True) for lane in tested)
        >= max(2, len(tested) - 1)
    )
    held = {lane: formula.holds(target.cells[lane.index], lane, exact=exact) for lane in tested}
    rivals = [
        each
        for each in others
        if each is not formula and each.first is formula.first and each.second is formula.second
    ]
    misses = [
        lane
        for lane in tested
        if not held[lane] and not any(rival.holds(target.cells[lane.index], lane) for rival in rivals)
    ]
    return [lane for lane in tested if held[lane]], misses


def _wrong_signs(formula: Formula, target: Line, agreeing: list[Line]) -> Iterator[Result]:
    """A rise given as a fall, or the reverse, where the rest of the column has its signs right."""
    if formula.operation not in (Operation.DIFFERENCE, Operation.GROWTH) or "cost" in target.cues:
        return
    right = {
        lane: (stated > 0) == (change.low > 0)
        for lane in agreeing
        if (stated := target.cells[lane.index].value)
        and all(cell.number > 0 for cell in formula.inputs(lane))
        and 0 not in (change := formula.result(lane, exact=False))
    }
    wrong = [lane for lane, is_right in right.items() if not is_right]
    signed = any(cell.number < 0 or cell.text.startswith("+") for cell in target.cells)
    if signed and len(wrong) == 1 and len(right) > 2 and "cost" not in wrong[0].cues:
        yield replace(_result(formula, target, wrong, WRONG_SIGN), kind=Kind.DIRECTION)


def _evidence(formula: Formula, target: Line, lanes: Sequence[Line]) -> float:
    """In bits, as for sums, from quick estimates."""
    bits: dict[float, float] = {}
    for lane in lanes:
        stated, estimate = target.cells[lane.index], formula.estimate(lane)
        if estimate is not None and stated.value and abs(stated.value) != 100:
            size, step = abs(float(stated.value)), float(stated.step)
            off = abs(abs(estimate) - size)
            if off <= step + size / 50:
                if formula.operation in (Operation.PRODUCT, Operation.QUOTIENT):
                    step *= 10 ** zeros(round(size / step))  # round figures meet by chance
                # A result is no sharper than its inputs.
                sharpness = max(abs(cell.number) / (cell.step or 1) for cell in formula.inputs(lane))
                bits[size] = max(0, log2(min(size / (step + 2 * off), 1 + float(sharpness))))
    return sum(bits.values())


def _result(formula: Formula, target: Line, lanes: list[Line], chance: float) -> Result:
    lane = lanes[0]
    stated, unit = target.cells[lane.index], "%" * formula.operation.gives_percent
    inputs = (format_number(c.number, step=c.step or None) for c in formula.inputs(lane))
    computed = format_number(formula.result(lane, exact=True).middle, step=stated.step)
    working = f"{formula.operation.value.format(*inputs)} {computed}{unit}"
    if formula.scale != 1:
        working += " in this column's unit"
    given = format_number(stated.number, step=stated.step) + unit
    reason = f"{cell_name(target, lane)} is {given}, {'but' if chance else 'and'} {working}."
    if more := len(lanes) - 1:
        reason += f" The same holds in {more} more {'row' if lane.is_row else 'column'}{'s' * (more > 1)}."
    cells = tuple(place(target, each) for each in lanes)
    places = tuple(spot for each in lanes for spot in formula.places(each))
    return Result(Kind.DERIVED, not chance, chance, reason, cells, places)
