"""Each text's nearest neighbours: by exact search, or through an index where that would be too slow."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from belie.core.cores import allowed_cores
from belie.models.protocol import Floats, Integers
from belie.review.similarity import Vectors, likeness

MOST_FOR_EXACT_SEARCH = 40_000
_MEANING_WEIGHT = 0.5
_CELLS_AT_ONCE = 4_000_000  # of the similarity matrix, which is never whole in memory
_TEXTS_AT_ONCE = 512
_WORDING_SKETCH = 384
_SHORTLIST = 32

Scored = tuple[Integers, Floats]  # for some texts in turn, rows of other texts and their similarities


def nearest(vectors: Vectors, count: int, groups: Integers) -> Scored:
    """Each text's `count` most similar texts of another group, best first. Missing ones score -inf."""
    rows, scores, start = [], [], 0
    for others, block in (_all if len(vectors) <= MOST_FOR_EXACT_SEARCH else _shortlisted)(vectors):
        block[groups[start : start + len(block), None] == groups[others]] = -np.inf
        kept = min(count, block.shape[1])
        best = np.argpartition(-block, kept - 1, axis=1)[:, :kept]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(block, best, 1), kind="stable"), 1)
        rows.append(np.take_along_axis(np.broadcast_to(others, block.shape), best, 1))
        scores.append(np.take_along_axis(block, best, 1))
        start += len(block)
    return np.concatenate(rows), np.concatenate(scores)


def _all(vectors: Vectors) -> Iterator[Scored]:
    step, by_gram = max(1, _CELLS_AT_ONCE // len(vectors)), vectors.wording.T.tocsr()
    for start in range(0, len(vectors), step):
        part = vectors[start : start + step]
        block = (part.wording @ by_gram).toarray() + _MEANING_WEIGHT * (part.meaning @ vectors.meaning.T)
        yield np.arange(len(vectors))[None], block


def _shortlisted(vectors: Vectors) -> Iterator[Scored]:
    """A graph index over short sketches proposes neighbours, which are then scored exactly."""
    from sklearn.random_projection import SparseRandomProjection
    from usearch.index import Index

    sketcher = SparseRandomProjection(_WORDING_SKETCH, density=0.05, dense_output=True, random_state=0)
    sketches = np.hstack([sketcher.fit_transform(vectors.wording), sqrt(_MEANING_WEIGHT) * vectors.meaning])
    index = Index(ndim=sketches.shape[1], metric="cos", dtype="bf16")
    index.add(np.arange(len(vectors)), sketches, threads=1)  # on one thread, a scan repeats exactly
    for start in range(0, len(vectors), _TEXTS_AT_ONCE):
        own = np.arange(start, min(start + _TEXTS_AT_ONCE, len(vectors)))
        found = index.search(sketches[own], _SHORTLIST, threads=allowed_cores())
        keys = found.keys.astype(np.int64).reshape(len(own), -1)
        is_found = np.arange(keys.shape[1]) < np.reshape(getattr(found, "counts", keys.size), (-1, 1))
        others = np.where(is_found, keys, own[:, None])
        wording, meaning = likeness(vectors[own.repeat(others.shape[1])], vectors[others.ravel()])
        yield others, (wording + _MEANING_WEIGHT * meaning).reshape(others.shape)
