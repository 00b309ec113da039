"""Reading one period: a date, a month, a part of a year, a year, or a range of them."""

import re
from dataclasses import replace

from belie.quantities.amount_grammar import read_scaled_currency, read_unit
from belie.quantities.amounts import Hedge
from belie.quantities.cursor import DASHES, Text
from belie.quantities.numerals import read_integer, read_ordinal
from belie.quantities.periods import LEAP_YEAR, Date, Grain, Period
from belie.quantities.units import MONEY

Read = tuple[Period, int]  # with the index after its last token
_GRAINS = {1: Grain.MONTH, 3: Grain.QUARTER, 6: Grain.HALF, 12: Grain.YEAR}
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_NUMERIC_DATE = re.compile(
    r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"
    r"|(?P<a>\d\d?)(?:\.\s?(?P<dotted>\d\d?)\.(?:\s?(?P<long>\d{4})|(?P<short>\d\d))?"
    r"|([/-])(?P<b>\d\d?)\9(?P<last>\d{4}|\d\d))(?![.,]?\d)"
    r"|(?P<lone>0?[1-9]|1[0-2])/(?P<of>(?:19|20)\d\d)(?!\d)"
)


def read_period(text: Text, index: int) -> Read | None:
    first = _point(text, index)
    if first is None:
        return _day_range(text, index)
    start, end = first
    between = text.follows("between", index) and text.has("and", end)
    position = text.skip("and", end) if between else text.skip_range_mark(end)
    second = None if position is None else _point(text, position)
    if second is None:
        return first
    stop = second[0]
    if start.year is None and stop.year is not None:
        start = start.in_year(stop.year - (start.start[1:] > stop.end[1:]))
    elif start.year is not None:
        stop = stop.in_year(start.year)
    if start.year is not None and not start.precedes(stop):
        return first
    whole = Period(
        text.span(index, second[1]), start.start, stop.end, Grain.RANGE, start.fiscal or stop.fiscal
    )
    is_calendar_part = (
        whole.start.day == 1 and whole.months > 1 and (whole.start.month - 1) % whole.months == 0
    )
    return replace(
        whole, grain=_GRAINS.get(whole.months, Grain.RANGE) if is_calendar_part else Grain.RANGE
    ), second[1]


def _point(text: Text, index: int) -> Read | None:
    if text[index].digits and not text[index].text.isdecimal():  # "1.5" opens a date in digits or none
        return _numeric_date(text, index)
    return (
        _day(text, index)
        or _ended(text, index)
        or _part_of_year(text, index)
        or _month(text, index)
        or _year(text, index)
    )


def _months(text: Text, index: int, end: int, first: int, length: int, grain: Grain | None = None) -> Read:
    """``length`` months from month ``first``, in the year that is named at token ``end``, if any."""
    last = (first + length - 2) % 12 + 1
    grain = grain or _GRAINS.get(length, Grain.RANGE)
    return _dated(text, index, end, Date(None, first, 1), Date.month_end(None, last), grain)


def _dated(text: Text, index: int, end: int, start: Date, stop: Date, grain: Grain) -> Read:
    position = end + 1 if text[end].text in (",", "/", *DASHES) else text.skip("of_year", end)
    year = _year(text, position, expected=text[end].text != "," or grain is Grain.DAY)
    if year is None or year[0].grain is not Grain.YEAR or (year[0].year is None and text[end].text == ","):
        return Period(text.span(index, end), start, stop, grain), end
    period = Period(text.span(index, year[1]), start, stop, grain, year[0].fiscal, year[0].years_ahead)
    return (period.in_year(year[0].year) if year[0].year else period), year[1]


def _exists(year: int | None, month: int, day: int) -> bool:
    return year != 0 and 1 <= month <= 12 and 1 <= day <= Date.month_end(year or LEAP_YEAR, month).day


def _day_number(text: Text, index: int) -> tuple[int, int] | None:
    word = text[index].text
    return read_ordinal(text, index) or (
        (int(word), index + 1) if word.isdecimal() and len(word) <= 2 else None
    )


def _day(text: Text, index: int) -> Read | None:
    months, tokens = text.vocabulary.months, text.tokens
    if text[index].digits and (numeric := _numeric_date(text, index)):
        return numeric
    if day := _day_number(text, index):
        position = text.skip("of", day[1])
        month = months.at(tokens, position) if _names_month(text, position, dated=True) else None
        end = month[1] if month else 0
    elif (month := months.at(tokens, index)) and text.vocabulary.month_first:
        day = _day_number(text, month[1]) if _names_month(text, index, dated=True) else None
        end = day[1] if day else 0
        if day and read_unit(text, end):
            return None
    if not day or not month or not _exists(None, month[0], day[0]):
        return None
    date = Date(None, month[0], day[0])
    return _dated(text, index, end, date, date, Grain.DAY)


