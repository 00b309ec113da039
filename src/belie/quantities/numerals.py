"""Reading one number, in digits or in words, with its fraction and its scale word."""

import re
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from belie.quantities.cursor import Text

_ONE = Fraction(1)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})")  # also 1,00,000
_SPACING = re.compile(r"[\s'’]")
_VULGAR = {"½": (1, 2), "¼": (1, 4), "¾": (3, 4), "⅓": (1, 3), "⅔": (2, 3)}
MAX_DIGITS = 30


class Numeral(NamedTuple):
    value: Fraction
    end: int  # the index of the token after it
    step: Fraction = _ONE  # 0 for a fraction such as "a third"
    scale: int = 1
    spelled: bool = False

    def scaled(self, scale: int, end: int) -> Numeral:
        step = self.step or Fraction(1, 10)
        return Numeral(self.value * scale, end, step * scale, self.scale * scale, self.spelled)


@lru_cache(maxsize=1 << 14)
def read_digits(written: str, decimal_mark: str) -> tuple[Fraction, Fraction] | None:
    """The value and the place of the last digit. Another language's marks are read where they are plain."""
    digits = _SPACING.sub("", written)
    if len(digits) > MAX_DIGITS:
        return None
    if digits.isdecimal():
        return Fraction(int(digits)), _ONE
    last = max(digits.rfind("."), digits.rfind(","))
    whole, mark, decimals = digits[:last], digits[last], digits[last + 1 :]
    if _GROUPED.fullmatch(digits) and (mark in whole or (mark != decimal_mark and digits == written)):
        return Fraction(int(digits.replace(mark, ""))), _ONE
    if whole and not whole.isdecimal() and (mark in whole or not _GROUPED.fullmatch(whole)):
        return None
    step = Fraction(1, 10 ** len(decimals))
    return int(re.sub(r"\D", "", digits)) * step, step


def read_integer(text: Text, index: int) -> tuple[int, int] | None:
    """A whole number below 100 or in plain digits, and the index after it."""
    word = text[index].text
    if word.isdecimal():
        return (int(word), index + 1) if len(word) <= MAX_DIGITS else None
    return _below_hundred(text, index)


def read_ordinal(text: Text, index: int) -> tuple[int, int] | None:
    """ "3rd", "third", "twenty-third", and "3." where the language writes it so."""
    tokens, vocabulary = text.tokens, text.vocabulary
    word, after = text[index].text, text[index + 1]
    if word.isdecimal() and len(word) <= 3:
        dotted = vocabulary.dotted_ordinals and after.text == "." and text[index + 2].text.isalpha()
        marked = after.glued and (dotted or text.has("ordinal_endings", index + 1))
        return (int(word), index + 2) if marked else None
    first = vocabulary.ordinals.at(tokens, index) or vocabulary.cardinals.at(tokens, index)
    if first is None:
        return None
    joined = text.skip("and", first[1]) if after.glued else first[1]
    second = vocabulary.ordinals.at(tokens, joined)
    if second and _makes_tens(first[0], second[0], inverted=joined > first[1]):
        return first[0] + second[0], second[1]
    return vocabulary.ordinals.at(tokens, index)


def read_numeral(text: Text, index: int, *, below: float = inf) -> Numeral | None:
    """Scale words of ``below`` or more are left unread."""
    numeral = _digits(text, index) if text[index].digits else _words(text, index)
    numeral = _with_fraction(text, index, numeral)
    if numeral is None:
        return None
    if not numeral.step:  # "half a million", "three quarters of a million"
        after = text.skip("articles", text.skip("of", numeral.end))
        if scale := text.vocabulary.scales.at(text.tokens, after):
            return numeral.scaled(*scale)
    while (scale := text.vocabulary.scales.at(text.tokens, numeral.end)) and numeral.scale < scale[0] < below:
        numeral = numeral.scaled(*scale)
        # "3 million 200 thousand"
        rest = read_numeral(text, numeral.end, below=numeral.scale) if text[numeral.end].digits else None
        if rest and 1 < rest.scale < numeral.scale and rest.value < numeral.scale:
            return rest._replace(value=numeral.value + rest.value)
    return numeral


def _digits(text: Text, index: int) -> Numeral | None:
    read = read_digits(text[index].text, text.vocabulary.decimal_mark)
    return None if read is None else Numeral(read[0], index + 1, read[1])


def _makes_tens(first: int, second: int, *, inverted: bool) -> bool:
    tens, ones = (second, first) if inverted else (first, second)
    return tens in range(20, 100, 10) and 0 < ones < 10


