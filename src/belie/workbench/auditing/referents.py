"""Whether two sentences are close enough to be taken as about the same people and the same event."""

from belie.inference.frames import closeness, frame, unmatched
from belie.language.knowledge import Language
from belie.language.lexicon import is_a
from belie.language.words import words
from belie.workbench.auditing.one_word import one_word_apart

_CLOSE = 0.5


def distance(premise: str, hypothesis: str, language: Language) -> str | None:
    """What keeps them apart, or None if they are close."""
    if one_word_apart(premise, hypothesis, language):
        return None
    first, second = frame(premise, language), frame(hypothesis, language)
    if closeness(first, second) < _CLOSE:
        return "the sentences share too little to be about one event"
    if first.negated != second.negated:
        added = uncovered_words(premise, hypothesis, language)
        denied, stated = added if second.negated else added[::-1]
        # Someone who is not reading in the garden may well be reading.
        if len(denied) > len(stated):
            return f"the denial depends on “{denied[-1]}”, which the other sentence leaves open"
    return None


def uncovered_words(premise: str, hypothesis: str, language: Language) -> list[list[str]]:
    """The hypothesis's words that the premise neither has nor names more narrowly, and then the reverse."""
    sides = [[word for word in words(text, language) if word.is_content] for text in (premise, hypothesis)]
    return [
        [
            word.span.text
            for word in unmatched(new, given)
            if not any(is_a(known.lemma, word.lemma, language) for known in given)
        ]
        for given, new in (sides, sides[::-1])
    ]
