"""What a sentence is about, read off its word classes and word order, with no parser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import is_a
from belie.language.modality import Modality, modality
from belie.language.negation import denies_clause, negations
from belie.language.words import Word, WordClass, words
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Identifier, Period

_FEWEST_WORDS = 3  # with fewer, two sentences share no word by chance
_ENDS_PHRASE = (WordClass.PREPOSITION, WordClass.AUXILIARY, WordClass.JOINER)


@dataclass(frozen=True, slots=True)
class Frame:
    content: tuple[Word, ...]
    subject: tuple[Word, ...]  # who or what
    predicate: tuple[Word, ...]
    negations: tuple[Word, ...]
    negated: bool  # the clause itself, not just a word in it
    modality: Modality
    time: tuple[Period, ...]
    place: tuple[Word, ...]
    scope: tuple[Word, ...]  # names
    identifiers: tuple[Identifier, ...]
    indefinite: bool  # "a man": the subject is somebody new
    passive: bool  # so the subject need not be who acts
    atomic: bool  # one predicate with its arguments


class Sentence(NamedTuple):
    text: str
    language: Language

    @property
    def frame(self) -> Frame:
        return frame(self.text, self.language)

    @property
    def words(self) -> tuple[Word, ...]:
        return words(self.text, self.language)

    @property
    def rank(self) -> tuple[int, str]:
        """Orders two sentences the same way, whichever of them is the premise."""
        return len(self.text), self.text


Pair = tuple[Sentence, Sentence]


@lru_cache(maxsize=8192)
def frame(text: str, language: Language) -> Frame:
    every, known = words(text, language), knowledge(language, "frames")
    predicate = _verbs(every, language)
    verbs, quantities = frozenset(predicate), parse_quantities(text, language)
    denials = negations(text, language)
    opening = every[0] if every else None
    return Frame(
        content=tuple(word for word in every if word.is_content),
        subject=_subject(every, verbs),
        predicate=predicate,
        negations=denials,
        negated=any(denies_clause(word, language) for word in denials),
        modality=modality(text, language),
        time=quantities.periods,
        place=tuple(
            word
            for index, preposition in enumerate(every)
            if preposition.span.text.lower() in known["place_prepositions"].split()
            for word in _phrase(every[index + 1 :], verbs)
        ),
        scope=tuple(
            word for word in every[1:] if word.is_content and re.match(known["name"], word.span.text)
        ),
        identifiers=quantities.identifiers,
        indefinite=opening is not None
        and (
            opening.word_class is WordClass.INDEFINITE
            or opening.span.text.lower() in known["existential"].split()
        ),
        passive=re.search(known["passive"], text) is not None,
        atomic=_is_atomic(every, verbs),
    )


def closeness(first: Frame, second: Frame) -> float:
    """From 0 to 1: how much of their subjects, and of all they mention, two frames of one language share."""
    mentions = (share(first.content, second.content) + share(second.content, first.content)) / 2
    subjects = (share(first.subject, second.content) + share(second.subject, first.content)) / 2
    return (2 * mentions + subjects) / 3


def is_unrelated(first: Sentence, second: Sentence) -> bool:
    """Other actors doing other things. At most the second's subject occurs in the first, as a bystander."""
    one, other = first.frame, second.frame
    if first.language is not second.language or min(len(one.content), len(other.content)) < _FEWEST_WORDS:
        return False
    if share(one.subject, other.subject) or share(
        [w for w in other.content if w not in other.subject], one.content
    ):
        return False
    refers_back = second.words[0].word_class in (WordClass.DEFINITE, WordClass.PRONOUN)
    return not (refers_back and share(other.subject, one.content)) and not any(
        is_a(given.lemma, new.lemma, first.language) or is_a(new.lemma, given.lemma, first.language)
        for given in one.subject
        for new in other.subject
    )


def times_differ(first: Frame, second: Frame) -> bool:
    return bool(first.time and second.time) and not any(
        one.overlaps(other) for one in first.time for other in second.time
    )


def identifiers_differ(first: Frame, second: Frame) -> bool:
    one, other = ({identifier.code for identifier in side.identifiers} for side in (first, second))
    return bool(one - other and other - one)


def unmatched(these: Iterable[Word], others: Sequence[Word]) -> list[Word]:
    stems = {word.stem for word in others}
    return [
        word for word in these if word.stem not in stems and not any(akin(word.stem, stem) for stem in stems)
    ]


def share(these: Sequence[Word], others: Sequence[Word]) -> float:
    """The share of these words that the others repeat."""
    return 1 - len(unmatched(these, others)) / len(these) if these else 0.0


def akin(first: str, second: str) -> bool:
    """Stems that differ only in an ending that the stemmer left, or a compound and its part."""
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if len(short) < 4:
        return short == long
    if short[:4] == long[:4]:
        return long.startswith(short[: max(len(short) - 1, 5)])
    return len(short) >= 5 and short in long


def _verbs(every: Sequence[Word], language: Language) -> tuple[Word, ...]:
    known = knowledge(language, "frames")

    def matching(pattern: str) -> tuple[Word, ...]:
        # A participle after an article describes a noun.
        return tuple(
            word
            for before, word in zip((None, *every), every, strict=False)
            if word.is_content
            and (before is None or before.word_class not in (WordClass.DEFINITE, WordClass.INDEFINITE))
            and re.match(pattern, f"{word.span.text} {word.lemma}")
        )

    if verbs := matching(known["verb"]):
        return verbs
    if any(word.word_class is WordClass.AUXILIARY for word in every):
        return ()
    return tuple(word for word in matching(known["doubtful_verb"]) if word is not every[0])[:1]


def _subject(every: Sequence[Word], verbs: frozenset[Word]) -> tuple[Word, ...]:
    """The first phrase that no preposition governs."""
    governed = False
    for index, word in enumerate(every):
        if word.word_class is WordClass.PREPOSITION:
            governed = True
        elif word in verbs or word.word_class is WordClass.AUXILIARY:
            governed = False
        elif word.is_content and not governed:
            return _phrase(every[index:], verbs)
        elif word.word_class is WordClass.NUMBER:
            governed = False
    return ()


def _phrase(rest: Sequence[Word], verbs: frozenset[Word]) -> tuple[Word, ...]:
    found: list[Word] = []
    for word in rest:
        if word in verbs or word.word_class in _ENDS_PHRASE or (found and not word.is_content):
            break
        if word.is_content:
            found.append(word)
    return tuple(found)


def _is_atomic(every: Sequence[Word], verbs: frozenset[Word]) -> bool:
    """A joiner with a verb on each side of it makes two predicates."""
    places = [
        index for index, word in enumerate(every) if word in verbs or word.word_class is WordClass.AUXILIARY
    ]
    between = every[places[0] : places[-1]] if places else ()
    return not any(word.word_class is WordClass.JOINER for word in between)
