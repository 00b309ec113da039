"""A translation that says something else, or gives a word of both originals in two senses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from belie.language.knowledge import Language
from belie.language.words import Word, fold, words
from belie.models.loading import load_embedder
from belie.models.protocol import Floats
from belie.workbench.translating.flags import Fault, Flag

Texts = Sequence[str]  # a premise and a hypothesis
SIDES = ("premise", "hypothesis")
ENGLISH = Language.ENGLISH

# Cosines in the multilingual embedder.
_RELATED = 0.4  # of a text and its translation
_DRIFT = 0.12  # how much less alike the translations are than the originals
_SAME_SENSE = 0.65  # of two single words
_FAMILY = 4  # letters that two forms of a word have in common


class _Aligned(NamedTuple):
    word: Word
    cosine: float


def sense_flags(pairs: Sequence[tuple[Texts, Texts]], language: Language) -> list[list[Flag]]:
    """For each pair of originals with its translations."""
    vectors = _vectors(text for pair in pairs for side in pair for text in side)

    def cosine(texts: Texts) -> float:
        return float(vectors[texts[0]] @ vectors[texts[1]])

    flags = [
        [
            Flag(Fault.UNRELATED, f"{side}: it says something else")
            for side, *texts in zip(SIDES, originals, translations, strict=True)
            if all(texts) and cosine(texts) < _RELATED
        ]
        for originals, translations in pairs
    ]
    # Synonyms leave the two texts as alike as they were, while a second sense pulls them apart.
    drifted = {
        index: [
            [_content(text, spoken) for text in side]
            for side, spoken in zip(pair, (ENGLISH, language), strict=True)
        ]
        for index, pair in enumerate(pairs)
        if not flags[index] and cosine(pair[0]) - cosine(pair[1]) >= _DRIFT
    }
    written = _vectors(
        word.span.text for pair in drifted.values() for side in pair for text in side for word in text
    )
    for index, (originals, translations) in drifted.items():
        flags[index] = _two_senses(originals, translations, written)
    return flags


def _vectors(texts: Iterable[str]) -> dict[str, Floats]:
    distinct = list(dict.fromkeys(texts))
    return dict(zip(distinct, load_embedder().embed(distinct), strict=True))


def _content(text: str, language: Language) -> list[Word]:
    return [word for word in words(text, language) if word.is_content]


def _two_senses(
    originals: list[list[Word]], translations: list[list[Word]], vectors: dict[str, Floats]
) -> list[Flag]:
    shared = {word.lemma for word in originals[0]} & {word.lemma for word in originals[1]}
    if len({word.stem for word in translations[1] if _recurs(word, translations[0])}) >= len(shared):
        return []
    first, second = (_align(*side, vectors) for side in zip(originals, translations, strict=True))
    for lemma in (lemma for lemma in first if lemma in second):
        a, b = first[lemma], second[lemma]
        if (
            not _recurs(a.word, translations[1])
            and not _recurs(b.word, translations[0])
            and vectors[a.word.span.text] @ vectors[b.word.span.text] < _SAME_SENSE
        ):
            surer = max(a, b, key=lambda aligned: aligned.cosine).word.span.text
            return [
                Flag(Fault.TWO_SENSES, f"“{lemma}” is in both originals, but became “{surer}” in only one")
            ]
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
