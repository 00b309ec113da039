import operator
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from belie.language.knowledge import Language
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.parsing import parse_quantities
from belie.quantities.units import comparable, conversion
from belie.quantities.vocabulary import symbols, unit_named

fractions = st.fractions(-1000, 1000, max_denominator=20)
points_inside = st.lists(fractions, min_size=3, max_size=3).map(sorted)
NOT_PHYSICAL = ("money", "percent", "points", "times")
# Units that pint lacks or, for the acre, defines by the survey foot.
IN_PINT = {
    "calendar_quarter": "3 month",
    "ten_years": "10 year",
    "metric_pound": "500 gram",
    "zentner": "50 kilogram",
    "quintal": "100 kilogram",
    "acre": "43560 foot ** 2",
}


def amount(text):
    return parse_quantities(text, Language.ENGLISH).amounts[0]


@given(
    points_inside,
    points_inside,
    st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]),
)
def test_a_result_lies_in_the_result_of_the_intervals(first, second, operation):
    assume(second[1])
    result = operation(Interval(first[0], first[2]), Interval(second[0], second[2]))
    assert operation(first[1], second[1]) in result


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("4.2 million", "4230000", "4250000"),
        ("240 staff", "240", "241"),
        ("about 240", "248", "260"),
        ("nearly 50", "47", "51"),
        ("more than 5", "5.1", "5"),
        ("at most 5", "5", "5.1"),
        ("12%", "12.4", "12.6"),
    ],
)
def test_what_a_wording_allows(text, inside, outside):
    assert Fraction(inside) in amount(text).interval
    assert Fraction(outside) not in amount(text).interval


def test_unit_sizes_agree_with_pint():
    registry = pytest.importorskip("pint").UnitRegistry(non_int_type=Fraction)
    for name, definition in IN_PINT.items():
        registry.define(f"our_{name} = {definition}")

    def known(name):
        return (
            f"our_{name}"
            if name in IN_PINT
            else name.replace("square_", "square ").replace("cubic_", "cubic ")
        )

    for dimension, names in symbols().items():
        for source, target in permutations(() if dimension in NOT_PHYSICAL else names, 2):
            factor, offset = conversion(unit_named(source), unit_named(target))
            assert 7 * factor + offset == registry.convert(Fraction(7), known(source), known(target))


def test_rates_convert_and_currencies_do_not():
    assert amount("£50 a month").to(amount("£1 a year").unit).value == 600
    assert not comparable(amount("£50").unit, amount("$50").unit)


@pytest.mark.parametrize("text", ["EUR 4.2 million", "12.5%", "3 percentage points", "6 feet", "1 hour"])
def test_a_formatted_value_reads_as_it_was_written(text):
    read = amount(text)
    assert format_value(read.value, read.unit, scale=read.scale) == text
