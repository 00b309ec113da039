"""The participants that a sentence counts, and rewriting them with another number or noun."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import is_a
from belie.language.words import Word, WordClass, words
from belie.workbench.nouns import Noun, band, find_noun
from belie.workbench.phrases import is_adjective, is_listed, looks_like_verb, rewrite

_MOST_ADJECTIVES = 3


@dataclass(frozen=True, slots=True)
class Group:
    """ "two young boys" """

    text: str
    numeral: Word
    adjectives: Sequence[Word]
    head: Word
    count: int
    noun: Noun

    @property
    def other_counts(self) -> list[int]:
        """The numbers that can stand in this place with no other word changing."""
        language = self.noun.language
        if self.numeral.span.text.lower() in knowledge(language, "counting")["declined"]:
            return []
        top = len(knowledge(language, "counting")["numerals"])
        return [count for count in range(2, top + 1) if band(count, language) == band(self.count, language)]

    @property
    def opens_text(self) -> bool:
        return words(self.text, self.noun.language)[0] == self.numeral

    def rewritten(self, count: int, noun: Noun | None = None) -> str:
        """With a noun, ask `takes` first."""
        noun = noun or self.noun
        edits = [(self.numeral.span, str(count) if self.numeral.span.text.isdigit() else noun.numeral(count))]
        if noun != self.noun:
            # "Little girls" are not "little people", so a more general noun stands alone.
            first = self.adjectives[0] if self.adjectives and noun in self.noun.kinds else self.head
            edits.append((Span.of(self.text, first.span.start, self.head.span.end), noun.form(count)))
            edits += self._agreeing(noun) or ()
        return rewrite(self.text, edits)

    def takes(self, noun: Noun) -> bool:
        """Whether the noun can stand in this place. Only the subject's case is known."""
        return (
            bool(self.other_counts)
            and self.opens_text
            and self.head.span.text.lower() == self.noun.form(self.count).lower()
            and self._agreeing(noun) is not None
        )

    def _agreeing(self, noun: Noun) -> list[tuple[Span, str]] | None:
        language = noun.language
        rules = knowledge(language, "counting").get("agreement")
        if not rules or band(self.count, language) == "many":
            return []
        endings = rules["endings"][noun.gender]
        if endings == rules["endings"][self.noun.gender]:
            return []
        every = words(self.text, language)
        later = every[every.index(self.head) :]
        if any(
            before.word_class is not WordClass.PREPOSITION
            and re.match(rules["shown_by"][self.noun.gender], f"{word.span.text} {word.lemma}")
            for before, word in pairwise(later)
        ):
            return None
        edits = []
        for word in () if noun in self.noun.kinds else self.adjectives:
            if re.search(rules["invariable"], word.span.text):
                continue
            if not (ending := next((end for end in endings if word.lemma.endswith(end)), None)):
                return None
            edits.append((word.span, word.lemma.removesuffix(ending) + endings[ending]))
        return edits


@cache
def numerals(language: Language) -> dict[str, int]:
    """Each way to write a count from two on."""
    rules = knowledge(language, "counting")
    return dict(rules["declined"]) | {
        form: count
        for count, spelled in enumerate(rules["numerals"][1:], 2)
        for form in (str(count), *([spelled] if isinstance(spelled, str) else spelled.values()))
    }


def counted_groups(text: str, language: Language) -> list[Group]:
    every, groups = words(text, language), []
    for index, numeral in enumerate(every):
        if not (count := numerals(language).get(numeral.span.text.lower())):
            continue
        for end in range(index + 1, min(index + 2 + _MOST_ADJECTIVES, len(every))):
            word = every[end]
            if not word.is_content or text[every[end - 1].span.end : word.span.start] != " ":
                break
            if (noun := find_noun(word, language)) and is_head(text, word, language):
                is_singular = word.span.text.lower() == noun.singular.lower() != noun.few.lower()
                if not is_singular:
                    groups.append(Group(text, numeral, every[index + 1 : end], word, count, noun))
                break
            if _may_be_counted(word, language):
                break
    return groups


def participants(text: str, language: Language) -> list[Word]:
    """Every word that may name somebody or some animal."""
    open_ended = listed(language, "uncounted")
    return [
        word
        for word in words(text, language)
        if word.span.text.lower() in open_ended
        or word.lemma in open_ended
        or (word.is_content and find_noun(word, language))
        or (word.is_content and not is_adjective(word, language) and _is_living(word.lemma, language))
    ]


def is_head(text: str, word: Word, language: Language) -> bool:
    """False in "a baby stroller" and "a man's hat"."""
    if re.search(r"['’]", word.span.text) or text[word.span.end : word.span.end + 1] in ("-", "'", "’"):
        return False
    noun, every = find_noun(word, language), words(text, language)
    if not knowledge(language, "counting")["nouns_modify"] or (noun and word.span.text.lower() == noun.few):
        return True
    after = next(iter(every[every.index(word) + 1 :]), None)
    if after is None or not after.is_content or text[word.span.end : after.span.start] != " ":
        return True
    return looks_like_verb(after, language) or is_listed(after, "adverbs", language)


@cache
def listed(language: Language, name: str) -> frozenset[str]:
    return frozenset(knowledge(language, "counting")[name].split())


def _may_be_counted(word: Word, language: Language) -> bool:
    """Whether the numeral may count this word, as in "two years later men left"."""
    return bool(re.search(knowledge(language, "counting")["countable"], word.span.text))


@cache
def _is_living(lemma: str, language: Language) -> bool:
    return any(is_a(lemma, kind, language) for kind in knowledge(language, "counting")["living"])
