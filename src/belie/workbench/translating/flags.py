"""Signs of a bad translation that show in one text and its original, with no model."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from belie.language.knowledge import Language, knowledge
from belie.language.negation import is_negated, negations
from belie.language.sentences import split_sentences
from belie.language.words import words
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
    UNRELATED = "unrelated"
    TWO_SENSES = "two senses"
    LABEL_FLIP = "label flip"


class Flag(NamedTuple):
    fault: Fault
    reason: str


class _Number(NamedTuple):
    kind: str
    written: str
    values: set[object]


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
        for number in _numbers(*side):
            # One is also an article or a pronoun, and so comes and goes.
            if number.values != {1} and not _holds(number, *other):
                yield Flag(Fault.NUMBER, f"“{number.written}” {change}")
                return


def _numbers(text: str, language: Language) -> list[_Number]:
    """Words such as "half" and "spring" are left out, since they are often no numbers."""
    found = parse_quantities(text, language)
    return [
        *(_Number("amount", a.span.text, {a.value, a.upper or a.value}) for a in found.amounts if a.step),
        *(_Number("ordinal", ordinal.span.text, {ordinal.value}) for ordinal in found.ordinals),
        *(_Number("date", p.span.text, {p.limits}) for p in found.periods if _DIGITS.search(p.span.text)),
        *(_Number("time", clock.span.text, {divmod(clock.minutes % 720, 60)}) for clock in found.clocks),
        *(
            _Number("name", n.code, {int(n.code) if n.code.isdecimal() else n.code})
            for n in found.identifiers
        ),
    ]


def _holds(number: _Number, text: str, language: Language) -> bool:
    others = _numbers(text, language)
    implied = knowledge(language, "translating")["implied_numbers"]
    hinted = {int(value) for value, cue in implied.items() if re.search(cue, text, re.I | re.X)}
    if number.values <= {value for other in others for value in other.values} | hinted:
        return True
    # The same digits may be read as an amount in one language and as a name or year in the other.
    digits = set(_DIGITS.findall(number.written))
    means_otherwise = any(o.kind == number.kind and set(_DIGITS.findall(o.written)) == digits for o in others)
    return bool(digits) and digits <= set(_DIGITS.findall(text)) and not means_otherwise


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
    stretches = (found[1] for found in _REPEAT.finditer(translation.lower()))
    repeats = (stretch for stretch in stretches if len(stretch) > 2 and not _DIGITS.search(stretch))
    if (
        (repeat := next(repeats, None))
        and _most_repeats(original) < 3
        and not _REPEAT.search(original.lower())
    ):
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
    copies = (run for run in _runs(original, _SHORTEST_COPY) if run in shared)
    if copy := next(filter(_is_english, copies), None):
        yield Flag(Fault.UNTRANSLATED, f"“{' '.join(copy)}” is still English")
    elif "<unk>" in translation and "<unk>" not in original:
        yield Flag(Fault.UNTRANSLATED, "the model lacks a character")


def _is_english(run: tuple[str, ...]) -> bool:
    """Names and foreign phrases are rightly copied: they have capitals, or no English function word."""
    function_words = (word for word in words(" ".join(run), Language.ENGLISH) if not word.is_content)
    return sum(map(str.islower, run)) >= len(run) - 1 and any(w.span.text.isalpha() for w in function_words)
