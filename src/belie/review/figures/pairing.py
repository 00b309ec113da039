"""Which series could be about one measure, and where their figures agree or clash."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log10

import numpy as np
from numpy.typing import NDArray

from belie.documents.document import Document
from belie.review.authors import same_author
from belie.review.context import Obstacle, contexts, obstacles
from belie.review.figures.index import FigureIndex, Match
from belie.review.figures.series import Figure, Role, Series
from belie.review.figures.ties import Tie, steps, ties

Subject = Figure | Series  # what a tie is about: a figure, or a series' trend

TELLING_DIGITS = 3  # from here on, two equal values are seldom equal by chance
_CANDIDATES = 12
_DECADES = 1.05  # a figure's rival is at most ten times its size
_MOST_NAMESAKES = 12


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    series: Series
    match: Match
    ties: list[Tie]
    obstacles: frozenset[Obstacle]

    @property
    def other(self) -> Series:
        return self.match.series

    def subjects(self, tie: Tie) -> tuple[Subject, Subject]:
        """What the tie is about on each side."""
        return tie.figure or self.series, tie.against[0] if len(tie.against) == 1 else self.other


class Pairing:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.index = FigureIndex(documents)
        self._documents = {statement: document for document in documents for statement in document.statements}
        self._contexts = {
            statement: context
            for document in documents
            for statement, context in zip(document.statements, contexts(document), strict=True)
        }
        every = self.index.series
        self._moves = np.array([bool(s.trend or s.changes or next(steps(s, s), None)) for s in every], bool)
        figures = [(row, figure) for row, series in enumerate(every) for figure in series.figures]
        self._rows = np.array([row for row, _ in figures], np.int64)
        self._sizes = np.array([_magnitude(figure) for _, figure in figures])
        codes: defaultdict[str, int] = defaultdict(lambda: len(codes))
        self._dimensions = np.array([codes[figure.amount.unit.dimension] for _, figure in figures], np.int64)
        self._codes = dict(codes)
        self._namesakes: defaultdict[frozenset[str], list[Series]] = defaultdict(list)
        for series in every:
            if series.in_table:
                self._namesakes[series.keys].append(series)

    def pairs(self) -> Iterator[Pair]:
        """Each pair once. Prose comes first in a pair with a table."""
        seen: set[tuple[Series, Series]] = set()
        for series in self.index.series:
            for match in self._candidates(series):
                other = match.series
                if (other, series) in seen or not self._may_meet(series, other):
                    continue
                seen.add((series, other))
                found = obstacles(self._contexts[series.statement], self._contexts[other.statement])
                if Obstacle.SCOPE in found or Obstacle.IDENTIFIER in found:
                    continue
                if tied := ties(series, other):
                    yield Pair(series, match, tied, found)
                if not other.in_table and (derived := [tie for tie in ties(other, series) if tie.is_derived]):
                    yield Pair(other, Match(series, match.backward, match.forward), derived, found)

    def _candidates(self, series: Series) -> list[Match]:
        """Those with a like name, and those that give one of its values."""
        if series.in_table:
            namesakes = self._namesakes[series.keys]
            matches = {s: self.index.match(series, s) for s in namesakes if len(namesakes) <= _MOST_NAMESAKES}
        else:
            similar = self.index.similar(series, _CANDIDATES, among=self._within_reach(series))
            matches = {match.series: match for match in similar}
        for figure in series.figures:
            for _, other in self.index.equal_to(figure) if figure.digits >= TELLING_DIGITS else ():
                if other not in matches and (other.in_table or not series.in_table):
                    matches[other] = self.index.match(series, other)
        return list(matches.values())

    def _within_reach(self, series: Series) -> NDArray[np.bool_]:
        """The series that hold something to set against this one."""
        mask = self._moves & bool(series.trend or series.changes)
        for figure in series.figures:
            if figure.role is not Role.CHANGE:
                near = np.abs(self._sizes - _magnitude(figure)) <= _DECADES
                alike = self._dimensions == self._codes[figure.amount.unit.dimension]
                is_time = figure.amount.unit.dimension == "time"  # weeks against days
                bare = self._dimensions == self._codes.get("count")
                mask[self._rows[alike if is_time else near & (alike | bare)]] = True
        return np.asarray(mask)

    def _may_meet(self, series: Series, other: Series) -> bool:
        first, second = series.statement, other.statement
        if first is second or (series.in_table and first.block is second.block):
            return False
        return same_author(self._documents[first], self._documents[second])


def _magnitude(figure: Figure) -> float:
    return log10(abs(figure.amount.value) or 1e-9)
