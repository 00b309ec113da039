"""Decides whether a sum that does not work out is an error, and words the working."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from belie.core.findings import Kind
from belie.quantities.formatting import format_number
from belie.review.tables.cells import Line, Role, Sheet
from belie.review.tables.declared import LIKE_A_SLIP, SURELY_A_SLIP
from belie.review.tables.results import DOUBTFUL, Result, cell_name, confidence, named, place
from belie.review.tables.structure import find_sums
from belie.review.tables.sums import COPY_BITS, MOST_SLIP, Lane, Sum

DECLARED = 3.5  # bits: what it is worth that the table calls a line a total
UNLIKE = 6  # bits: what it costs that the lanes may measure different things
MOST_TERMS = 12  # that a reason spells out


def check_totals(sheet: Sheet) -> Iterator[Result]:
    sums = find_sums(sheet)
    # The lines that are seen to add up, as a lane or as a member of a sum that works out.
    adding = {
        lane.line
        for found in sums
        for lane in found.lanes
        if lane.agrees and lane.parts > 1 and lane.bits > 3
    }
    adding |= {line for found in sums if found.support > 8 for line in found.members}
    vouched = {
        place(member, lane.line)
        for found in sums
        for lane in found.lanes
        for member in found.members
        if lane.agrees and lane.bits > COPY_BITS
    }
    gaps = defaultdict(set)
    for lane in (lane for found in sums for lane in found.misses):
        gaps[lane.line].add(abs(lane.gap))
    for found in sums:
        if agreeing := [lane for lane in found.lanes if lane.agrees]:
            yield _result(found, agreeing, 0)
        for lane in found.misses:
            # No single wrong cell explains a miss whose cells all fit other sums, or a lane with unlike gaps.
            cells = {
                place(member, lane.line) for member in found.members if member.cells[lane.line.index].value
            }
            ceiling = DOUBTFUL if cells <= vouched or len(gaps[lane.line]) > 1 else 1
            if chance := min(ceiling, _chance_of_error(found, lane, sheet, adding)):
                yield _result(found, [lane], chance)


def _chance_of_error(found: Sum, lane: Lane, sheet: Sheet, adding: set[Line]) -> float:
    line, stated = lane.line, lane.computed + lane.gap
    cells = [part.cells[line.index] for _, part in found.parts]
    values = [cell.value for cell in cells if cell.value]
    blanks = sum(not cell.text for cell in cells)
    if not stated or (blanks and len(values) == 1) or "overlap" in sheet.cues | found.total.cues:
        return 0  # a lane that is not broken down, or parts that overlap
    agreeing = [other.line for other in found.lanes if other.agrees]
    two_periods = len(found.lanes) == 2 and len({lane.line.years for lane in found.lanes} - {()}) == 2
    sibling = not line.is_row and (two_periods or any(other.measure == line.measure for other in agreeing))
    additive = sibling or line in adding or lane.slip >= SURELY_A_SLIP
    plain = all(sign > 0 for sign, _ in found.parts) and (min(values) > 0 or max(values) < 0)
    if (stated in values and not sibling) or (
        plain and not additive and min(values) <= stated <= max(values)
    ):
        return 0  # a balance carried over, or an average
    if _is_explained(found, lane, sheet, plain=plain):
        return DOUBTFUL if agreeing else 0
    mixed = "indicators" in sheet.cues and not found.total.is_bare
    if found.declared:
        partial = "partial" in sheet.cues and abs(stated) > abs(lane.computed)
        if (mixed or partial or blanks) and lane.slip < SURELY_A_SLIP:
            return 0
        return confidence(DECLARED + min(MOST_SLIP, lane.slip) + min(2, len(agreeing)))
    rate = "rate" in line.cues and not all("rate" in other.cues for other in agreeing)
    if not additive and (rate or line.role is Role.SHARE):
        return 0
    far = abs(lane.gap) > max(abs(stated), abs(lane.computed)) / 2 and not additive
    if far or (blanks and line not in adding and lane.slip < SURELY_A_SLIP):
        return DOUBTFUL
    unlike = not additive and (line.is_row or found.cost > 0) and lane.slip < LIKE_A_SLIP
    bits = found.support - found.cost / 2 - UNLIKE * (unlike or mixed)
    return confidence(max(bits, DECLARED) if found.total.is_bare and not found.cost else bits)


def _is_explained(found: Sum, lane: Lane, sheet: Sheet, *, plain: bool) -> bool:
    """Whether the gap is a figure that was left out of the sum, or one that counts with the other sign."""
    members = {member.index for member in found.members}
    step = found.total.cells[lane.line.index].step
    first, last = min(members), max(members)
    others = [
        cell.value
        for other, cell in zip(sheet.across(lane.line), lane.line.cells, strict=True)
        if other.index not in members
        and cell.value
        and (first < other.index < last or abs(cell.value) > 50 * step or not _counts_elsewhere(other, found))
    ]
    if any(abs(value) == abs(lane.gap) for value in others):
        return True
    # Where some rows give a total but no parts, the row that sums them cannot be the sum of its own parts.
    unsplit = (
        other
        for other in sheet.across(found.total)
        if not any(part.cells[other.index].text for _, part in found.parts)
    )
    if lane.gap in accumulate(found.total.cells[other.index].number for other in unsplit if other.is_amount):
        return True
    flipped = (2 * sign * (part.cells[lane.line.index].number) for sign, part in found.parts)
    return abs(lane.gap) == 2 * abs(lane.computed) or (
        not (plain and found.cost == 0) and -lane.gap in flipped
    )


def _counts_elsewhere(line: Line, found: Sum) -> bool:
    """Whether leaving the line out was needed for the lanes that do add up."""
    return any(line.cells[lane.line.index].value for lane in found.lanes if lane.agrees)


def _result(found: Sum, lanes: list[Lane], chance: float) -> Result:
    total, lane = found.total, lanes[0]
    reason = f"{cell_name(total, lane.line)} is {_written(total, lane, lane.computed + lane.gap)}"
    if lane.agrees:
        reason += f", and its parts agree: {_working(found, lane)}."
        reason += f" So do those in {len(lanes) - 1} more {'rows' if lane.line.is_row else 'columns'}." * (
            len(lanes) > 2
        )
        reason += f" So do those of {named(lanes[-1].line)}." * (len(lanes) == 2)
    else:
        reason += f", but its parts come to {_written(total, lane, lane.computed)}: {_working(found, lane)}."
        if witness := max(
            (other for other in found.lanes if other.agrees), key=lambda other: other.bits, default=None
        ):
            reason += f" The same sum works out for {named(witness.line)}."
    stated = tuple(place(total, each.line) for each in lanes)
    inputs = tuple(
        place(part, each.line)
        for _, part in found.parts
        for each in lanes
        if part.cells[each.line.index].value
    )
    return Result(Kind.TOTAL, lane.agrees, chance, reason, stated, inputs, lane.gap)


def _written(total: Line, lane: Lane, value: Fraction) -> str:
    cell = total.cells[lane.line.index]
    exact = not cell.step or value % cell.step
    return format_number(value, step=None if exact else cell.step) + "%" * cell.percent


def _working(found: Sum, lane: Lane) -> str:
    cells = [(sign, part.cells[lane.line.index]) for sign, part in found.parts]
    terms = [
        f"{'+' if sign * cell.value > 0 else '-'} {format_number(abs(cell.value), step=cell.step)}"
        for sign, cell in cells
        if cell.value
    ]
    shown = (
        terms
        if len(terms) <= MOST_TERMS
        else [*terms[: MOST_TERMS - 2], f"+ … ({len(terms)} parts)", terms[-1]]
    )
    return re.sub(r"^\+ |(?<=^-) ", "", " ".join(shown))
