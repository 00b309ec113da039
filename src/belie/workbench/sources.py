"""What every command of the workbench starts from, and how it records where a pair came from."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.corpus.pairs import Pair
from belie.corpus.reading import CorpusFile, read_corpus
from belie.corpus.writing import check_output
from belie.language.detection import detect_language
from belie.language.knowledge import Language

Corpus = StrPath | Iterable[Pair]  # a file, or pairs as `read_corpus` gives them with its options
ORIGIN = "origin"

_SAMPLED_PAIRS, _MIXED = 200, 0.03


@dataclass(frozen=True)
class Source:
    pairs: list[Pair]
    inputs: tuple[Path, ...] = ()

    @classmethod
    def read(cls, corpus: Corpus, *outputs: StrPath) -> Source:
        stream = read_corpus(corpus) if isinstance(corpus, str | PathLike) else corpus
        inputs = (stream.path,) if isinstance(stream, CorpusFile) else ()
        for output in outputs:
            check_output(output, inputs)
        with progress("Reading"):
            source = cls(list(stream), inputs)
        if not source.pairs:
            raise InputError("The corpus holds no pairs. Give at least one.")
        return source

    @cached_property
    def name(self) -> str:
        return self.inputs[0].name if self.inputs else "pairs"

    def language(self, given: Language | str | None) -> Language:
        return language_of((text for pair in self._sample() for text in pair.texts), given)

    def languages(self, given: Language | str | None) -> Callable[[Pair], Language]:
        """Each pair's language. A short text can be misjudged, so only a mixed corpus goes pair by pair."""
        main, sample = self.language(given), self._sample()
        others = sum(language_of(pair.texts, given) is not main for pair in sample)
        return (
            (lambda pair: language_of(pair.texts, None)) if others > _MIXED * len(sample) else lambda _: main
        )

    def _sample(self) -> list[Pair]:
        return random.Random(0).sample(self.pairs, min(len(self.pairs), _SAMPLED_PAIRS))

    def origin(self, pair: Pair, step: str = "") -> str:
        """The first file and id, then each step that changed the pair: "dev.jsonl#17 > translate de"."""
        start = str(pair.extra.get(ORIGIN) or f"{self.name}#{pair.id}")
        return f"{start} > {step}" if step else start

    def derive(self, pair: Pair, step: str = "", extra: Mapping[str, object] = {}, **changes: Any) -> Pair:
        return replace(pair, extra={**pair.extra, **extra, ORIGIN: self.origin(pair, step)}, **changes)


def language_of(texts: Iterable[str], given: Language | str | None) -> Language:
    if given and given not in tuple(Language):
        raise InputError(f"language={given!r} is not on offer. Choose from {', '.join(Language)}.")
    return Language(given) if given else detect_language(" ".join(texts))


def sentence_key(text: str) -> str:
    """Equal for sentences that differ only in case, spacing or their last full stop."""
    return " ".join(normalize("NFC", text).casefold().split()).rstrip(". ")


def originals(pair: Pair) -> dict[str, object]:
    """Columns that keep a pair's first texts, however often it is rewritten."""
    return {
        name: pair.extra.get(name) or text
        for name, text in zip(("original_premise", "original_hypothesis"), pair.texts, strict=True)
    }
