"""Reading a table cell, and the unit that a caption or header gives to the cells beneath it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from belie.core.records import Span
from belie.language.knowledge import Language
from belie.quantities.amount_grammar import read_amount, read_scaled_currency
from belie.quantities.amounts import LOWER_BOUNDS, UPPER_BOUNDS, Amount, Hedge
from belie.quantities.cursor import Text
from belie.quantities.numerals import read_digits
from belie.quantities.units import MONEY, NO_UNIT, PERCENT, POINTS, Unit
from belie.quantities.vocabulary import vocabulary

_MINUS = "-‐‑‒–—−"
_NUMBER = r"\d{1,3}(?:\s\d{3})+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*"
_PLAIN = re.compile(rf"\s*(?:([{_MINUS}(])|\+)?\s*({_NUMBER})\s*(%)?\s*(\))?\s*(%)?\s*")
_NIL = re.compile(rf"[\s$€£]*[{_MINUS}]+[\s%]*")
_FOOTNOTE = re.compile(r"(?<=[\d%)])\s*(?:[*†‡¹]+|[⁰²³⁴-⁹]+\)?|\([a-z1-9]\)|\[\d\])\s*$")
_SIGNED = re.compile(
    rf"([^\d]*?)(?:[{_MINUS}]\s*(\D{{0,4}}\d.*)|\((\D{{0,4}}\d[^()]*)\)(.*)|(\d.*)[{_MINUS}]\s*)"
)
_THOUSANDS = re.compile(r"(?<![\d.,])(?:['’]000|000s|1[.,'’ ]?000)(?![.,]?\d)|(?<=[$€£])000")


@dataclass(frozen=True, slots=True)
class TableUnit:
    """ "In € million" is the unit EUR and the scale 1,000,000."""

    unit: Unit = NO_UNIT
    scale: int = 1

    def __bool__(self) -> bool:
        return bool(self.unit) or self.scale > 1


NO_TABLE_UNIT = TableUnit()


def is_nil(cell: str) -> bool:
    """A lone dash: nothing to report, which adds up as zero."""
    return _NIL.fullmatch(cell) is not None


def parse_cell(cell: str, language: Language, table_unit: TableUnit = NO_TABLE_UNIT) -> Amount | None:
    """The one amount that fills the cell, or None. A unit or scale word in the cell outranks the table's.

    Parentheses mean a negative value. Four digits are read as an amount, never as a year.
    """
    amount = _plain(cell, language) or _worded(cell, language)
    if amount is None or not table_unit or amount.scale > 1:
        return amount
    if amount.unit and (amount.unit.dimension != MONEY or table_unit.unit.dimension not in (MONEY, "count")):
        return amount
    scale = table_unit.scale
    return replace(
        amount,
        value=amount.value * scale,
        upper=None if amount.upper is None else amount.upper * scale,
        step=amount.step * scale,
        unit=amount.unit or table_unit.unit,
        scale=scale,
        rounded=amount.rounded or scale > 1 or table_unit.unit in (PERCENT, POINTS),
    )


def _plain(cell: str, language: Language) -> Amount | None:
    found = _PLAIN.fullmatch(cell)
    read = read_digits(found[2], vocabulary(language).decimal_mark) if found else None
    if found is None or read is None or (found[4] and found[1] != "("):
        return None
    value, step = read
    unit = PERCENT if found[3] or found[5] else NO_UNIT
    return Amount(
        Span(0, len(cell), cell), -value if found[1] else value, unit, step, step != 1 or bool(unit)
    )


def _worded(cell: str, language: Language) -> Amount | None:
    if len(cell) > 60 or not any(map(str.isdecimal, cell)):
        return None
    written = _FOOTNOTE.sub("", cell).replace("+", "")
    signed = _SIGNED.fullmatch(written)
    text = Text("".join(part or "" for part in signed.groups()) if signed else written, language)
    index = next((index for index, token in enumerate(text.tokens) if token.digits), 0)
    read = read_amount(text, index, 0)
    if read is None or read[1] > 0 or read[2] < len(text.tokens):
        return None
    amount = replace(read[0], span=Span(0, len(cell), cell), start=0)
    if signed is None or amount.upper is not None:
        return amount
    # "> -100%" is how tables say that a fall is too large to show, so the bound is on the size.
    hedge = amount.hedge
    if hedge in LOWER_BOUNDS | UPPER_BOUNDS and amount.unit == PERCENT and amount.value >= Fraction(100):
        hedge = Hedge.AT_MOST
    return replace(amount, value=-amount.value, hedge=hedge)


def parse_table_unit(caption: str, language: Language) -> TableUnit:
    """The unit and scale that a caption, header or row label names. It is falsy if there is none."""
    thousands = _THOUSANDS.search(caption)
    text = Text(_THOUSANDS.sub(" ", caption), language)
    tokens, words = text.tokens, text.vocabulary
    unit, scale = NO_UNIT, 1000 if thousands and len(tokens) <= 6 else 1
    index = 0
    while index < len(tokens) and not text.has("except", index):
        if tokens[index].digits:  # an amount in the caption is no unit for the table
            amount = read_amount(text, index, 0)
            if amount and amount[1] < index and amount[0].unit == unit:
                unit = NO_UNIT
            is_year = len(tokens[index].text) == 4 and tokens[index].text.isdecimal()
            index = amount[2] if amount and not is_year else index + 1
            continue
        beside_money = unit.dimension == MONEY or _is_currency(text, index + 1)
        short = words.money_scales.at(tokens, index) if beside_money else None
        named = words.units.at(tokens, index)
        if scaled := read_scaled_currency(text, index):
            unit, scale, index = scaled
        elif (size := short or words.scales.at(tokens, index)) and size[0] >= 1000:
            scale, index = size[0] if scale == 1 else scale, size[1]
        elif named and not unit and _announces_unit(text, index, named, after_scale=scale > 1):
            unit, index = named
        else:
            index += 1
    if unit.name == "pound" and not any(text.has("weight_cues", place) for place in range(len(tokens))):
        unit = Unit("GBP", MONEY)
    return TableUnit(unit, scale)


def _is_currency(text: Text, index: int) -> bool:
    found = text.vocabulary.units.at(text.tokens, index)
    return found is not None and found[0].dimension == MONEY


def _announces_unit(text: Text, index: int, named: tuple[Unit, int], *, after_scale: bool) -> bool:
    """ "(days)" and "in tonnes" give a unit; "Year" and "Three months ended" do not."""
    unit, end = named
    is_sign = not text[end - 1].text.isalpha() or text.written(index).isupper()
    if unit.dimension in (MONEY, PERCENT.dimension, POINTS.dimension) and is_sign:
        return True
    introduced = after_scale or text.follows("unit_cues", index) or text[index - 1].text in ("(", "[", ",")
    fills_caption = index == 0 and end == len(text.tokens) and unit.dimension != "time"
    scaled = text.vocabulary.scales.at(text.tokens, end) is not None
    return fills_caption or scaled or (introduced and not text[end].digits)
