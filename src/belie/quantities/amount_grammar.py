"""Reading one amount: hedge, sign, currency, number, unit and rate, or a range of two."""

from dataclasses import replace
from fractions import Fraction

from belie.core.records import Span
from belie.quantities.amounts import Amount, Hedge
from belie.quantities.cursor import DASHES, Text
from belie.quantities.numerals import Numeral, read_fraction, read_integer, read_numeral, read_ordinal
from belie.quantities.units import COUNT, MONEY, NO_UNIT, PERCENT, POINTS, TIME, TIMES, Unit, conversion

Read = tuple[Amount, int, int]  # with the index of its first token and the index after its last
_BASIS_POINT = "basis_point"
_POUNDS = ("pound", "metric_pound")  # a weight, unless the words before speak of money


def read_amount(text: Text, index: int, floor: int) -> Read | None:
    """The amount whose number starts at ``index``. It may reach back as far as token ``floor``."""
    read = _in_other_words(text, index) or _measured(text, index, floor)
    if read is None:
        return None
    amount, first, end = _with_partner(text, _with_smaller_unit(text, read))
    amount = replace(amount, start=text[first].start)
    if amount.hedge is Hedge.NONE:
        leading = text.vocabulary.hedges.before(text.tokens, first)
        trailing = text.vocabulary.trailing_hedges.at(text.tokens, end)
        if leading and leading[0] is not Hedge.NONE and leading[1] >= floor:
            amount, first = replace(amount, hedge=leading[0]), leading[1]
        elif trailing and not read_numeral(text, trailing[1]):
            amount, end = replace(amount, hedge=trailing[0]), trailing[1]
    return replace(amount, span=text.span(first, end)), first, end


def _in_other_words(text: Text, index: int) -> Read | None:
    """ "Twice", "thousands", "one in five", "every third"."""
    tokens, vocabulary = text.tokens, text.vocabulary
    if factor := vocabulary.factors.at(tokens, index):
        unit, end = _with_rate(text, TIMES, factor[1])
        return Amount(text.span(index, end), factor[0], unit, Fraction(), spelled=True), index, end
    if vague := vocabulary.vague.at(tokens, index):
        (low, high), end = vague
        scale, end = vocabulary.scales.at(tokens, end) or (1, end)
        unit, end = read_unit(text, text.skip("of", end)) or (NO_UNIT, end)
        span, limits = text.span(index, end), (Fraction(low * scale), Fraction(high * scale))
        return Amount(span, limits[0], unit, hedge=Hedge.RANGE, upper=limits[1], spelled=True), index, end
    part = read_integer(text, index)
    whole = read_integer(text, text.skip("in_every", part[1])) if part else None
    if not (part and whole and text.has("in_every", part[1]) and part[0] < whole[0] <= 20):
        part, whole = (1, index), read_ordinal(text, index + 1) if text.has("every", index) else None
    if whole is None or whole[0] < 2 or read_unit(text, whole[1]):
        return None
    share = Fraction(100 * part[0], whole[0])
    return Amount(text.span(index, whole[1]), share, PERCENT, Fraction(), spelled=True), index, whole[1]


