"""The words of a text, each with its place, lemma, stem and class."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge

# A number with its separators, or letters with their combining marks, inner hyphens and apostrophes.
_LETTER = r"[^\W\d_][\u0300-\u036f]*"
_WORD = re.compile(rf"\d+(?:[.,:'’]\d+)*|(?:{_LETTER})+(?:(?:['’]|(?<=\b[Nn]on)-)(?:{_LETTER})+)*\d*")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_SHORTEST_STEM = 3


class WordClass(StrEnum):
    CONTENT = "content"
    NUMBER = "number"  # written in digits; number words are content words
    NEGATION = "negation"
    DEFINITE = "definite"
    INDEFINITE = "indefinite"
    UNIVERSAL = "universal"
    EXCLUSIVE = "exclusive"
    PRONOUN = "pronouns"
    PREPOSITION = "prepositions"
    JOINER = "joiners"
    AUXILIARY = "auxiliaries"
    PARTICLE = "particles"


@dataclass(frozen=True, slots=True)
class Word:
    span: Span
    lemma: str  # in lower case; keeps a negating prefix: "unpaid", "nemít"
    stem: str  # shared by a word's family; without diacritics, ending or negating prefix
    word_class: WordClass
    negated: bool  # by its own prefix or clitic: "unpaid", "isn't", "nemá"

    @property
    def is_content(self) -> bool:
        return self.word_class is WordClass.CONTENT


@lru_cache(maxsize=8192)
def words(text: str, language: Language) -> tuple[Word, ...]:
    return tuple(
        Word(Span(match.start(), match.end(), match[0]), *_analyse(match[0], language))
        for match in _WORD.finditer(text)
    )


def content_stems(text: str, language: Language) -> frozenset[str]:
    return frozenset(word.stem for word in words(text, language) if word.is_content)


def fold(text: str) -> str:
    """Lower case without diacritics."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


@lru_cache(maxsize=131072)
def _analyse(written: str, language: Language) -> tuple[str, str, WordClass, bool]:
    if written[0].isdigit():
        return written, written, WordClass.NUMBER, False
    written = _CLITIC.sub("", unicodedata.normalize("NFC", written).replace("’", "'"))
    lower, classes = written.lower(), _closed_classes(language)
    if lower.endswith("n't"):
        return lower, lower, WordClass.NEGATION, True
    prefix = "" if lower in classes else _negating_prefix(lower, language)
    plain = lower.removeprefix(prefix)
    lemma = _lemma(plain if prefix else written, language)
    word_class = classes.get(plain, WordClass.CONTENT)
    stem = _stem(lemma, language) if word_class is WordClass.CONTENT else fold(lemma)
    return prefix.rstrip("-") + lemma, stem, word_class, bool(prefix)


@cache
def _closed_classes(language: Language) -> dict[str, WordClass]:
    listed = {**knowledge(language, "words"), "negation": knowledge(language, "negation")["words"]}
    return {word: kind for kind in WordClass for word in listed.get(kind.value, "").split()}


def _negating_prefix(lower: str, language: Language) -> str:
    import simplemma

    negation = knowledge(language, "negation")
    prefix: str = next((prefix for prefix in negation["prefixes"] if lower.startswith(prefix)), "")
    rest = lower.removeprefix(prefix)
    if not prefix or len(rest) < 2 or re.match(negation["lookalikes"], lower):
        return ""
    # Where every verb takes the prefix, no dictionary lists all the forms that can follow it.
    if negation["prefix_negates_verbs"] or prefix.endswith("-"):
        return prefix
    return prefix if len(rest) > 3 and simplemma.is_known(rest, language.value, low_memory=True) else ""


def _lemma(word: str, language: Language) -> str:
    import simplemma

    # The low-memory dictionaries also load twice as fast.
    return simplemma.lemmatize(word, language.value, low_memory=True).lower()


def _stem(lemma: str, language: Language) -> str:
    folded = fold(lemma)
    for ending in knowledge(language, "words")["endings"].split():
        if folded.endswith(ending) and len(folded) - len(ending) >= _SHORTEST_STEM:
            return folded.removesuffix(ending)
    return folded
