"""Reading a time of day."""

import re

from belie.quantities.amount_grammar import read_unit
from belie.quantities.cursor import Text
from belie.quantities.numerals import read_integer, read_ordinal
from belie.quantities.periods import Clock

_DIGITAL = re.compile(r"([01]?\d|2[0-4])([:.])([0-5]\d)(?::[0-5]\d)?(?![.,]?\d)")
HALF_DAY = 12 * 60


def read_clock(text: Text, index: int, *, ranged: bool = True) -> tuple[Clock, int] | None:
    tokens, vocabulary = text.tokens, text.vocabulary
    if named := vocabulary.clock_names.at(tokens, index):
        return Clock(text.span(index, named[1]), named[0], certain=True), named[1]
    face = _digital(text, index) or _spoken(text, index)
    if face is None:
        return None
    minutes, end, plain = face
    closes_range = text.follows("to", index) and text[index - 2].digits and text.follows("at", index - 2)
    introduced = text.follows("at", index) or closes_range
    marked = max(text.skip("oclock", end), text.skip("hours", end) if introduced else end)
    half = vocabulary.day_halves.at(tokens, marked)
    if not (plain or half or marked > end):
        position = text.skip_range_mark(end) if ranged else None  # "from 9 to 5 p.m."
        opens_range = position is not None and read_clock(text, position, ranged=False) is not None
        if not opens_range and not _is_bare_time(text, index, end):
            return None
    if half and minutes < HALF_DAY + 60:
        return Clock(text.span(index, half[1]), minutes % HALF_DAY + half[0] * 60, certain=True), half[1]
    certain = minutes >= HALF_DAY + 60 or text[index].text.startswith("0")
    return Clock(text.span(index, marked), minutes, certain), marked


def _is_bare_time(text: Text, index: int, end: int) -> bool:
    """ "Until 7.15", "opens at nine"."""
    if read_unit(text, end) or text.vocabulary.scales.at(text.tokens, end):
        return False
    dotted = "." in text[index].text
    if dotted and text.follows("at_time", index):
        return True
    cued = any(text.has("clock_cues", place) for place in range(max(index - 4, 0), index))
    introduced = text.follows("at", index) and not (
        text.follows("from", index) or text.follows("onto", index)
    )
    return cued and introduced and (dotted or not text.may_be_counted(end))


def _digital(text: Text, index: int) -> tuple[int, int, bool] | None:
    """The minutes, the index after them, and whether the form can only be a time."""
    found = _DIGITAL.match(text.text, text[index].start) if text[index].digits else None
    if found is None:
        return None
    return int(found[1]) * 60 + int(found[3]), index + 1 + 2 * found[0].count(":"), found[2] == ":"


def _spoken(text: Text, index: int) -> tuple[int, int, bool] | None:
    """ "Half past seven", "halb acht", "ve čtvrt na osm", "ten past six", or a bare hour."""
    offset = text.vocabulary.clock_offsets.at(text.tokens, index)
    count = read_integer(text, index)
    if count and not offset and count[0] in (5, 10, 20, 25) and text.follows("at", index):
        position = text.skip("minutes", count[1])
        for words, sign in (("past", 1), ("before_hour", -1)):
            if text.has(words, position):
                offset = sign * count[0], text.skip(words, position)
    if offset:
        hour = read_integer(text, offset[1]) or read_ordinal(text, offset[1])
        if hour and 1 <= hour[0] <= 12:
            return (hour[0] * 60 + offset[0] - 60) % HALF_DAY + 60, hour[1], True
    if count is None and text.has("articles", index) and text.has("oclock", index + 1):
        count = (1, index + 1) if text.follows("at", index) else None
    return (count[0] * 60, count[1], False) if count and count[0] <= 24 else None
