"""Signs that a sentence is ungrammatical or makes no sense. They are few and sure: repair acts on them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from belie.inference.frames import frame
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import hypernyms, is_a
from belie.language.words import Word, WordClass, words
from belie.workbench.auditing.results import Cause


def flaws(premise: str, hypothesis: str, language: Language) -> dict[Cause, str]:
    """The first sign of each kind in either sentence."""
    found: dict[Cause, str] = {}
    for text in (premise, hypothesis):
        for sign in _grammar_faults(text, language):
            found.setdefault(Cause.UNGRAMMATICAL, sign)
        for sign in _nonsense(text, language):
            found.setdefault(Cause.NONSENSICAL, sign)
    return found


def _grammar_faults(text: str, language: Language) -> Iterator[str]:
    known = knowledge(language, "audit")
    for name, pattern in known["ungrammatical"].items():
        if match := re.search(pattern, " ".join(text.split())):
            yield f"“{match[0].strip()}” ({name.replace('_', ' ')})"
    for first, second in pairwise(words(text, language)):
        written = text[first.span.start : second.span.end]
        is_double = written.lower().split() == [first.span.text.lower()] * 2 and second.span.text.islower()
        if is_double and first.span.text.lower() not in known["doubled"].split():
            yield f"“{written}” (a doubled word)"


def _nonsense(text: str, language: Language) -> Iterator[str]:
    """A thing does what only a living being can."""
    known, parts, every = knowledge(language, "audit"), frame(text, language), words(text, language)
    if (
        not (parts.subject and parts.predicate)
        or parts.predicate[0].lemma not in known["of_the_living"].split()
    ):
        return
    verb = parts.predicate[0]
    if re.search(known["passive"], text, re.I) or every.index(verb) < every.index(parts.subject[-1]):
        return
    # A living being anywhere before the verb may be its true subject: "a boat with a man eating".
    others = (word for word in every if word in every[: every.index(verb)] or known["free_word_order"])
    is_thing = _is_thing(parts.subject[-1], language) and parts.subject[-1] not in parts.scope  # "the Jets"
    if is_thing and not any(_may_live(word, language) for word in others):
        yield f"“{parts.subject[-1].span.text}” is a thing, and “{verb.span.text}” needs a living being"


def _is_thing(word: Word, language: Language) -> bool:
    return not set(hypernyms(word.lemma, language)).isdisjoint(knowledge(language, "audit")["things"].split())


def _may_live(word: Word, language: Language) -> bool:
    kinds = knowledge(language, "audit")["living"].split()
    return word.word_class is WordClass.PRONOUN or any(is_a(word.lemma, kind, language) for kind in kinds)
