"""Which series can be set against each other: by a value of like unit and size, a trend or a date."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from belie.models.protocol import Integers
from belie.quantities.units import COUNT, MONEY, PERCENT
from belie.review.figures.series import Figure, Series

Slot = tuple[str, int]

_SLOTS_A_DECADE = 4
_NEIGHBOURING_SLOTS = 3  # so a figure's rival is at most five to ten times its size
_MOVES: Slot = ("moves", 0)


class Reach:
    def __init__(self, every: Sequence[Series]) -> None:
        holders: defaultdict[Slot, list[int]] = defaultdict(list)
        for row, series in enumerate(every):
            for slot in _held(series):
                holders[slot].append(row)
        self._places = {slot: place for place, slot in enumerate(holders)}
        self._holds = np.zeros((len(every), len(holders)), bool)
        for place, rows in enumerate(holders.values()):
            self._holds[rows, place] = True

    def within(self, series: Series, rows: Integers) -> NDArray[np.bool_]:
        places = sorted({self._places[slot] for slot in _wanted(series) if slot in self._places})
        return np.asarray(self._holds[np.ix_(rows, np.array(places, np.int64))].any(axis=1))


def _held(series: Series) -> Iterator[Slot]:
    if series.moment:
        yield type(series.moment).__name__, 0
    if series.trend or series.changes or len({level.when for level in series.levels}) > 1:
        yield _MOVES
    yield from map(_slot, series.figures)


def _wanted(series: Series) -> Iterator[Slot]:
    if series.moment:
        yield type(series.moment).__name__, 0
    if series.trend or series.changes:
        yield _MOVES
    for figure in series.figures:
        dimension, size = _slot(figure)
        written = _size(figure)
        for step in range(-_NEIGHBOURING_SLOTS, _NEIGHBOURING_SLOTS + 1):
            yield dimension, size + step
            yield COUNT, written + step  # a bare number may have any unit


def _slot(figure: Figure) -> Slot:
    """A dimension with many units has one slot, since weeks are set against days."""
    dimension = figure.amount.unit.dimension
    return dimension, _size(figure) if dimension in (COUNT, MONEY, PERCENT.dimension) else 0


def _size(figure: Figure) -> int:
    return floor(_SLOTS_A_DECADE * log10(abs(figure.amount.value) or 1))
