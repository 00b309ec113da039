"""Finds which lines of a table are the sums of which others, from the figures themselves.

A sum is believed when the places where it works out are too many to be chance. Both are counted in bits: a
total of about 1,000 that its parts hit exactly is 10 bits of evidence, and every liberty taken in choosing
the parts and their signs costs some.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import gcd, log2

import numpy as np

from belie.review.tables.cells import Line

MOST_PARTS, MOST_SIGNED = 64, 6
MOST_TRIED = 12  # candidates for one total that are worked out exactly
ENOUGH = 2  # bits
COPY_BITS = 2  # a total with one part shows that they are related, but not what else belongs
MISS_COST = 2
LANES_AN_ERROR = 7
SMALL_COUNT = 100  # below this, a bare whole number is not a rounded one
MOST_SLIP = 4  # bits that a gap may add to the evidence for its sum


@dataclass(frozen=True, slots=True)
class Lane:
    """A sum worked out in one of the lines that cross it."""

    line: Line
    computed: Fraction
    gap: Fraction  # the stated total less the computed one
    agrees: bool
    bits: float
    parts: int  # those that are not zero
    slip: float = 0  # in bits, how much the gap looks like a mistyped figure


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    total: Line
    parts: tuple[tuple[int, Line], ...]  # each with its sign, in the table's order
    lanes: tuple[Lane, ...]
    cost: float
    declared: bool = False  # by the table's words, where its figures do not show it

    @property
    def members(self) -> list[Line]:
        return [self.total, *(part for _, part in self.parts)]

    @property
    def misses(self) -> list[Lane]:
        return [lane for lane in self.lanes if not lane.agrees]

    @property
    def is_plausible(self) -> bool:
        """An error upsets a sum in one lane. One that fails in several is not the table's sum."""
        telling = sum(lane.bits > COPY_BITS for lane in self.lanes)
        return len(self.misses) <= 1 + telling // LANES_AN_ERROR

    @property
    def support(self) -> float:
        """The evidence less the cost. Lanes that repeat each other count once."""
        slip = min(MOST_SLIP, self.misses[0].slip) if len(self.misses) == 1 else 0
        return sum({lane.computed: lane.bits for lane in self.lanes}.values()) + slip - self.cost


def work_out(total: Line, parts: Sequence[tuple[int, Line]], crossing: Sequence[Line], cost: float) -> Sum:
    lanes = (_lane(total, parts, line) for line in crossing)
    return Sum(total, tuple(sorted(parts, key=lambda part: part[1].index)), tuple(filter(None, lanes)), cost)


def sign_of(line: Line) -> int:
    """A line that says "less" is subtracted, unless its figures already carry the sign."""
    return -1 if "less" in line.cues and not any(cell.number < 0 for cell in line.cells) else 1


