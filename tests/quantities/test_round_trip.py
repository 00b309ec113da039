"""Numbers and dates as other libraries write them must read back as the same values."""

from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal, format_percent
from hypothesis import example, given
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from belie.language.knowledge import Language
from belie.quantities.cells import parse_cell
from belie.quantities.formatting import format_number
from belie.quantities.parsing import parse_quantities
from belie.quantities.units import PERCENT

pytestmark = pytest.mark.parametrize("language", list(Language))
speller = cache(RbnfEngine.for_language)
integers = st.integers(2, 999) | st.integers(1000, 10**6) | st.integers(10**6, 10**12 - 1)
decimals = st.decimals(Decimal("0.01"), Decimal(10**9), places=2)


def only_amount(text, language):
    (amount,) = parse_quantities(text, language).amounts
    assert amount.span.text == text[amount.span.start : amount.span.end]
    return amount


@given(integers)
@example(2_101_000_000)
def test_number_words(language, number):
    spelled = speller(language.value).format_number(number).text_by_ruleset["spellout-numbering"]
    amount = only_amount(f"{spelled} kg", language)
    assert (amount.value, amount.unit.name, amount.spelled) == (number, "kilogram", True)


@given(decimals, st.sampled_from([1, -1]))
def test_digits(language, number, sign):
    written = format_decimal(number * sign, "#,##0.00", locale=language.value)
    amount = only_amount(f"{written} kg", language)
    assert (amount.value, amount.step) == (Fraction(number) * sign, Fraction(1, 100))
    assert parse_cell(written, language).value == amount.value


@given(decimals, st.sampled_from(["EUR", "USD", "CZK", "GBP", "CHF"]))
def test_money(language, number, currency):
    amount = only_amount(format_currency(number, currency, locale=language.value), language)
    assert (amount.value, amount.unit.name) == (Fraction(number), currency)


@given(st.integers(0, 999))
def test_percentages(language, number):
    amount = only_amount(format_percent(Decimal(number) / 100, locale=language.value), language)
    assert (amount.value, amount.unit) == (number, PERCENT)


@given(st.dates(date(1500, 1, 1), date(2100, 12, 31)), st.sampled_from(["medium", "long", "full"]))
def test_dates(language, day, style):
    (period,) = parse_quantities(format_date(day, style, locale=language.value), language).periods
    assert period.start == period.end == (day.year, day.month, day.day)


@given(
    st.fractions(-(10**9), 10**9, max_denominator=1).flatmap(lambda n: st.sampled_from([n, n / 10, n / 100]))
)
def test_own_formatting(language, value):
    assert only_amount(f"{format_number(value, language=language)} kg", language).value == value
