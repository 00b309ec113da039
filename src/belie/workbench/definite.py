"""Giving two sentences a common referent: "a boy" in both becomes "the boy" in both."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, WordClass, words
from belie.workbench.nouns import find_noun
from belie.workbench.phrases import is_listed, noun_phrase, rewrite

Edits = list[tuple[Span, str]]


class Mention(NamedTuple):
    article: Word
    phrase: Sequence[Word]


def make_definite(premise: str, hypothesis: str, language: Language) -> tuple[tuple[str, str], bool]:
    """The two sentences, and whether every shared referent could be made definite."""
    if not (_article(language).search(hypothesis) and _article(language).search(premise)):
        return (premise, hypothesis), True
    sides = _introduced(premise, language), _introduced(hypothesis, language)
    edits: tuple[Edits, Edits] = [], []
    complete = True
    for noun in sides[0].keys() & sides[1].keys():
        first, second = (_definite(side[noun], language) for side in sides)
        if first and second:
            edits[0].extend(first)
            edits[1].extend(second)
        else:
            complete = False
    return (rewrite(premise, edits[0]), rewrite(hypothesis, edits[1])), complete


@cache
def _article(language: Language) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(knowledge(language, 'phrases')['articles']) or '(?!)'}) ", re.I)


@lru_cache(maxsize=1024)
def _introduced(text: str, language: Language) -> dict[str, Mention]:
    """By noun. One that a sentence introduces twice has no single referent, and is left out."""
    rules, every = knowledge(language, "phrases"), words(text, language)
    mentions: dict[str, Mention | None] = {}
    for index, word in enumerate(every):
        if word.word_class is not WordClass.INDEFINITE or word.span.text.lower() not in rules["articles"]:
            continue
        if text[word.span.end : word.span.end + 1] != " " or (index and word.span.text.isupper()):
            continue  # "vitamin A", "an A-frame"
        phrase = noun_phrase(text, every, index + 1, language)
        if not phrase or any(is_listed(part, "quantities", language) for part in phrase):
            continue
        if not re.search(rules["no_referent"], text[max(word.span.start - 30, 0) : word.span.start], re.I):
            noun = phrase[-1].lemma
            mentions[noun] = None if noun in mentions else Mention(word, phrase)
    return {noun: mention for noun, mention in mentions.items() if mention}


def _definite(mention: Mention, language: Language) -> Edits | None:
    rules = knowledge(language, "phrases")
    article = rules["articles"][mention.article.span.text.lower()]
    if isinstance(article, str):
        return [(mention.article.span, article)]
    # This article hides the gender. Its adjectives show it instead, and stop doing so after a definite one.
    *adjectives, head = mention.phrase
    edits, noun = [], find_noun(head, language)
    gender = noun.gender if noun else None
    for word in adjectives:
        for shown, (strong, weak) in rules["adjective_endings"].items():
            if word.is_content and word.span.text.endswith(strong):
                edits.append((word.span, word.span.text.removesuffix(strong) + weak))
                gender = shown
    return [(mention.article.span, article[gender]), *edits] if gender in article else None
