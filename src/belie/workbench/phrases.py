"""Noun phrases, read off word classes and word order."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, WordClass

DETERMINERS = (WordClass.DEFINITE, WordClass.INDEFINITE)


def noun_phrase(text: str, every: Sequence[Word], start: int, language: Language) -> Sequence[Word]:
    """The adjectives and nouns from ``start`` to the phrase's head, which is the last of them."""
    rules = knowledge(language, "phrases")
    end = start
    for index in range(start, len(every)):
        word = every[index]
        gap = text[every[index - 1].span.end : word.span.start].strip() if index > start else ""
        if (gap == "," and index - start > 1) or gap not in ("", ",", "-"):
            break
        if not word.is_content:
            # "a black and white dog": the joiner stands between two adjectives.
            if word.lemma == rules["and"] and index == start + 1 and is_adjective(every[start], language):
                continue
            break
        if index > start and gap != "-" and _ends_phrase(every[index - 1], word, language):
            break
        if gap == "," and not is_adjective(every[start], language):
            break
        end = index + 1
        if re.search(rules["head"], word.span.text):
            break
    return every[start:end]


def is_adjective(word: Word, language: Language) -> bool:
    """Only the common ones are known."""
    return word.lemma in _listed(language, "adjectives")


def looks_like_verb(word: Word, language: Language) -> bool:
    pattern = knowledge(language, "phrases")["verb"]
    return word.is_content and bool(re.match(pattern, f"{word.span.text} {word.lemma}"))


def _ends_phrase(before: Word, word: Word, language: Language) -> bool:
    if word.lemma in _listed(language, "adverbs"):
        return True
    if is_adjective(before, language):
        return False
    return looks_like_verb(word, language)


@lru_cache(maxsize=32)
def _listed(language: Language, name: str) -> frozenset[str]:
    return frozenset(knowledge(language, "phrases")[name].split())


def is_listed(word: Word, name: str, language: Language) -> bool:
    return word.span.text.lower() in _listed(language, name)


def rewrite(text: str, edits: Iterable[tuple[Span, str]]) -> str:
    """Replace spans. The first word of the text keeps its capital."""
    for span, new in sorted(edits, reverse=True):
        opens = span.text[:1].isupper() and not any(map(str.isalnum, text[: span.start]))
        text = text[: span.start] + (new[:1].upper() + new[1:] if opens else new) + text[span.end :]
    return text