def _numeric_date(text: Text, index: int) -> Read | None:
    found = _NUMERIC_DATE.match(text.text, text[index].start)
    if found is None:
        return None
    end = index
    while text[end].text and text[end].start < found.end():
        end += 1
    if found["lone"]:
        year, month = int(found["of"]), int(found["lone"])
        return Period(
            text.span(index, end), Date(year, month, 1), Date.month_end(year, month), Grain.MONTH
        ), end
    day, month = int(found["day"] or found["a"]), int(found["month"] or found["dotted"] or found["b"])
    if month > 12 or (found["b"] and text.vocabulary.month_first and day <= 12):
        day, month = month, day
    digits = found["year"] or found["long"] or found["short"] or found["last"]
    # "4.2." and "4.2.10" are clause numbers, and "3.5." may end a sentence.
    padded = len(found["a"] or "") == len(found["dotted"] or "") == 2
    if (
        found["dotted"]
        and not found["long"]
        and not (text.vocabulary.dotted_ordinals and (padded or " " in found[0]))
    ):
        return None
    date = Date(_full_year(digits) if digits else None, month, day)
    return (Period(text.span(index, end), date, date, Grain.DAY), end) if _exists(*date) else None


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) > 2 else int(digits) + (2000 if int(digits) < 70 else 1900)


def _day_range(text: Text, index: int) -> Read | None:
    """ "3 to 5 May"."""
    day = _day_number(text, index)
    if day is None:
        return None
    position = text.skip_range_mark(day[1] + (text[day[1]].text == "."))
    last = None if position is None else _day(text, position)
    if last is None or not 0 < day[0] < last[0].start.day:
        return None
    start = last[0].start._replace(day=day[0])
    return replace(last[0], span=text.span(index, last[1]), start=start, grain=Grain.RANGE), last[1]


def _names_month(text: Text, index: int, *, dated: bool) -> bool:
    """Tell "May" from "may", and "Jan 2021" from a man called Jan."""
    if not text.has("doubtful_months", index):
        return True
    if text.vocabulary.month_first and text.written(index).islower() and not text.follows("in", index):
        return False
    return (
        dated or text.follows("in", index) or text.vocabulary.anchors.before(text.tokens, index) is not None
    )


def _month(text: Text, index: int) -> Read | None:
    if month := text.vocabulary.months.at(text.tokens, index):
        read = _months(text, index, month[1], month[0], 1)
        position = text.skip_range_mark(month[1])
        ranged = position is not None and text.vocabulary.months.at(text.tokens, position) is not None
        dated = read[1] > month[1] or ranged or text.follows("to", index) or text[index - 1].text in DASHES
        return read if _names_month(text, index, dated=dated or text[index].hyphen) else None
    if season := text.vocabulary.seasons.at(text.tokens, index):
        read = _months(text, index, season[1], season[0], 3, Grain.SEASON)
        describes = not text.vocabulary.capitalises_nouns and text.is_noun(season[1])  # "in winter coats"
        return read if read[1] > season[1] or (text.follows("in", index) and not describes) else None
    return None


def _ended(text: Text, index: int) -> Read | None:
    """ "Nine months ended September 30, 2021", "fiscal year ended May 28"."""
    count, position = read_integer(text, index) or (1, index)
    fiscal = text.skip("fiscal", position)
    part = text.vocabulary.year_parts.at(text.tokens, position)
    length, position = (12, fiscal) if fiscal > position else part or (0, position)
    if not 0 < count * length <= 36 or not text.has("ended", position):
        return None
    position = text.skip("ended", position)
    last = _day(text, position) or _month(text, position)
    if last is None:
        return None
    stop = last[0].end
    # Years of 52 or 53 weeks end near the turn of a month, on either side.
    year, month = divmod((stop.year or 0) * 12 + stop.month - (stop.day < 8) - count * length, 12)
    start = Date(year if stop.year else None, month + 1, 1)
    return Period(text.span(index, last[1]), start, stop, _GRAINS.get(count * length, Grain.RANGE)), last[1]


