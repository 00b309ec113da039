"""A word that both originals share, and that came out in two senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from belie.language.knowledge import Language
from belie.language.words import Word, fold, words
from belie.models.loading import load_embedder
from belie.models.protocol import Floats
from belie.workbench.translating.flags import Fault, Flag

Texts = Sequence[str]  # a premise and a hypothesis

# Cosines of single words in the multilingual embedder.
_RENDERS = 0.75  # a word and its translation in the commonest sense
_SAME_SENSE = 0.5
_FAMILY = 4  # letters that two forms of a word have in common


class _Aligned(NamedTuple):
    word: Word
    cosine: float


def sense_flags(pairs: Sequence[tuple[Texts, Texts]], language: Language) -> list[list[Flag]]:
    """For each pair of originals with its translations."""
    content = [
        (
            [_content(text, Language.ENGLISH) for text in originals],
            [_content(text, language) for text in translations],
        )
        for originals, translations in pairs
    ]
    written = list({word.span.text: 0 for pair in content for side in pair for text in side for word in text})
    vectors = dict(zip(written, load_embedder().embed(written), strict=True))
    return [_flags(originals, translations, vectors) for originals, translations in content]


def _content(text: str, language: Language) -> list[Word]:
    return [word for word in words(text, language) if word.is_content]


def _flags(
    originals: list[list[Word]], translations: list[list[Word]], vectors: dict[str, Floats]
) -> list[Flag]:
    first, second = (_align(*side, vectors) for side in zip(originals, translations, strict=True))
    for lemma in (lemma for lemma in first if lemma in second):
        a, b = first[lemma], second[lemma]
        if (
            max(a.cosine, b.cosine) >= _RENDERS
            and not _recurs(a.word, translations[1])
            and not _recurs(b.word, translations[0])
            and vectors[a.word.span.text] @ vectors[b.word.span.text] < _SAME_SENSE
        ):
            return [Flag(Fault.TWO_SENSES, f"“{lemma}” became “{a.word.span.text}” and “{b.word.span.text}”")]
    return []


def _align(original: list[Word], translation: list[Word], vectors: dict[str, Floats]) -> dict[str, _Aligned]:
    """One to one, so that a word in a rare sense gets the translation that no other word claims."""
    from scipy.optimize import linear_sum_assignment

    if not (original and translation):
        return {}
    rows, columns = (np.array([vectors[word.span.text] for word in side]) for side in (original, translation))
    cosines = rows @ columns.T
    return {
        original[row].lemma: _Aligned(translation[column], float(cosines[row, column]))
        for row, column in zip(*linear_sum_assignment(cosines, maximize=True), strict=True)
    }


def _recurs(word: Word, others: list[Word]) -> bool:
    """In any form, or as part of a compound."""
    return any(
        word.stem == other.stem
        or (len(word.stem) >= _FAMILY and word.stem in fold(other.span.text))
        or (len(other.stem) >= _FAMILY and other.stem in fold(word.span.text))
        for other in others
    )
