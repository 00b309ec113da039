"""Which of the languages on offer a text is in."""

import re
from collections import Counter
from functools import cache
from typing import Any

from belie.language.knowledge import Language, knowledge

WORD = re.compile(r"[^\W\d_]+")
SAMPLES, SAMPLE_LENGTH = 20, 500
CLEAR_LEAD = 2


def detect_language(text: str) -> Language:
    """Common words and letters settle nearly every sentence; the slow-loading model gets the rest."""
    sample = _sample(text)
    words = WORD.findall(sample)
    votes = Counter({language: _votes(words, language) for language in Language})
    (best, most), (_, second) = votes.most_common(2)
    if not words or (most > 0 and second == 0) or most >= second + CLEAR_LEAD:
        return best
    return Language(_identifier().classify(sample)[0])


def _sample(text: str) -> str:
    """Stretches from all through a long text, so that a foreign cover or abstract does not decide."""
    step = max(SAMPLE_LENGTH, len(text) // SAMPLES)
    return "".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))


def _votes(words: list[str], language: Language) -> int:
    common, letters = _signs(language)
    # A name keeps its letters in any language, so only those of lower-case words count.
    return sum(word.lower() in common or (word.islower() and not letters.isdisjoint(word)) for word in words)


@cache
def _signs(language: Language) -> tuple[frozenset[str], frozenset[str]]:
    signs = knowledge(language, "detection")
    return frozenset(signs["words"]), frozenset(signs["letters"])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([language.value for language in Language])
    return identifier