def _below_hundred(text: Text, index: int) -> tuple[int, int] | None:
    tokens, cardinals = text.tokens, text.vocabulary.cardinals
    first = cardinals.at(tokens, index)
    if first is None and text[index + 1].glued and not text[index + 1].hyphen and text.has("articles", index):
        first = (1, index + 1) if text[index + 1].text.isalpha() else None  # "einundzwanzig", "einmal"
    if first is None:
        return None
    # Ones come before tens only inside one word: "vierundzwanzig", "čtyřiadvacet".
    joined = text.skip("and", first[1]) if text[first[1]].glued else first[1]
    second = cardinals.at(tokens, joined)
    if second and _makes_tens(first[0], second[0], inverted=joined > first[1]):
        return first[0] + second[0], second[1]
    return first


def _words(text: Text, index: int) -> Numeral | None:
    """Groups and scale words: each scale word multiplies all the smaller groups before it."""
    scales = text.vocabulary.scales
    groups: list[int] = []
    end, last_scale = index, 1
    while True:
        position = text.skip("and", end) if last_scale > 1 else end
        small = _below_hundred(text, position) if last_scale > 1 or not groups else None
        if small is None and text.has("articles", end) and scales.at(text.tokens, end + 1):
            small = (1, end + 1) if not groups or last_scale > 1000 or text[end].glued else None
        if small and not (groups and text.vocabulary.denominators.at(text.tokens, small[1])):
            groups.append(small[0])
            end, last_scale = small[1], 1
            continue
        scale = scales.at(text.tokens, end)
        if scale is None or (not groups and not text.has("lone_scales", end)):
            break
        smaller = [group for group in groups if group < scale[0] or len(groups) == last_scale == 1]
        if (groups and not smaller and groups[-1] < scale[0] * 10) or any(
            scale[0] <= group < scale[0] * 10 and len(groups) > 1 and scale[0] > 100 for group in groups
        ):
            break
        groups = [*groups[: len(groups) - len(smaller)], (sum(smaller) or 1) * scale[0]]
        last_scale, end = scale
    if not groups:
        return None
    # "Two hundred" is as exact as 200, while "two million" is as rounded as "2 million".
    size = last_scale if last_scale >= 10**6 else 1
    return _with_decimals(text, Numeral(Fraction(sum(groups)), end, Fraction(size), size, spelled=True))


def _with_decimals(text: Text, whole: Numeral) -> Numeral:
    """ "Two point five"."""
    position = text.skip("point", whole.end)
    decimals = ""
    while position > whole.end and (digit := _below_hundred(text, position)):
        decimals, position = decimals + str(digit[0]), digit[1]
    if not decimals or len(decimals) > MAX_DIGITS:
        return whole
    step = Fraction(1, 10 ** len(decimals))
    return Numeral(whole.value + int(decimals) * step, position, step, spelled=True)


def _with_fraction(text: Text, index: int, whole: Numeral | None) -> Numeral | None:
    if alone := read_fraction(text, index):
        return alone
    if whole is None or whole.step != 1:
        return whole
    joined = text.skip("and", whole.end)
    part = read_fraction(text, joined)
    attached = joined > whole.end or text[whole.end].glued or text[whole.end].digits
    if part and part.value < 1 and attached and not text.has("of", part.end):
        return Numeral(whole.value + part.value, part.end, Fraction(), spelled=whole.spelled)
    return whole


def read_fraction(text: Text, index: int) -> Numeral | None:
    """ "Half", "a third", "three quarters", "3/4", "¾", "anderthalb"."""
    tokens, vocabulary, word = text.tokens, text.vocabulary, text[index].text
    if word in _VULGAR:
        return Numeral(Fraction(*_VULGAR[word]), index + 1, Fraction())
    if word.isdecimal() and text[index + 1].text == "/" and text[index + 2].text.isdecimal():
        below = text[index + 2].text
        proper = len(word) == 1 and len(below) <= 2 and 0 < int(word) < int(below) <= 16
        return Numeral(Fraction(int(word), int(below)), index + 3, Fraction()) if proper else None
    article = text.skip("articles", index)
    if named := vocabulary.fractions.at(tokens, article):
        return Numeral(named[0], named[1], Fraction(), spelled=True)
    count = read_integer(text, index) or ((1, article) if article > index else None)
    denominator = vocabulary.denominators.at(tokens, count[1]) if count else None
    if count is None or denominator is None or not 0 < count[0] < denominator[0]:
        return None
    # "A third party" and "a fifth attempt" are ordinals.
    if vocabulary.ordinals.at(tokens, count[1]) and text.may_be_counted(denominator[1]):
        return None
    return Numeral(Fraction(count[0], denominator[0]), denominator[1], Fraction(), spelled=True)
