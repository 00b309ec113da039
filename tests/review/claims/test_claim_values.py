import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.language.knowledge import Language
from belie.quantities.parsing import parse_quantities
from belie.review.claims.periods import Fit, fit
from belie.review.claims.values import agrees
from belie.review.claims.workings import direction
from belie.review.timing import Reporting


def amount(text):
    return parse_quantities(f"It was {text}.", Language.ENGLISH).amounts[0]


@pytest.mark.parametrize(
    ("claimed", "found", "verdict"),
    [
        ("$4.2 million", "$4,230,000", True),
        ("$4.4 million", "$4,230,000", False),
        ("about 300 seats", "308 seats", True),
        ("300 seats", "308 seats", False),
        ("more than half", "52%", True),
        ("more than half", "37%", False),
        ("between $80 and $90", "between $80 and $90", True),
        ("between $80 and $90", "between $85 and $95", False),
        ("at most $500", "at most $800", False),
        ("more than 200 seats", "more than 300 seats", True),
        ("450 seats", "more than 300 seats", None),
        ("250 seats", "more than 300 seats", False),
        ("more than 300 seats", "fewer than 300 seats", False),
    ],
)
def test_an_amount_is_as_exact_as_it_is_written(claimed, found, verdict):
    assert agrees(amount(claimed), amount(found)) is verdict


@given(st.integers(10**6, 10**9))
def test_a_rounded_claim_agrees_and_one_a_tenth_off_does_not(value):
    exact, millions = amount(f"${value:,}"), (value + 5_000) // 10_000 / 100
    assert agrees(amount(f"${millions:.2f} million"), exact)
    assert agrees(amount(f"${millions * 1.1:.2f} million"), exact) is False


def test_a_cost_shown_below_zero_rises_by_its_size():
    assert direction(amount("-$5"), amount("-$8")) == 1
    assert direction(amount("-$5"), amount("$3")) == 1
    assert direction(amount("$8"), amount("$5")) == -1


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        ("in 2024", "in 2024", Fit.SAME),
        ("in 2023", "in 2024", Fit.OTHER),
        ("in December 2024", "on 31 December 2024", Fit.SAME),
        ("in the first quarter of 2024", "in the second quarter of 2024", Fit.OTHER),
        ("in the first quarter of 2024", "in 2024", Fit.OTHER),
    ],
)
def test_how_a_figures_period_fits_the_claimed_one(claimed, found, expected):
    reporting, language = Reporting(2024), Language.ENGLISH
    one, other = (
        reporting.place(parse_quantities(text, language).periods[0], language) for text in (claimed, found)
    )
    assert fit(one, other, reporting) is expected
