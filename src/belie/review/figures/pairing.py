"""Which series could be about one measure, and where their figures agree or clash."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from belie.documents.document import Document
from belie.models.loading import load_embedder
from belie.models.protocol import Floats, Integers
from belie.review.authors import same_author
from belie.review.context import Context, Obstacle, contexts, obstacles
from belie.review.figures.events import read_events
from belie.review.figures.index import FigureIndex, Match, highest
from belie.review.figures.reach import Reach
from belie.review.figures.reading import read_series
from belie.review.figures.series import Figure, Series
from belie.review.figures.terms import terms_in
from belie.review.figures.ties import Tie, ties

Subject = Figure | Series  # what a tie is about: a figure, or a series' trend or date

TELLING_DIGITS = 3  # from here on, two equal values are seldom equal by chance
_BY_WORDS, _BY_MEANING, _FROM_OTHER_FILES = 9, 4, 6  # candidates for one series
_MOST_NAMESAKES = 12
_QUERIES_AT_ONCE = 128
_LONGEST_NAME = 160
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    series: Series
    match: Match
    ties: list[Tie]
    contexts: tuple[Context, Context]
    meaning: float  # the cosine of the two names

    @property
    def other(self) -> Series:
        return self.match.series

    @property
    def likeness(self) -> float:
        return (2 * self.match.score + self.meaning) / 3

    def subjects(self, tie: Tie) -> tuple[Subject, Subject]:
        """What the tie is about on each side."""
        return tie.figure or self.series, tie.against[0] if len(tie.against) == 1 else self.other


class Pairing:
    def __init__(self, documents: Sequence[Document]) -> None:
        read = {document: (*read_series(document), *read_events(document)) for document in documents}
        self.index = FigureIndex(list(read), read=read.__getitem__)
        every = self.index.series
        self._documents = list(read)
        self._sizes = [len(found) for found in read.values()]
        self._owners = np.repeat(np.arange(len(read)), self._sizes)
        self._rows = {series: row for row, series in enumerate(every)}
        self._contexts = {
            statement: context
            for document in read
            for statement, context in zip(document.statements, contexts(document), strict=True)
        }
        self._reach = Reach(every)
        self._meanings = load_embedder().embed(map(_described, every))
        self._namesakes: defaultdict[frozenset[str], list[int]] = defaultdict(list)
        for row, series in enumerate(every):
            if series.in_table:
                self._namesakes[series.keys].append(row)

    def size(self, pair: Pair) -> int:
        """How many series the pair's documents hold. The more there are, the more are alike by chance."""
        owners = {self._owners[self._rows[series]] for series in (pair.series, pair.other)}
        return sum(self._sizes[owner] for owner in owners)

    def pairs(self) -> Iterator[Pair]:
        """Each pair once. Prose comes first in a pair with a table."""
        seen: set[frozenset[int]] = set()
        for owner, document in enumerate(self._documents):
            is_ours = np.array([same_author(document, other) for other in self._documents])
            for row, rivals in self._candidates(owner):
                for rival in rivals:
                    if is_ours[self._owners[rival]] and (both := frozenset((row, rival))) not in seen:
                        seen.add(both)
                        yield from self._paired(row, rival)

    def _paired(self, row: int, rival: int) -> Iterator[Pair]:
        series, other = self.index.series[row], self.index.series[rival]
        first, second = series.statement, other.statement
        if first is second or (series.in_table and first.block is second.block):
            return
        around = self._contexts[first], self._contexts[second]
        tied = ties(series, other)
        derived = [] if other.in_table else [tie for tie in ties(other, series) if tie.is_derived]
        if not (tied or derived) or Obstacle.SCOPE in obstacles(*around):
            return
        match, meaning = self.index.match(series, other), float(self._meanings[row] @ self._meanings[rival])
        if tied:
            yield Pair(series, match, tied, around, meaning)
        if derived:
            yield Pair(other, Match(series, match.backward, match.forward), derived, around[::-1], meaning)

    def _candidates(self, owner: int) -> Iterator[tuple[int, list[int]]]:
        """For each series of one document: those with a like name, and those that give one of its values."""
        own = np.flatnonzero(self._owners == owner)
        meanings = self._meanings[own]
        for start in range(0, len(own), _QUERIES_AT_ONCE):
            rows = slice(start, start + _QUERIES_AT_ONCE)
            for row, cosines in zip(own[rows].tolist(), meanings[rows] @ meanings.T, strict=True):
                series = self.index.series[row]
                alike = self._of_its_name(row) if series.in_table else self._alike(row, own, cosines)
                yield row, [*alike, *self._of_its_value(series)]

    def _alike(self, row: int, own: Integers, cosines: Floats) -> list[int]:
        series = self.index.series[row]
        beside = set(terms_in(series.statement.text, series.statement.language))
        rows, scores = self.index.scores(
            (
                *series.terms,
                *(term._replace(minor=True) for term in sorted(beside) if term.key not in series.keys),
            )
        )
        near = self._reach.within(series, rows) & (rows != row)
        at_home = self._owners[rows] == self._owners[row]
        close = np.flatnonzero((cosines > 0.2) & (own != row))
        close = close[self._reach.within(series, own[close])]
        return [
            *highest(rows[near & at_home], scores[near & at_home], _BY_WORDS),
            *highest(rows[near & ~at_home], scores[near & ~at_home], _FROM_OTHER_FILES),
            *highest(own[close], cosines[close], _BY_MEANING),
        ]

    def _of_its_name(self, row: int) -> list[int]:
        """A label that many rows share tells nothing, unless few of them are in this document."""
        namesakes = self._namesakes[self.index.series[row].keys]
        if len(namesakes) > _MOST_NAMESAKES:
            at = bisect_left(namesakes, row)
            nearby = namesakes[max(0, at - _MOST_NAMESAKES) : at + _MOST_NAMESAKES + 1]
            namesakes = [other for other in nearby if self._owners[other] == self._owners[row]]
        return namesakes if len(namesakes) <= _MOST_NAMESAKES else []

    def _of_its_value(self, series: Series) -> Iterator[int]:
        for figure in series.figures:
            for _, other in self.index.equal_to(figure) if figure.digits >= TELLING_DIGITS else ():
                if other.in_table or not series.in_table:
                    yield self._rows[other]


def _described(series: Series) -> str:
    """The measure's name with no digits, since a figure's rival differs in just those."""
    name = series.name if series.in_table or len(series.terms) > 1 else series.statement.text
    return _DIGITS.sub("", name)[:_LONGEST_NAME]
