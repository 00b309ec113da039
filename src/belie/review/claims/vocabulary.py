"""The sources' terms that a claim's term may stand for: itself, a kindred stem, a synonym, a translation."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from belie.inference.frames import akin
from belie.models.loading import load_embedder
from belie.models.protocol import Floats
from belie.review.figures.terms import Term

_KINDRED, _CLOSE = 0.85, 0.4
_SYNONYMS = 8
_UNRELATED, _SYNONYMOUS = 0.55, 0.9  # the embedder's cosines for two words
_BEST_SYNONYM = 0.8
_FEW_TEXTS = 10  # added to the count of texts, so that weights mean the same for a source of two sentences


@dataclass(frozen=True, slots=True)
class Need:
    """A term of a claim, which evidence has to meet."""

    term: Term
    weight: float
    is_name: bool
    stand_ins: Mapping[str, float]  # the keys that meet it, and how well

    @property
    def best(self) -> float:
        return max(self.stand_ins.values(), default=0.0)

    def met_by(self, keys: Iterable[str]) -> float:
        return max((self.stand_ins.get(key, 0.0) for key in keys), default=0.0)


class Vocabulary:
    def __init__(self, own: Sequence[Sequence[Term]], around: Sequence[Sequence[Term]]) -> None:
        """Takes the terms of each text, and those of its headings and neighbours."""
        self._size = len(own)
        self._own, self._around = _postings(own), _postings(around)
        lemmas = {term.lemma: term.key for terms in (*own, *around) for term in terms}
        self._keys = list(lemmas.values())
        self._distinct = list(dict.fromkeys(self._keys))
        self._vectors = load_embedder().embed(lemmas)
        self._near: dict[str, dict[str, float]] = {}  # by lemma

    def learn(self, terms: Iterable[Term]) -> None:
        """Find the synonyms of many claims' terms in one pass of the embedder."""
        new = list(dict.fromkeys(term.lemma for term in terms if term.lemma not in self._near))
        for lemma, vector in zip(new, load_embedder().embed(new), strict=True):
            self._near[lemma] = self._synonyms(self._vectors @ vector)

    def weight(self, key: str) -> float:
        """From 0 to 1: how rare a term is."""
        texts = self._size + _FEW_TEXTS
        return log(1 + texts / max(1, len(self._own.get(key, ())))) / log(1 + texts)

    def needs(self, terms: Sequence[tuple[Term, bool]], *, translated: bool) -> list[Need]:
        """Takes each term with whether it is a name. A name has no synonyms, but may be translated."""
        self.learn(term for term, _ in terms)
        needs = []
        for term, is_name in terms:
            found = {
                key: degree
                for key, degree in self._near[term.lemma].items()
                if translated or not is_name or key[:3] == term.key[:3]  # "Chinese" and "China"
            }
            found |= dict.fromkeys(self._kindred(term.key, is_name), _KINDRED)
            if term.key in found:
                found[term.key] = 1.0
            # A word that the sources never use is as telling as its closest stand-in.
            closest = max(
                (key for key in found if found[key] >= _CLOSE), key=found.__getitem__, default=term.key
            )
            needs.append(Need(term, self.weight(closest) / (1 + term.minor), is_name, found))
        return needs

    def meet(self, needs: Sequence[Need]) -> tuple[Floats, Floats]:
        """How well each text meets each need: by itself, and by what is around it. One row a text."""
        own, around = np.zeros((2, self._size, len(needs)), np.float32)
        for column, need in enumerate(needs):
            for key, degree in sorted(need.stand_ins.items(), key=lambda pair: pair[1]):
                own[self._own.get(key, []), column] = degree
                around[self._around.get(key, []), column] = degree
        return own, around

    def _kindred(self, key: str, is_name: bool) -> list[str]:
        """The dictionary does not know that "Macs" is a form of "Mac"."""
        inflected = (key[:-1], key[:-2]) if is_name else ()
        return [
            other for other in self._distinct if akin(key, other) or (other in inflected and len(other) > 2)
        ]

    def _synonyms(self, cosines: Floats) -> dict[str, float]:
        """A word that the embedder does not know is near to many others, so the bar rises with the crowd."""
        best = np.argsort(-cosines, kind="stable")[: _SYNONYMS + 1]
        bar = max(_UNRELATED, float(cosines[best[-1]])) if len(best) > _SYNONYMS else _UNRELATED
        degrees = np.minimum(1, (cosines[best] - bar) / (_SYNONYMOUS - _UNRELATED)) * _BEST_SYNONYM
        return {
            self._keys[row]: float(degree)
            for row, degree in zip(best[::-1], degrees[::-1], strict=True)
            if degree > 0
        }


def _postings(texts: Sequence[Sequence[Term]]) -> dict[str, list[int]]:
    postings = defaultdict(list)
    for index, terms in enumerate(texts):
        for key in {term.key for term in terms}:
            postings[key].append(index)
    return dict(postings)
