"""Sums that a table's words declare, for where its figures are too few to show them."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from itertools import product

from belie.review.tables.cells import Line
from belie.review.tables.sums import MOST_SIGNED, Lane, Sum, sign_of, work_out

NEAR = Fraction(1, 2)  # a total further than this from its parts is a total of something else
LIKE_A_SLIP, SURELY_A_SLIP = 3, 6  # bits
LABEL_UNIT = re.compile(r"\(([^()]{1,12})\)$|\b(?:in|v) (\S{1,5}(?: \S{1,3})?)$")

Parts = list[tuple[int, Line]]


def declared_sum(
    total: Line, waiting: Sequence[Line], totals: Set[Line], titles: Set[int], crossing: Sequence[Line]
) -> Sum | None:
    """The reading of the lines before a total that comes closest, if it fails in one lane at most.

    ``waiting`` holds the lines that no sum has taken up, and ``totals`` those of them that are sums.
    """
    lines = [line for line in waiting if "thereof" not in line.cues] or list(waiting)
    sums = []
    for parts, needed in _readings(total, lines, totals, titles):
        found = work_out(total, parts, crossing, 0)
        found = replace(found, lanes=tuple(lane for lane in found.lanes if _adds(lane, found)), declared=True)
        if found.lanes and len(found.misses) <= 1 and all(_is_close(lane, needed) for lane in found.misses):
            sums.append(found)
    return min(sums, key=_distance, default=None)


def _distance(found: Sum) -> tuple[int, float, Fraction]:
    witnesses = sum(lane.agrees and lane.parts > 1 for lane in found.lanes)
    misses = found.misses
    return (
        len(misses) - witnesses,
        -sum(m.slip for m in misses),
        sum((abs(m.gap) for m in misses), Fraction()),
    )


def _readings(
    total: Line, lines: list[Line], totals: Set[Line], titles: Set[int]
) -> Iterator[tuple[Parts, float]]:
    """Each with how much its gap has to look like a slip of the hand, in bits."""
    opening = next((at for at in reversed(range(len(lines))) if "opening" in lines[at].cues), None)
    if "closing" in total.cues and opening is not None and len(lines) - opening > 2:
        yield from ((parts, LIKE_A_SLIP) for parts in _signed(lines[opening:]))
        return
    last = max((at for at, line in enumerate(lines) if line in totals or "total" in line.cues), default=-1)
    start = max([last + 1, *(at for at, line in enumerate(lines) if line.index - 1 in titles)])
    run = lines[start:]
    named = total.is_total or (total.is_row and not total.name and len(run) > 2)
    if not (named or "result" in total.cues):
        return
    needed = 0 if named and _is_list(run, total) else SURELY_A_SLIP
    if len(run) > 1:
        deducts = any("less" in line.cues for line in run[1:])
        yield _as_written(run), min(needed, LIKE_A_SLIP) if deducts else needed
    if last < 0 or start > last + 1:
        return
    first = last
    while first > 0 and lines[first - 1] in totals:
        first -= 1
    for parts in (lines[at:] for at in range(first, last + 1) if len(lines) - at > 1):
        if named:
            yield _as_written(parts), 0 if total.is_bare and not run else LIKE_A_SLIP
        elif len(parts) == 2 and not run:
            yield [(1, parts[0]), (-1, parts[1])], LIKE_A_SLIP  # income less costs


def _as_written(lines: Sequence[Line]) -> Parts:
    return [(sign_of(line), line) for line in lines]


def _signed(lines: Sequence[Line]) -> Iterator[Parts]:
    """Movements either carry their signs, or leave them to the reader."""
    yield _as_written(lines)
    if len(lines) <= MOST_SIGNED and not any(cell.number < 0 for line in lines for cell in line.cells):
        for signs in product((1, -1), repeat=len(lines) - 1):
            yield list(zip((1, *signs), lines, strict=True))


def _is_list(parts: Sequence[Line], total: Line) -> bool:
    """Whether the lines are items of one kind, and not a pick of unrelated measures."""
    if not all(part.is_level_with(parts[0]) and part.bold == parts[0].bold for part in parts):
        return False
    if not total.is_row:
        return total.is_bare and not any("rate" in part.cues for part in parts)
    if total.is_bare:
        return True
    units = {found and found[0] for found in (LABEL_UNIT.search(line.name) for line in (total, *parts))}
    results = "result" not in total.cues and any("result" in part.cues for part in parts)
    return len(units) == 1 and not results and "rate" not in total.cues


def _adds(lane: Lane, found: Sum) -> bool:
    """Whether a lane is meant to add up: it is no average, and no rate unless it makes up the whole."""
    if lane.agrees or lane.slip >= SURELY_A_SLIP:
        return True
    stated = found.total.cells[lane.line.index]
    values = [part.cells[lane.line.index].number for _, part in found.parts]
    if "rate" in lane.line.cues or (not lane.line.is_amount and stated.value != 100):
        return False
    plain = all(sign > 0 for sign, _ in found.parts) and min(values) > 0
    return not (plain and min(values) <= stated.number <= max(values))


def _is_close(lane: Lane, needed: float) -> bool:
    near = abs(lane.gap) <= NEAR * max(abs(lane.computed + lane.gap), abs(lane.computed))
    return lane.slip >= max(needed, 0 if near else SURELY_A_SLIP)