def _measured(text: Text, index: int, floor: int) -> Read | None:
    tokens, vocabulary = text.tokens, text.vocabulary
    numeral = read_numeral(text, index) or _implied_one(text, index)
    if numeral is None:
        return None
    first, sign, unit, scale = _prefix(text, index, floor)
    if scale > 1:
        numeral = numeral.scaled(scale, numeral.end)
    elif (short := vocabulary.money_scales.at(tokens, numeral.end)) and numeral.scale == 1:
        after = read_unit(text, short[1])
        is_money = bool(unit) or (after is not None and after[0].dimension == MONEY)
        stands_alone = text[numeral.end].glued and not vocabulary.units.at(tokens, numeral.end)
        if is_money or stands_alone or (text[numeral.end].glued and text.is_noun(short[1])):
            numeral = numeral.scaled(*short)
    end = numeral.end
    if text[index - 1].text == "(" and sign < 0 and text[end].text == ")":
        scale, end = vocabulary.scales.at(tokens, end + 1) or (1, end + 1)
        numeral = numeral.scaled(scale, end)
    if text[end].text == "," and text[end + 1].text in DASHES and text[end + 1].glued:  # "500,- Kč"
        end += 2
    if not unit:
        scaled_currency = read_scaled_currency(text, end)
        if scaled_currency:
            unit, scale, end = scaled_currency
            numeral = numeral.scaled(scale, end)
        elif (subunit := vocabulary.subunits.at(tokens, end)) and not vocabulary.units.at(tokens, end):
            unit, end = subunit
            numeral = numeral._replace(value=numeral.value / 100, step=numeral.step / 100)
        else:
            # "Half an hour", "three quarters of a mile"
            position = end if numeral.step else text.skip("articles", text.skip("of", end))
            unit, end = read_unit(text, position) or (NO_UNIT, end)
    if unit.name in _POUNDS and any(text.has("money_cues", place) for place in range(max(index - 8, 0), end)):
        unit = Unit("GBP", MONEY)
    value, step = numeral.value * sign, numeral.step
    if unit and text.has("and", end) and step == 1:  # "an hour and a half"
        part = read_fraction(text, end + 1)
        if part and not text.has("of", part.end) and not read_unit(text, part.end):
            value, step, end = value + part.value, Fraction(), part.end
    if unit.name == _BASIS_POINT:
        value, step, unit = value / 100, step / 100, POINTS
    elif not unit and not step and 0 < value < 1:
        value, unit = value * 100, PERCENT
    unit, end = _with_rate(text, unit, end)
    rounded = bool(step) and (step != 1 or unit.base in (PERCENT, POINTS))
    amount = Amount(
        text.span(first, end), value, unit, step, rounded, scale=numeral.scale, spelled=numeral.spelled
    )
    return amount, first, end


def _implied_one(text: Text, index: int) -> Numeral | None:
    """An article or a bare unit means one only where it measures: "an hour", "nur eine", "hodinu"."""
    tokens, vocabulary = text.tokens, text.vocabulary
    hedge = vocabulary.hedges.before(tokens, index)
    if vocabulary.singles.at(tokens, index) and not text.follows("every", index):
        cue = hedge or text.has("lone_units", index) or read_fraction(text, text.skip("and", index + 1))
        return Numeral(Fraction(1), index, spelled=True) if cue else None
    after = text.skip("articles", index)
    if after == index:
        return None
    unit = read_unit(text, after)
    counts = hedge is not None and hedge[0] is not Hedge.OVER and text.has("counting_articles", index)
    measures = unit is not None and len(text[after].text) > 2 and not read_ordinal(text, after)
    return Numeral(Fraction(1), after, spelled=True) if measures or counts else None


def _prefix(text: Text, index: int, floor: int) -> tuple[int, int, Unit, int]:
    """Where the amount starts, its sign, and a currency with its scale: "-$5", "$(5)", "TEUR 5"."""
    first, sign, unit, scale = index, 1, NO_UNIT, 1
    bracketed = text[first - 1].text == "(" and text[index + 1].text == ")"
    if (bracketed and _currency_before(text, first - 1)) or (first > floor and _is_minus(text, first - 1)):
        first, sign = first - 1, -1
    if (currency := _currency_before(text, first)) and currency[1] >= floor:
        unit, first = currency
    elif first > floor and (scaled := read_scaled_currency(text, first - 1)) and scaled[2] == first:
        unit, scale, first = scaled[0], scaled[1], first - 1
    if unit and sign > 0 and first > floor and _is_minus(text, first - 1):
        first, sign = first - 1, -1
    return first, sign, unit, scale


def _currency_before(text: Text, index: int) -> tuple[Unit, int] | None:
    found = text.vocabulary.units.before(text.tokens, index)
    if found is None or found[0].dimension != MONEY:
        return None
    # Only signs and codes come first: in "the dollar 5% weaker" the word is no prefix.
    written = text.written(index - 1)
    return found if not written.isalpha() or written.isupper() or text.has("prefixes", found[1]) else None


def _is_minus(text: Text, index: int) -> bool:
    if text[index].text in DASHES:
        joins = text[index].glued and text[index - 1].text[-1:].isalnum()
        return text[index + 1].glued and not joins
    return text.has("minus", index)