def _part_of_year(text: Text, index: int) -> Read | None:
    """ "Q3", "3Q", "9M", "third quarter", "last quarter of 2021", "first nine months"."""
    tokens, vocabulary, word, after = text.tokens, text.vocabulary, text[index].text, text[index + 1]
    number = length = end = 0
    if (code := vocabulary.year_part_codes.at(tokens, index)) and after.text.isdecimal() and after.glued:
        number, length, end = int(after.text[:2]), code[0], index + 2
    elif len(word) == 1 and word.isdecimal() and after.glued and text.written(index + 1).isupper():
        if code := vocabulary.year_part_codes.at(tokens, index + 1):
            number, length, end = int(word), code[0], index + 2
        elif after.text == "m" and word in "369" and _year(text, index + 2):
            return _months(text, index, index + 2, 1, int(word))
    elif (position := text.skip("opening", index)) > index and (count := read_integer(text, position)):
        part = vocabulary.year_parts.at(tokens, count[1])
        if part and 0 < count[0] * part[0] < 12:
            return _months(text, index, part[1], 1, count[0] * part[0])
    else:
        roman = (_ROMAN[word], index + 2) if word in _ROMAN and after.text == "." else None
        ordinal = roman or read_ordinal(text, index) or ((0, index + 1) if text.has("last", index) else None)
        part = vocabulary.year_parts.at(tokens, text.skip("fiscal", ordinal[1])) if ordinal else None
        if (
            ordinal
            and part
            and part[0] in (3, 6)
            and (ordinal[0] or _year(text, text.skip("of_year", part[1])))
        ):
            number, length, end = ordinal[0] or 12 // part[0], part[0], part[1]
    if not 0 < number * length <= 12:
        return None
    return _months(text, index, end, (number - 1) * length + 1, length)


def _year(text: Text, index: int, *, expected: bool = False) -> Read | None:
    if relative := text.vocabulary.relative_years.at(text.tokens, index):
        span = text.span(index, relative[1])
        return Period(
            span, Date(None, 1, 1), Date(None, 12, 31), Grain.YEAR, years_ahead=relative[0]
        ), relative[1]
    if decade := text.vocabulary.decades.at(text.tokens, index):
        first, end = decade
        return Period(text.span(index, end), Date(first, 1, 1), Date(first + 9, 12, 31), Grain.RANGE), end
    position = text.skip("fiscal", index)
    fiscal, word, end = position > index, text[position].text, position + 1
    short = len(word) == 2 and fiscal and (text[position].glued or text[index].text == "fy")
    if not word.isdecimal() or not (short or (len(word) == 4 and 1000 <= int(word) < 2200)):
        return None
    first = last = _full_year(word)
    if not fiscal and not _is_year(text, position, expected=expected):
        return None
    grain, mark, second = Grain.YEAR, text[end], text[end + 1].text
    if mark.glued and (mark.text == "/" or mark.text in DASHES) and text[end + 1].digits:
        follows_on = second in (str(first + 1), str(first + 1)[2:])
        if follows_on and (mark.text == "/" or fiscal or len(second) == 2):
            first, last, fiscal, end = first + 1, first + 1, True, end + 2
        elif mark.text == "/" and len(second) != 4:
            return None
    elif first % 10 == 0 and mark.glued and text.has("decade", end):
        last, grain, end = first + 9, Grain.RANGE, text.skip("decade", end)
    period = Period(text.span(index, end), Date(first, 1, 1), Date(last, 12, 31), grain, fiscal)
    if not expected and text[end].text in text.vocabulary.year_part_codes:  # "2021 Q3"
        part = _part_of_year(text, end)
        if part and part[0].year is None:
            return replace(part[0].in_year(last), span=text.span(index, part[1]), fiscal=fiscal), part[1]
    return period, end


def _is_year(text: Text, index: int, *, expected: bool) -> bool:
    """Four digits are a year unless they measure or count something."""
    tokens, vocabulary = text.tokens, text.vocabulary
    value = int(text[index].text)
    currency = vocabulary.units.before(tokens, index)
    if (
        currency
        and currency[0].dimension == MONEY
        and (text[index].glued or text.written(index - 1).isupper())
    ):
        return not text[index].glued and text[index - 2].text != "" and not text[index - 2].text.isalpha()
    prefixes_next = text[index + 2].digits and not text.written(index + 1).islower()  # "in 2021 $5 million"
    if expected or text.follows("year_cues", index):
        return text[index + 1].text != "%" and (
            value >= 1900 or prefixes_next or not read_unit(text, index + 1)
        )
    measured = read_unit(text, index + 1) or read_scaled_currency(text, index + 1)
    if (measured or vocabulary.scales.at(tokens, index + 1)) and not prefixes_next:
        return False
    hedge = vocabulary.hedges.before(tokens, index)
    counted = text.may_be_counted(index + 1)
    if counted and hedge is not None and (hedge[0] is not Hedge.ONLY or text.is_noun(index + 1)):
        return False
    if 1900 < value < 2060 and value != 2000:
        return True
    anchored = vocabulary.anchors.before(tokens, index) is not None
    return not text.is_noun(index + 1) and (anchored or (value == 2000 and not counted))
