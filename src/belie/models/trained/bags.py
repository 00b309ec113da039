"""Pairs as sparse rows, for the linear models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from belie.models.protocol import Floats
from belie.models.trained.vectors import WordVectors, split_words

type Rows = Any  # a sparse matrix; SciPy has no types


def terms(text: str) -> list[str]:
    """Its words and pairs of words."""
    words = split_words(text.lower())
    return [*words, *map(" ".join, pairwise(words))]


@dataclass(frozen=True)
class Bags:
    """TF-IDF of each side, their difference and their product. With vectors, also how alike the two are."""

    vocabulary: Sequence[str]
    idf: Floats
    vectors: WordVectors | None

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Rows:
        first, second = (
            normalize(self._counter.transform(side).multiply(self.idf).tocsr())
            for side in zip(*pairs, strict=True)
        )
        shared = first.multiply(second)
        blocks = [first, second, abs(first - second), shared.sqrt(), shared.sum(axis=1).reshape(-1, 1)]
        if self.vectors:
            blocks.append(_likeness(pairs, self.vectors))
        return sparse.hstack([sparse.csr_matrix(block) for block in blocks], "csr", np.float32)

    @cached_property
    def _counter(self) -> CountVectorizer:
        return CountVectorizer(analyzer=terms, vocabulary=self.vocabulary, binary=True)


def _likeness(pairs: Sequence[tuple[str, str]], vectors: WordVectors) -> Floats:
    """Overlap, lengths and similarity, as in Zhang et al. (2017), and the mean vector of the new words."""
    split = [(split_words(premise), split_words(hypothesis)) for premise, hypothesis in pairs]
    known = list(dict.fromkeys(word for sides in split for side in sides for word in side))
    table = dict(zip(known, normalize(vectors(known)), strict=True))
    rows = []
    for premise, hypothesis in split:
        first, second = (np.array([table[word] for word in side]) for side in (premise, hypothesis))
        cosines = second @ first.T
        nearest = cosines.max(axis=1)
        new = nearest < 0.99
        cues = [nearest.mean(), nearest.min(), cosines.mean(), new.mean(), len(hypothesis) > len(premise)]
        sizes = np.log1p([len(premise), len(hypothesis), new.sum()])
        rows.append(np.r_[cues, sizes, second[new].sum(axis=0) / np.sqrt(max(new.sum(), 1))])
    return np.array(rows, np.float32)
