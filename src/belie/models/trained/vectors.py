"""Words and their vectors. The vectors are never trained, so a word that the corpus lacked fits in too."""

import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from belie.language.knowledge import Language, knowledge
from belie.models.architectures import Weights
from belie.models.checkpoints import fetch
from belie.models.protocol import Floats
from belie.models.tokenizing import read_tokenizer
from belie.models.trained.storage import read_arrays, write_arrays

_FILE_NAME = "vectors.safetensors"
_WORD = re.compile(r"\d+(?:[.,]\d+)*|\w+(?=n't)|n't|\w+|[^\w\s]")
_STEPS = np.array([*range(2, 13), 15, 20, 50, 100, 1e3, 1e4, 1e6])
_NUMBER_WEIGHT = 3  # or a few columns would be lost among hundreds


def split_words(text: str) -> list[str]:
    """Words and marks. A text with none gives one empty word, so that no sequence is empty."""
    return _WORD.findall(unicodedata.normalize("NFC", text).replace("’", "'")) or [""]


@dataclass(frozen=True)
class ListedWords:
    """Vectors from a GloVe or fastText file."""

    words: Sequence[str]
    table: np.ndarray

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def __contains__(self, word: str) -> bool:
        return word in self._rows or word.lower() in self._rows

    def __call__(self, words: Sequence[str]) -> Floats:
        return np.array([self._vector(word) for word in words], np.float32)

    def _vector(self, word: str) -> np.ndarray:
        if (row := self._rows.get(word, self._rows.get(word.lower()))) is not None:
            return np.asarray(self.table[row])
        # Random but always the same, so that an unknown word still matches itself.
        seed = zlib.crc32(word.lower().encode(errors="replace"))
        return np.random.default_rng(seed).standard_normal(int(self.table.shape[1]))


@dataclass(frozen=True)
class CheckpointWords:
    """A word's vector is the mean of its pieces' rows in a checkpoint's embedding table."""

    name: str

    def __call__(self, words: Sequence[str]) -> Floats:
        tokenizer, table = _embedding_table(self.name)
        vectors = np.zeros((len(words), table.shape[1]), np.float32)
        for vector, word in zip(vectors, words, strict=True):
            # "Two" is best read as "two", but a German noun falls apart without its capital.
            written = word.encode(errors="replace").decode()
            forms = (
                tokenizer.encode(form, add_special_tokens=False).ids for form in (written.lower(), written)
            )
            if pieces := min(forms, key=len):
                vector[:] = table[pieces].mean(axis=0, dtype=np.float32)
        return vectors


@lru_cache(maxsize=1)
def _embedding_table(name: str) -> tuple[Tokenizer, np.ndarray]:
    folder = fetch(name)
    return read_tokenizer(folder), Weights(folder).stored("embeddings.word_embeddings.weight")


@dataclass(frozen=True, slots=True)
class Numbers:
    """Columns that tell a number's size: "two" and "three" lie too close in any table of word vectors."""

    language: Language
    spelled: Mapping[str, float]  # in lower case

    def __call__(self, words: Sequence[str]) -> Floats:
        columns = np.zeros((len(words), 3 + len(_STEPS)), np.float32)
        for row, word in zip(columns, words, strict=True):
            if (value := self._value(word)) is not None:
                row[:] = 1, min(value, 20) / 5, min(np.log1p(value), 30) / 5, *(value >= _STEPS)
        return _NUMBER_WEIGHT * columns

    def _value(self, word: str) -> float | None:
        marks = knowledge(self.language, "numbers")
        digits = word.replace(marks["group_mark"], "").replace(marks["decimal_mark"], ".")
        return float(digits) if digits.replace(".", "", 1).isdecimal() else self.spelled.get(word.lower())


@dataclass(frozen=True, slots=True)
class WordVectors:
    source: ListedWords | CheckpointWords
    centre: Floats  # of the training words
    numbers: Numbers | None = None

    @property
    def width(self) -> int:
        return len(self.centre) + (self.numbers([]).shape[1] if self.numbers else 0)

    def __call__(self, words: Sequence[str]) -> Floats:
        """Centred, and scaled so that tables of any origin suit the same learning rate."""
        vectors = self.source(words) - self.centre
        vectors /= np.sqrt(np.mean(vectors**2, axis=1, keepdims=True)) + 1e-9
        return np.hstack([vectors, self.numbers(words)]) if self.numbers else vectors

    def save(self, folder: Path) -> None:
        arrays: dict[str, np.ndarray] = {"centre": self.centre}
        notes: dict[str, object] = {}
        if isinstance(self.source, ListedWords):
            arrays["table"], notes["words"] = self.source.table, self.source.words
        else:
            notes["checkpoint"] = self.source.name
        if self.numbers:
            notes |= {"language": self.numbers.language, "spelled": self.numbers.spelled}
        write_arrays(folder / _FILE_NAME, arrays, notes)

    @classmethod
    def load(cls, folder: Path) -> WordVectors:
        arrays, notes = read_arrays(folder / _FILE_NAME)
        return cls(
            ListedWords(notes["words"], arrays["table"])
            if "words" in notes
            else CheckpointWords(notes["checkpoint"]),
            arrays["centre"],
            Numbers(Language(notes["language"]), notes["spelled"]) if "spelled" in notes else None,
        )