def _lane(total: Line, parts: Sequence[tuple[int, Line]], line: Line) -> Lane | None:
    stated, cells = total.cells[line.index], [part.cells[line.index] for _, part in parts]
    values = [sign * cell.value for (sign, _), cell in zip(parts, cells, strict=True) if cell.value]
    if stated.value is None or not stated.text or not values or any(cell.value is None for cell in cells):
        return None
    if stated.percent != any(cell.percent for cell in cells):
        return None
    written = [cell for cell in (stated, *cells) if cell.written]
    step = min(cell.step for cell in written)
    divisor = gcd(*(int(value / step) for value in (stated.value, *values)))
    grain = step * 10 ** zeros(divisor)
    computed = sum(values, Fraction())
    gap, size = stated.value - computed, max(map(abs, (stated.value, *values)))
    leeway = sum((cell.step for cell in written), Fraction()) / 2
    if stated.counted and "rate" not in line.cues:
        leeway = min(leeway, Fraction(0 if size < SMALL_COUNT else 1 + len(values) // 4))
    # Five-digit figures that all end in 00 were rounded to hundreds.
    if abs(gap) > max(leeway, grain if size > 1000 * grain else 0):
        mended = [(stated.value, computed), *((value, value + gap) for value in values)]
        slip = _slip(int(abs(gap) / grain))
        if not any(_is_typo(int(wrong / step), int(right / step)) for wrong, right in mended):
            slip = min(slip, MOST_SLIP)
        return Lane(line, computed, gap, False, 0, len(values), slip)
    bits = max(0.0, log2(size / (step * divisor + 3 * abs(gap))))
    copied = abs(stated.value) in map(abs, values)
    return Lane(line, computed, gap, True, min(bits, COPY_BITS) if copied else bits, len(values))


def _is_typo(wrong: int, right: int) -> bool:
    """Whether two numbers differ in one digit, or in the order of two."""
    first, second = str(wrong), str(right)
    if len(first) != len(second):
        return False
    return sum(map(str.__ne__, first, second, strict=False)) == 1 + (sorted(first) == sorted(second))


def zeros(number: int) -> int:
    return len(str(number)) - len(str(number).rstrip("0"))


def _slip(gap: int) -> float:
    """One wrong digit leaves a gap such as 400, and two swapped ones such as 360. Chance seldom does."""
    digits, bits = gap // 10 ** zeros(gap), zeros(gap) * log2(10)
    return bits if digits < 10 else bits + 3 if digits < 90 and digits % 9 == 0 else 0


class SumFinder:
    """Tries every run of open lines next to a total, with the usual patterns of signs, in one product."""

    def __init__(self, lines: Sequence[Line], crossing: Sequence[Line]) -> None:
        self.crossing = crossing
        shape = len(lines), len(crossing)
        cells = [line.cells[other.index] for line in lines for other in crossing]
        self._place = {line: place for place, line in enumerate(lines)}
        self._signs = {line: sign_of(line) for line in lines}
        self._values = np.array([float(cell.number) for cell in cells]).reshape(shape)
        self._steps = np.array([float(cell.step) for cell in cells]).reshape(shape)

    def candidates(
        self, total: Line, lines: Sequence[Line], costs: Sequence[float], *, signed: bool
    ) -> Iterator[Sum]:
        """``lines`` end next to the total. ``costs`` gives the cost of starting at each."""
        lines, costs = lines[-MOST_PARTS:], costs[-MOST_PARTS:]
        if len(lines) < 2:
            return
        signs, starts, liberties = _patterns(len(lines), signed)
        places = [self._place[line] for line in lines]
        less = np.array([self._signs[line] for line in lines])
        stated, values = self._values[self._place[total]], self._values[places] * less[:, None]
        leeway = (np.abs(signs) @ self._steps[places] + self._steps[self._place[total]]) / 2 + 1e-3 * np.abs(
            stated
        )
        hits = (np.abs(signs @ values - stated) <= leeway) & (np.abs(signs) @ (values != 0) > 0)
        telling = (hits & (np.abs(signs) @ (values != 0) > 1)).any(axis=1)
        price = liberties + np.asarray(costs)[starts]
        found = np.flatnonzero(telling)
        for row in found[np.lexsort((price[found], -hits[found].sum(axis=1)))][:MOST_TRIED]:
            parts = [(int(sign), line) for sign, line in zip(signs[row] * less, lines, strict=True) if sign]
            yield work_out(total, parts, self.crossing, float(price[row]))


def best_sum(candidates: Sequence[Sum]) -> Sum | None:
    """A sum that works out everywhere comes before any that needs an error in the table."""
    believed = [
        found for found in candidates if found.support >= ENOUGH + found.cost / 4 and found.is_plausible
    ]
    clean = [found for found in candidates if not found.misses and found.support >= found.cost / 4]
    return max(
        clean or believed, key=lambda found: found.support - MISS_COST * len(found.misses), default=None
    )


@cache
def _patterns(count: int, signed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sign of each line in each candidate, the candidate's first line, and what its signs cost."""
    costs: dict[tuple[int, ...], float] = {}
    for length in range(2, count + 1):
        options = {(1,) * length: 0.0}
        if signed:
            mixed = product((1, -1), repeat=length - 1) if length <= MOST_SIGNED else ()
            options = {(1, *signs): length + 1.0 for signs in mixed} | options
            options |= {(1,) * (length - 1) + (-1,): 3, (1,) + (-1,) * (length - 1): 2}
        costs |= {(0,) * (count - length) + signs: cost for signs, cost in options.items()}
    signs = np.array(list(costs), dtype=float)
    return signs, (signs != 0).argmax(axis=1), np.array(list(costs.values()))
