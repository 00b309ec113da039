"""How much each term tells, which terms are akin, and so how alike the names of two measures are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from belie.inference.frames import akin
from belie.models.loading import load_embedder
from belie.review.figures.series import Series
from belie.review.figures.terms import QUALIFIERS, Term, keys

_MINOR_WEIGHT = 0.4
_SAME_FAMILY = 0.9
_NEIGHBOURS = 8
_LEAST_COSINE, _SURE_COSINE, _BEST_GUESS = 0.55, 0.9, 0.8
_TERMS_AT_ONCE = 512


@dataclass(frozen=True, slots=True)
class Cover:
    """How much of one measure's name another series accounts for."""

    named: float  # the share that the other's name holds
    around: float  # the share that its name or its setting holds
    shared: float  # the weight of what the names share
    adjoining: float  # the weight of words left over beside a shared one: "external" in "external revenue"
    qualified: bool  # a word such as "adjusted" or "net" is left over


class Vocabulary:
    def __init__(self, series: Sequence[Series]) -> None:
        counts = Counter(key for one in series for key in keys(one.terms))
        size = len(series) + 50  # a short text says little about what is rare
        self._weights = {key: log(size / count) / log(size) for key, count in counts.items()}
        self._kin: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._keys: list[str] = []
        self._vectors = np.empty((0, 0), np.float32)
        self._families: defaultdict[str, list[str]] = defaultdict(list)
        self._known: set[str] = set()
        self.learn(term for one in series for term in one.terms)

    def learn(self, terms: Iterable[Term]) -> None:
        """Find the kin of terms that are new."""
        new = {term.key: term.lemma for term in terms if term.key not in self._known and term.lemma.isalpha()}
        if not new:
            return
        vectors = load_embedder().embed(new.values())
        self._known.update(new)
        self._keys += new
        self._vectors = np.concatenate((self._vectors.reshape(-1, vectors.shape[1]), vectors))
        fresh = list(new)
        for start in range(0, len(fresh), _TERMS_AT_ONCE):
            cosines = vectors[start : start + _TERMS_AT_ONCE] @ self._vectors.T
            for key, row in zip(fresh[start:], cosines, strict=False):
                self._link_nearest(key, row)
        for key in new:
            family = self._families[key[:4]]
            for other in family:
                if akin(key, other):
                    self._link(key, other, _SAME_FAMILY)
            family.append(key)

    def _link_nearest(self, key: str, cosines: np.ndarray) -> None:
        """A word that the embedder does not know is near to many others, so the bar rises with the crowd."""
        near = np.flatnonzero(cosines > _LEAST_COSINE)
        near = near[np.argsort(-cosines[near], kind="stable")]
        bar = float(cosines[near[_NEIGHBOURS]]) if len(near) > _NEIGHBOURS else _LEAST_COSINE
        for index in near[:_NEIGHBOURS]:
            nearness = (float(cosines[index]) - bar) / (_SURE_COSINE - _LEAST_COSINE)
            self._link(key, self._keys[index], _BEST_GUESS * min(1.0, nearness))

    def _link(self, first: str, second: str, nearness: float) -> None:
        if first != second and QUALIFIERS.isdisjoint((first, second)):
            self._kin[first][second] = self._kin[second][first] = max(
                nearness, self._kin[first].get(second, 0)
            )

    def weight(self, term: Term) -> float:
        return self._weights.get(term.key, 1.0) * (_MINOR_WEIGHT if term.minor else 1)

    def kin(self, key: str) -> dict[str, float]:
        return self._kin.get(key, {})

    def cover(self, series: Series, other: Series) -> Cover:
        total = named = around = adjoining = 0.0
        qualified = False
        for phrase in series.phrases:
            inner = [self._nearness(term.key, other.keys) for term in phrase]
            for term, near in zip(phrase, inner, strict=True):
                weight = self.weight(term)
                wide = near if near == 1 else max(near, self._nearness(term.key, other.setting))
                total, named, around = total + weight, named + weight * near, around + weight * wide
                if max(inner) >= _SAME_FAMILY and not term.minor:
                    adjoining += weight * (1 - (near + wide) / 2)
                    qualified = qualified or (term.key in QUALIFIERS and not near)
        return Cover(named / (total or 1), around / (total or 1), named, adjoining, qualified)

    def shared_setting(self, first: Series, second: Series) -> float:
        """The cosine of the terms around the two."""
        one, other, both = (
            sum(self._weights.get(key, 1.0) ** 2 for key in sorted(terms))
            for terms in (first.setting, second.setting, first.setting & second.setting)
        )
        return float(both / (one * other) ** 0.5) if both else 0.0

    def _nearness(self, key: str, others: frozenset[str]) -> float:
        if key in others:
            return 1.0
        kin = self._kin.get(key)
        return max(map(kin.__getitem__, common)) if kin and (common := kin.keys() & others) else 0.0
