"""Finding every quantity in a text."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from belie.core.records import Span
from belie.language.knowledge import Language
from belie.quantities.amount_grammar import read_amount, read_unit
from belie.quantities.amounts import Amount
from belie.quantities.clock_grammar import read_clock
from belie.quantities.cursor import DASHES, Text
from belie.quantities.numerals import read_integer, read_numeral, read_ordinal
from belie.quantities.period_grammar import read_period
from belie.quantities.periods import Clock, Identifier, Ordinal, Period, Weekday
from belie.quantities.units import MONEY

Quantity = Amount | Period | Clock | Weekday | Ordinal | Identifier
_CODE = re.compile(r"\w+(?:[-/.]\w+)*")
_VULGAR = frozenset("½¼¾⅓⅔")


@dataclass(frozen=True, slots=True)
class Quantities:
    """Each kind in the order of the text. No two spans overlap."""

    amounts: tuple[Amount, ...] = ()
    periods: tuple[Period, ...] = ()
    clocks: tuple[Clock, ...] = ()
    weekdays: tuple[Weekday, ...] = ()
    ordinals: tuple[Ordinal, ...] = ()
    identifiers: tuple[Identifier, ...] = ()

    @property
    def spans(self) -> list[Span]:
        kinds = self.amounts, self.periods, self.clocks, self.weekdays, self.ordinals, self.identifiers
        return sorted(quantity.span for kind in kinds for quantity in kind)


@lru_cache(maxsize=1 << 13)
def parse_quantities(text: str, language: Language) -> Quantities:
    source = Text(text, language)
    openers = source.vocabulary.openers
    found: list[Quantity] = []
    floor = 0  # the tokens before this one are taken
    for index, token in enumerate(source.tokens):
        if index < floor or not (token.digits or token.text in openers or token.text in _VULGAR):
            continue
        if not token.digits and _is_mere_article(source, index):
            continue
        if (idiom := source.skip("idioms", index)) > index:
            floor = idiom
        elif _is_pronoun(source, index):
            continue
        elif read := _read(source, index, floor):
            found.append(read[0])
            floor = read[1]
    if not found:
        return Quantities()
    return Quantities(
        tuple(item for item in found if isinstance(item, Amount)),
        tuple(item for item in found if isinstance(item, Period)),
        tuple(item for item in found if isinstance(item, Clock)),
        tuple(item for item in found if isinstance(item, Weekday)),
        tuple(item for item in found if isinstance(item, Ordinal)),
        tuple(item for item in found if isinstance(item, Identifier)),
    )


def _read(text: Text, index: int, floor: int) -> tuple[Quantity, int] | None:
    if identifier := _labelled(text, index, floor):
        return identifier
    if period := read_period(text, index):
        return _anchored(text, index, period[0]), period[1]
    if clock := read_clock(text, index):
        return _anchored(text, index, clock[0]), clock[1]
    if weekday := text.vocabulary.weekdays.at(text.tokens, index):
        return Weekday(text.span(index, weekday[1]), weekday[0]), weekday[1]
    if ordinal := read_ordinal(text, index):
        starts_sentence = text[ordinal[1] - 1].text == "." and text.has("function_words", ordinal[1])
        if not starts_sentence or text.written(ordinal[1]).islower():
            return Ordinal(text.span(index, ordinal[1]), ordinal[0]), ordinal[1]
    amount = read_amount(text, index, floor)
    if text[index].digits and (amount is None or _is_code(text, index, amount[1], amount[2])):
        return _code(text, index, floor)
    return None if amount is None else (amount[0], amount[2])


def _is_mere_article(text: Text, index: int) -> bool:
    """Most words that could open a quantity are these, so they are turned away first."""
    known, following = text.vocabulary, text[index + 1]
    if text[index].text not in known.words["articles"] or text[index].text in known.cardinals:
        return False
    measures = following.glued or following.text in known.after_article
    return not measures and known.hedges.before(text.tokens, index) is None


def _is_pronoun(text: Text, index: int) -> bool:
    """ "No one", "the one who", "it bought One Medical"."""
    is_one = text.vocabulary.cardinals.at(text.tokens, index) == (1, index + 1)
    opens_name = text.written(index - 1).islower() and text.written(index).istitle()
    return is_one and (opens_name or text.follows("pronoun_cues", index)) and not read_unit(text, index + 1)


def _anchored[Timed: (Period, Clock)](text: Text, index: int, time: Timed) -> Timed:
    while index and (filler := text.vocabulary.words["date_fillers"].before(text.tokens, index)):
        index = filler[1]
    anchor = text.vocabulary.anchors.before(text.tokens, index)
    return replace(time, anchor=anchor[0]) if anchor else time


def _labelled(text: Text, index: int, floor: int) -> tuple[Identifier, int] | None:
    """A number after a word that labels it: "room 12", "no. 4471", "floor two"."""
    words = text.vocabulary.words
    mark = words["number_signs"].before(text.tokens, index)
    label = words["labels"].before(text.tokens, mark[1] if mark else index)
    opener = label or mark
    if opener is None or opener[1] < floor:
        return None
    if not mark or (not label and text[index - 1].text.isalpha()):  # "the staff number 3.6 million"
        numeral = read_numeral(text, index)
        if numeral is None or numeral.scale > 1 or read_unit(text, numeral.end) or read_period(text, index):
            return None
        grouped = numeral.step == 1 and text[index].digits and not text[index].text.isdecimal()
        counts = text.is_noun(numeral.end) and not text.written(opener[1]).isupper()
        named = not text.vocabulary.capitalises_nouns and text.written(opener[1]).istitle()
        if grouped or (counts and not named and not mark):
            return None
    name = text[label[1]].text if label else ""
    if text[index].digits:
        code, end = _code(text, index, index)
        return Identifier(text.span(opener[1], end), name, code.code), end
    number = read_integer(text, index)
    return (Identifier(text.span(opener[1], number[1]), name, str(number[0])), number[1]) if number else None


def _is_code(text: Text, index: int, first: int, end: int) -> bool:
    """Digits tied to letters or to more digits, padded with zeros, or closing a name: "Boeing 737"."""
    before, after, word = text[first - 1], text[end], text[index].text
    if text[first].glued and first == index and before.text.isalpha():
        return True
    if (
        text[first].glued
        and before.text in DASHES
        and text[first - 1].glued
        and text[first - 2].text.isalpha()
    ):
        unit = text.vocabulary.units.before(text.tokens, first - 1)
        return unit is None or unit[0].dimension != MONEY
    if first == index and end == index + 2 and text[index + 1].glued and text.written(index + 1) == "M":
        return not text.is_noun(end)  # no metre is written so, and no million is counted: a firm such as 3M
    if end > index + 1 or first < index:
        return False
    if after.glued and after.text.isalpha():
        return not after.hyphen or len(after.text) <= 2
    if after.glued and (after.text == "/" or after.text in DASHES) and text[end + 1].digits:
        return text[end + 1].glued
    if not word.isdecimal():
        return False
    names = index > 1 and text.written(index - 1)[:1].isupper() and not text.vocabulary.capitalises_nouns
    closes_name = names and text[index - 2].text.isalnum() and not text.may_be_counted(end)
    return (word[0] == "0" and len(word) > 1) or (closes_name and not text.has("of", end))


def _code(text: Text, index: int, floor: int) -> tuple[Identifier, int]:
    first = index
    while (
        first > floor
        and text[first].glued
        and (text[first - 1].text.isalnum() or text[first - 1].text == "-")
    ):
        first -= 1
    first += not text[first].text[:1].isalnum()
    found = _CODE.match(text.text, text[first].start)
    end = index + 1
    while found and text[end].text and text[end].start < found.end():
        end += 1
    span = text.span(first, end)
    return Identifier(span, "", span.text.casefold()), end
