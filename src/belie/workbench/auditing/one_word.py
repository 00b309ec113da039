"""Pairs that are one word apart, and the label that the lexicon gives them."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple
from unicodedata import normalize

from belie.core.verdicts import Label
from belie.corpus.pairs import Directions
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import antonyms, is_a
from belie.language.negation import denies_clause, negations
from belie.language.words import Word, WordClass, words

_E, _N, _C = Label
_TOKEN = re.compile(r"\w+(?:[.,:'’]\w+)*")


class Rule(StrEnum):
    ARTICLES = "articles only"
    NEGATION = "negation"
    OPPOSITE = "opposite"
    SYNONYM = "synonym"
    GENERAL = "more general word"
    SPECIFIC = "more specific word"
    DROPPED = "modifier dropped"
    ADDED = "modifier added"
    UNRELATED = "no known relation"


_LABELS: dict[Rule, Directions] = {
    Rule.ARTICLES: (_E, _E),
    Rule.NEGATION: (_C, _C),
    Rule.OPPOSITE: (_C, _C),
    Rule.SYNONYM: (_E, _E),
    Rule.GENERAL: (_E, _N),
    Rule.SPECIFIC: (_N, _E),
    Rule.DROPPED: (_E, _N),
    Rule.ADDED: (_N, _E),
    Rule.UNRELATED: (_N, _N),
}


class Difference(NamedTuple):
    rule: Rule
    premise_word: str
    hypothesis_word: str
    directions: Directions

    def __str__(self) -> str:
        shown = " against ".join(f"“{word}”" for word in (self.premise_word, self.hypothesis_word) if word)
        return f"{self.rule}: {shown}" if shown else self.rule


def one_word_apart(premise: str, hypothesis: str, language: Language) -> Difference | None:
    """Articles do not count, nor the words that a negation brings with it, as in "there is no"."""
    premise, hypothesis = normalize("NFC", premise), normalize("NFC", hypothesis)
    if not _may_be_close(premise, hypothesis, language):
        return None
    first, second = _counted(premise, language), _counted(hypothesis, language)
    before, old, new = _differing(first, second)
    denials = [
        word for text in (premise, hypothesis) for word in negations(text, language) if word in old + new
    ]
    if len(denials) == 1 and _only_denied(old, new, denials[0], language):
        said = denials[0].span.text
        sides = (said, "") if denials[0] in old else ("", said)
        return Difference(Rule.NEGATION, *sides, _LABELS[Rule.NEGATION])
    if len(old) > 1 or len(new) > 1:
        return None
    rule = Rule.UNRELATED if denials else _relation(old, new, language)
    if _is_downward(before, language):
        # "No dog" says less than "no animal", and "no man sits" goes with "no man stands".
        rule = Rule.UNRELATED if rule is Rule.OPPOSITE else rule
        directions = _LABELS[rule][1], _LABELS[rule][0]
    else:
        directions = _LABELS[rule]
    return Difference(rule, old[0].span.text if old else "", new[0].span.text if new else "", directions)


def _may_be_close(premise: str, hypothesis: str, language: Language) -> bool:
    """Spares most pairs their lemmas. At most, "plays" stands against "not" and "play"."""
    ignored = _listed(language, "articles"), _listed(language, "with_negation")
    one, other = set(_TOKEN.findall(premise.lower())), set(_TOKEN.findall(hypothesis.lower()))
    fewer, more = sorted((len(one.difference(other, *ignored)), len(other.difference(one, *ignored))))
    return fewer <= 1 and more <= 2


def _counted(text: str, language: Language) -> list[Word]:
    return [word for word in words(text, language) if _written(word) not in _listed(language, "articles")]


def _differing(first: list[Word], second: list[Word]) -> tuple[list[Word], list[Word], list[Word]]:
    """Their common opening, and what is left of each without it and without their common end."""
    start = _shared_opening(first, second)
    end = _shared_opening(first[start:][::-1], second[start:][::-1])
    return first[:start], first[start : len(first) - end], second[start : len(second) - end]


def _shared_opening(first: list[Word], second: list[Word]) -> int:
    return sum(takewhile(bool, map(eq, map(_written, first), map(_written, second), strict=False)))


def _only_denied(old: list[Word], new: list[Word], denial: Word, language: Language) -> bool:
    def said(side: list[Word]) -> list[str]:
        ignored = _listed(language, "with_negation")
        return [
            word.stem
            for word in side
            if word.word_class is not WordClass.NEGATION and not {_written(word), word.lemma} & ignored
        ]

    if said(old) == said(new):
        return True
    # "Nobody" denies whoever stands in its place.
    return len(old) == len(new) == 1 and _written(denial) in _listed(language, "nobody")


def _relation(old: list[Word], new: list[Word], language: Language) -> Rule:
    if not (old or new):
        return Rule.ARTICLES
    if not (old and new):
        (word,) = old or new
        if not word.is_content or word.lemma in _listed(language, "not_restricting"):
            return Rule.UNRELATED
        return Rule.DROPPED if old else Rule.ADDED
    if _opposes(old[0], new[0], language) or _opposes(new[0], old[0], language):
        return Rule.OPPOSITE
    one, other = old[0].lemma, new[0].lemma
    if one == other:  # another number or tense
        return Rule.UNRELATED
    wider, narrower = is_a(one, other, language), is_a(other, one, language)
    if wider and narrower:
        return Rule.SYNONYM
    return Rule.GENERAL if wider else Rule.SPECIFIC if narrower else Rule.UNRELATED


def _opposes(word: Word, other: Word, language: Language) -> bool:
    """By stem too, since a form such as "opening" is its own lemma."""
    opposites = " ".join({*antonyms(word.lemma, language), *antonyms(word.stem, language)})
    return word.stem != other.stem and any(found.stem == other.stem for found in words(opposites, language))


def _is_downward(before: Sequence[Word], language: Language) -> bool:
    """Whether the next word stands under a negation, or in the phrase that "every" opens."""
    in_phrase = True
    for word in reversed(before):
        if denies_clause(word, language) or (in_phrase and word.word_class is WordClass.UNIVERSAL):
            return True
        in_phrase = in_phrase and word.is_content and word.lemma == _written(word)
    return False


def _written(word: Word) -> str:
    return word.span.text.lower()


@cache
def _listed(language: Language, name: str) -> frozenset[str]:
    return frozenset(knowledge(language, "audit")[name].split())
