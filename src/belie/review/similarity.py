"""How alike texts are, in wording and in meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from belie.core.progress import progress
from belie.language.knowledge import Language
from belie.language.words import words
from belie.models.loading import load_embedder
from belie.models.protocol import Floats, Integers

Text = tuple[str, Language]

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_TEXTS_AT_ONCE = 512
_USUAL_TEXTS = 20  # so that a few texts are not centred on themselves


@dataclass(frozen=True, slots=True)
class Vectors:
    """One unit row a text. Digits are left out: a figure's rival differs in just those."""

    wording: Any  # sparse TF-IDF of the character n-grams of content stems
    meaning: Floats

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, rows: slice | Integers) -> Vectors:
        return Vectors(self.wording[rows], self.meaning[rows])


class Space:
    """Weighs wording and meaning by what is rare in one collection of texts."""

    def __init__(self, texts: Sequence[Text]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), binary=True, dtype=np.float32)
        # The extra text keeps the vocabulary from being empty.
        wording = self._grams.fit_transform([*map(_stems, texts), "none"])[:-1]
        meaning = _embed(texts)
        self._centre = meaning.sum(axis=0) / (len(texts) + _USUAL_TEXTS)
        self.vectors = Vectors(wording, self._centred(meaning))

    def place(self, texts: Sequence[Text]) -> Vectors:
        """Vectors of other texts, to compare with the collection's."""
        return Vectors(self._grams.transform(map(_stems, texts)), self._centred(_embed(texts)))

    def _centred(self, meaning: Floats) -> Floats:
        shifted = meaning - self._centre
        return np.asarray(shifted / np.linalg.norm(shifted, axis=1, keepdims=True), np.float32)


def likeness(first: Vectors, second: Vectors) -> tuple[Floats, Floats]:
    """The cosines of wording and of meaning, row by row."""
    wording = np.asarray(first.wording.multiply(second.wording).sum(axis=1), np.float32).ravel()
    return wording, (first.meaning * second.meaning).sum(axis=1)


def _stems(text: Text) -> str:
    return " ".join(word.stem for word in words(*text) if word.is_content)


def _embed(texts: Sequence[Text]) -> Floats:
    embedder = load_embedder()
    parts = [embedder.embed([])]
    with progress("Indexing sentences", len(texts)) as advance:
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            parts.append(
                embedder.embed(_DIGITS.sub("", text) for text, _ in texts[start : start + _TEXTS_AT_ONCE])
            )
            advance(len(parts[-1]))
    return np.concatenate(parts)
