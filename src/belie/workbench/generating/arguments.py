"""The things that an English sentence speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import hypernyms
from belie.language.words import Word, WordClass, words
from belie.workbench.augmenting.groups import numerals
from belie.workbench.phrases import DETERMINERS, is_adjective, noun_phrase

ENGLISH = Language.ENGLISH


def rules() -> dict[str, Any]:
    return knowledge(ENGLISH, "generating")


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(rules()[name].split())


@dataclass(frozen=True, slots=True)
class Argument:
    head: Word
    first: int  # the index of the phrase's first word, which is its article if it has one
    last: int

    @property
    def number(self) -> str:
        written = self.head.span.text.lower()
        return "many" if written != self.head.lemma or written in listed("plurals") else "one"

    @property
    def phrase(self) -> str:
        """Definite and bare: "the dog" for "a small brown dog"."""
        return f"{rules()['article']} {self.head.span.text.lower()}"

    @property
    def kinds(self) -> list[str]:
        """The noun itself, then ever more general ones."""
        general = hypernyms(self.head.lemma, ENGLISH)
        return [self.head.lemma, *(kind for kind in general if kind not in listed("too_general"))]


def arguments(text: str) -> list[Argument]:
    """Phrases with a known noun as head, after an article or numeral or at the start of the sentence."""
    every = words(text, ENGLISH)
    found: list[Argument] = []
    for index, word in enumerate(every):
        is_opener = word.word_class in DETERMINERS or word.span.text.lower() in numerals(ENGLISH)
        if (found and index <= found[-1].last) or not (is_opener or index == 0):
            continue
        if word.span.text in listed("relatives"):
            continue
        start = index + is_opener
        phrase = list(noun_phrase(text, every, start, ENGLISH))
        # After a plural, the verb has no ending to show that the phrase is over: "two dogs play".
        phrase = phrase[: next((at + 1 for at in range(len(phrase)) if is_plural(phrase[at])), None)]
        if phrase and _is_compound_end(every[start + len(phrase) :]):
            phrase.append(every[start + len(phrase)])
        if phrase and _is_noun(phrase[-1], every):
            found.append(Argument(phrase[-1], index, start + len(phrase) - 1))
    return found


def _is_compound_end(rest: Sequence[Word]) -> bool:
    """In "construction workers are digging", the word that looks like a verb has one after it."""
    return (
        len(rest) > 1
        and rest[0].is_content
        and is_plural(rest[0])
        and rest[1].word_class is WordClass.AUXILIARY
    )


def is_plural(word: Word) -> bool:
    written = word.span.text.lower()
    is_inflected = written != word.lemma and not written.endswith(("ing", "ed", "er", "est"))
    return written in listed("plurals") or (is_inflected and bool(hypernyms(word.lemma, ENGLISH)))


def _is_noun(word: Word, every: Sequence[Word]) -> bool:
    written = word.span.text
    return (
        written.isalpha()
        and (written.islower() or word == every[0])  # or else it is a name
        and (written.lower() == word.lemma or is_plural(word))
        and word.lemma not in listed("relational")
        and not is_adjective(word, ENGLISH)
        and (written.lower() in listed("plurals") or bool(hypernyms(word.lemma, ENGLISH)))
    )
