"""Signs of a bad translation that show in one text and its original, with no model."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from belie.language.knowledge import Language, knowledge
from belie.language.negation import is_negated, negations
from belie.language.sentences import split_sentences
from belie.quantities.parsing import parse_quantities

_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")
_REPEAT = re.compile(r"(\w.{1,80}?)(?:\W*\1){2}")  # one stretch three times running
_SHORTEST, _LONGEST = 0.55, 2.2  # of a translation, as a share of its original's length
_SLACK = 12  # characters, since a short sentence varies more
_SHORTEST_COPY = 4  # words


class Fault(StrEnum):
    NUMBER = "number"
    NEGATION = "negation"
    DROPPED = "dropped"
    LOOP = "loop"
    UNTRANSLATED = "untranslated"
    TWO_SENSES = "two senses"
    LABEL_FLIP = "label flip"


class Flag(NamedTuple):
    fault: Fault
    reason: str


def text_flags(original: str, translation: str, language: Language) -> list[Flag]:
    """``original`` is English, and ``translation`` is in ``language``."""
    return [
        *_changed_numbers(original, translation, language),
        *_changed_negation(original, translation, language),
        *_dropped(original, translation, language),
        *_loop(original, translation),
        *_untranslated(original, translation),
    ]


def _changed_numbers(original: str, translation: str, language: Language) -> Iterator[Flag]:
    sides = (original, Language.ENGLISH), (translation, language)
    for side, other, change in ((*sides, "is lost"), (*sides[::-1], "is new")):
        for written, values in _numbers(*side):
            # One is also an article or a pronoun, and so comes and goes.
            if (values != {1} or _DIGITS.search(written)) and not _holds(written, values, *other):
                yield Flag(Fault.NUMBER, f"“{written}” {change}")
                return


def _numbers(text: str, language: Language) -> list[tuple[str, set[object]]]:
    found = parse_quantities(text, language)
    return [
        *((a.span.text, {a.value, a.upper or a.value}) for a in found.amounts),
        *((ordinal.span.text, {ordinal.value}) for ordinal in found.ordinals),
        *((p.span.text, {p.limits}) for p in found.periods if _DIGITS.search(p.span.text)),
        *((clock.span.text, {("minutes", clock.minutes % 720)}) for clock in found.clocks),
        *((name.code, {name.code}) for name in found.identifiers),
    ]


def _holds(written: str, values: set[object], text: str, language: Language) -> bool:
    numbers = _numbers(text, language)
    stated = {value for _, others in numbers for value in others}
    implied = knowledge(language, "translating")["implied_numbers"]
    hinted = {int(number) for number, cue in implied.items() if re.search(cue, text, re.I | re.X)}
    if values <= stated | hinted:
        return True
    # The same digits may be read as an amount in one language and as a name or year in the other.
    digits = _DIGITS.findall(written)
    is_amount = all(isinstance(value, Fraction) for value in values)
    read_otherwise = any(
        _DIGITS.findall(other) == digits
        and is_amount == all(isinstance(value, Fraction) for value in others)
        and len(digits) == 1
        for other, others in numbers
    )
    return bool(digits) and set(digits) <= set(_DIGITS.findall(text)) and not read_otherwise


def _changed_negation(original: str, translation: str, language: Language) -> Iterator[Flag]:
    sides = (original, Language.ENGLISH), (translation, language)
    for side, other, change in ((*sides, "is lost"), (*sides[::-1], "is new")):
        if is_negated(*side) and not _may_deny(*other):
            yield Flag(Fault.NEGATION, f"“{negations(*side)[0].span.text}” {change}")


def _may_deny(text: str, language: Language) -> bool:
    cues = knowledge(language, "translating")["implied_negation"]
    listed = knowledge(language, "negation")["words"].split()  # in a set phrase too
    return bool(
        negations(text, language)
        or re.search(cues, text, re.I | re.X)
        or set(listed) & set(_WORD.findall(text.lower()))
    )


def _dropped(original: str, translation: str, language: Language) -> Iterator[Flag]:
    before, after = len(" ".join(original.split())), len(translation)
    sentences = len(split_sentences(original, Language.ENGLISH))
    kept = len(split_sentences(translation, language))
    if kept < sentences and after < before:  # or else two were joined
        yield Flag(Fault.DROPPED, f"{kept} of {sentences} sentences are left")
    elif after < _SHORTEST * before and before - after > _SLACK:
        yield Flag(Fault.DROPPED, f"{after} characters stand for {before}")


def _loop(original: str, translation: str) -> Iterator[Flag]:
    repeats = (found[1] for found in _REPEAT.finditer(translation.lower()) if not _DIGITS.search(found[1]))
    if (repeat := next(repeats, None)) and _most_repeats(original) < 3 and not _REPEAT.search(original):
        yield Flag(Fault.LOOP, f"“{repeat.strip()}” is repeated")
    elif _most_repeats(translation, 3) > _most_repeats(original, 1) + 1:
        yield Flag(Fault.LOOP, "a phrase is repeated")
    elif len(translation) > _LONGEST * len(original) + _SLACK:
        yield Flag(Fault.LOOP, f"{len(translation)} characters stand for {len(original)}")


def _most_repeats(text: str, length: int = 2) -> int:
    return max(Counter(_runs(text.lower(), length)).values(), default=0)


def _runs(text: str, length: int) -> list[tuple[str, ...]]:
    found = _WORD.findall(text)
    return [tuple(found[start : start + length]) for start in range(len(found) - length + 1)]


def _untranslated(original: str, translation: str) -> Iterator[Flag]:
    shared = set(_runs(translation, _SHORTEST_COPY))
    # Names are rightly copied, and have capitals.
    copies = (run for run in _runs(original, _SHORTEST_COPY) if run in shared)
    if copy := next((run for run in copies if sum(map(str.islower, run)) >= len(run) - 1), None):
        yield Flag(Fault.UNTRANSLATED, f"“{' '.join(copy)}” is still English")
    elif "<unk>" in translation and "<unk>" not in original:
        yield Flag(Fault.UNTRANSLATED, "the model lacks a character")