def read_scaled_currency(text: Text, index: int) -> tuple[Unit, int, int] | None:
    """ "TEUR", "kEUR", "MCZK": the currency, the scale and the index after it."""
    word = text[index].text
    scale = {"t": 10**3, "k": 10**3, "m": 10**6}.get(word[:1])
    if scale is None or len(word) != 4 or not text.written(index)[1].isupper():
        return None
    currency = text.vocabulary.units.at([text[index]._replace(text=word[1:])], 0)
    return (currency[0], scale, index + 1) if currency and currency[0].dimension == MONEY else None


def read_unit(text: Text, index: int) -> tuple[Unit, int] | None:
    tokens, vocabulary = text.tokens, text.vocabulary
    if text[index].glued and (suffix := vocabulary.suffixes.at(tokens, index)):
        return suffix
    return vocabulary.units.at(tokens, index) or vocabulary.units.at(
        tokens, text.skip("unit_adjectives", index)
    )


def _with_rate(text: Text, unit: Unit, end: int) -> tuple[Unit, int]:
    if unit.per is not None:
        return unit, end
    if adverb := text.vocabulary.rates.at(text.tokens, end):
        return replace(unit, per=adverb[0]), adverb[1]
    after = max(text.skip("per", end), text.skip("per_unit", end))
    if after == end:
        return unit, end
    if (known := text.vocabulary.units.at(text.tokens, after)) and not read_ordinal(text, after):
        return replace(unit, per=known[0]), known[1]
    if text.has("per", end) and text.may_be_counted(after) and not read_numeral(text, after):
        return replace(unit, per=Unit(text[after].text, COUNT)), after + 1
    return unit, end


def _with_smaller_unit(text: Text, read: Read) -> Read:
    """ "2 hours and 15 minutes", "5 feet 6 inches"."""
    amount, first, end = read
    position = text.skip("and", end)
    if amount.unit.dimension not in (TIME, "length", "mass") or amount.step != 1 or amount.unit.per:
        return read
    rest = _measured(text, position, position)
    if rest is None or rest[0].unit.dimension != amount.unit.dimension or rest[0].unit.base == amount.unit:
        return read
    factor = conversion(amount.unit, rest[0].unit)[0]
    if not 0 < rest[0].value < factor <= 1000:
        return read
    return replace(rest[0], value=amount.value * factor + rest[0].value), first, rest[2]


def _with_partner(text: Text, read: Read) -> Read:
    """Join a range, or borrow the unit of the next amount: "from 12 to 15 percent"."""
    amount, first, end = read
    between = text.follows("between", first) and text.has("and", end)
    ranged = text.skip("and", end) if between else text.skip_range_mark(end)
    position = ranged if ranged is not None else text.skip("shares_unit", end)
    if position == end and (ranged is None or not text[end].hyphen or amount.spelled):
        return read
    currency = text.vocabulary.units.at(text.tokens, position)
    partner = _measured(text, currency[1] if currency else position, position)
    if partner is None or partner[1] != position or (partner[0].spelled and not read_numeral(text, position)):
        return read
    other = partner[0]
    if amount.unit and other.unit and amount.unit.base != other.unit.base:
        return read
    joined = ranged is not None or text.follows("from", first)
    if not (joined or amount.unit or other.unit or other.scale > 1):
        return read
    lacks_tail = not amount.unit or text[end - 1].digits
    if (
        lacks_tail
        and amount.scale == 1
        and amount.value < 1000
        and amount.value * other.scale < other.value * 50
    ):
        scaled = amount.value * other.scale, amount.step * other.scale
        amount = replace(amount, value=scaled[0], step=scaled[1], scale=other.scale)
    if lacks_tail and other.unit:
        amount = replace(amount, unit=other.unit)
    amount = replace(amount, rounded=amount.rounded or amount.scale > 1 or amount.unit in (PERCENT, POINTS))
    # "From 5 to 10" and "by 5 to 10" tell of a change, unless the language has a word just for ranges.
    changes = text.has("onto", end) and text.follows("from", first)
    if ranged is None or changes or not amount.value < other.value <= max(amount.value, Fraction(1)) * 100:
        return amount, first, end
    opener = text.vocabulary.words["between"].before(text.tokens, first)
    whole = replace(amount, unit=other.unit or amount.unit, hedge=Hedge.RANGE, upper=other.value)
    return whole, opener[1] if opener else first, partner[2]


def bare_span(amount: Amount) -> Span:
    """The amount without a leading hedge."""
    span = amount.span
    return Span(amount.start, span.end, span.text[amount.start - span.start :])
