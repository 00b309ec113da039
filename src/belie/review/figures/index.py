"""The figures of a set of documents, to be looked up by measure or by value."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from belie.documents.document import Document
from belie.models.protocol import Floats, Integers
from belie.review.figures.reading import read_series
from belie.review.figures.series import Figure, Series
from belie.review.figures.terms import Term
from belie.review.figures.vocabulary import Cover, Vocabulary

_SETTING_WEIGHT = 0.3
_MOST_EQUALS = 40
_SORTING_COST = 16  # of a row, beside a pass over every series
_COMMONEST = 5000  # a term in more series than this finds nothing, and would make the search quadratic


@dataclass(frozen=True, slots=True)
class Match:
    """A series in the index, and how alike its measure is to the one that was looked up."""

    series: Series
    forward: Cover  # how much of the measure that was looked up it accounts for
    backward: Cover

    @property
    def score(self) -> float:
        """From 0 to 1."""
        forward, backward = self.forward, self.backward
        alike = (forward.named + forward.around + backward.named + backward.around) / 4
        return alike * (0.7 if forward.qualified or backward.qualified else 1)


class FigureIndex:
    def __init__(
        self, documents: Sequence[Document], *, read: Callable[[Document], Sequence[Series]] = read_series
    ) -> None:
        self.series = [series for document in documents for series in read(document)]
        self.vocabulary = Vocabulary(self.series)
        postings: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for row, series in enumerate(self.series):
            length = 1 + sum(map(self.vocabulary.weight, series.terms))
            for key in series.setting | series.keys:
                postings[key][row] = (1 if key in series.keys else _SETTING_WEIGHT) / length**0.5
        self._postings = {
            key: (np.fromiter(rows, np.int64), np.fromiter(rows.values(), np.float32))
            for key, rows in postings.items()
            if len(rows) <= _COMMONEST
        }
        values = [(float(abs(f.amount.value)), f, series) for series in self.series for f in series.figures]
        self._values = sorted(values, key=lambda entry: entry[0])
        self._sizes = [entry[0] for entry in self._values]

    def scores(self, terms: Iterable[Term]) -> tuple[Integers, Floats]:
        """The rows that hold one of the terms or its kin, and a quick score for each."""
        rows, scores = [np.empty(0, np.int64)], [np.empty(0, np.float32)]
        for term in terms:
            for key, nearness in {term.key: 1.0, **self.vocabulary.kin(term.key)}.items():
                if key in self._postings:
                    rows.append(self._postings[key][0])
                    scores.append(self._postings[key][1] * (nearness * self.vocabulary.weight(term)))
        hits = np.concatenate(rows)
        if len(hits) * _SORTING_COST > len(self.series):
            found = np.flatnonzero(np.bincount(hits))
            return found, np.bincount(hits, np.concatenate(scores))[found].astype(np.float32)
        found, places = np.unique(hits, return_inverse=True)
        return found, np.bincount(places, np.concatenate(scores)).astype(np.float32)

    def match(self, series: Series, other: Series) -> Match:
        return Match(other, self.vocabulary.cover(series, other), self.vocabulary.cover(other, series))

    def equal_to(self, figure: Figure) -> Iterator[tuple[Figure, Series]]:
        """Figures in other statements that have this size, as precisely written or more so."""
        if not figure.size.bounded:
            return
        first = bisect_left(self._sizes, float(figure.size.low))
        last = bisect_right(self._sizes, float(figure.size.high))
        for _, other, series in self._values[first : min(last, first + _MOST_EQUALS)]:
            if other.statement is not figure.statement:
                yield other, series


def highest(rows: Integers, scores: Floats, count: int) -> list[int]:
    if len(rows) > count:
        kept = scores >= np.partition(scores, -count)[-count]
        rows, scores = rows[kept], scores[kept]
    return list(rows[np.argsort(-scores, kind="stable")[:count]].tolist())
