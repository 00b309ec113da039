"""Signs that a sentence is ungrammatical or makes no sense. They are few and sure: repair acts on them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from belie.inference.frames import frame
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import is_a
from belie.language.words import Word, WordClass, content_stems, words
from belie.workbench.auditing.results import Cause

_BEFORE_VERB = (WordClass.AUXILIARY, WordClass.NEGATION)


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
            yield f"“{match[match.lastgroup or 0].strip()}” ({name.replace('_', ' ')})"
    for first, second in pairwise(words(text, language)):
        written = text[first.span.start : second.span.end]
        is_double = written.lower().split() == [first.span.text.lower()] * 2 and second.span.text.islower()
        if is_double and first.span.text.lower() not in known["doubled"].split():
            yield f"“{written}” (a doubled word)"


def _nonsense(text: str, language: Language) -> Iterator[str]:
    """A thing does what only a living being can, or a person is treated as food."""
    known, parts, every = knowledge(language, "audit"), frame(text, language), words(text, language)
    if not (parts.subject and parts.predicate):
        return
    subject, verb = parts.subject[-1], parts.predicate[0]
    start, end = every.index(subject), every.index(verb)
    is_direct = start < end and all(word.word_class in _BEFORE_VERB for word in every[start + 1 : end])
    if not is_direct or subject in parts.scope:  # a name such as "the Jets" can be anything
        return
    if re.search(known["passive"], text, re.I):
        if verb.stem in content_stems(known["of_food"], language) and _is(subject, "people", language):
            yield f"“{subject.span.text}” is a person, and is “{verb.span.text}” like food"
    elif verb.stem in content_stems(known["of_the_living"], language) and _is(subject, "things", language):
        # Where the object can come first, the true subject may follow.
        others = every if known["free_word_order"] else every[:end]
        if not any(word.word_class is WordClass.PRONOUN or _is(word, "living", language) for word in others):
            yield f"“{subject.span.text}” is a thing, and “{verb.span.text}” needs a living being"


def _is(word: Word, kinds: str, language: Language) -> bool:
    return any(is_a(word.lemma, kind, language) for kind in knowledge(language, "audit")[kinds].split())
