"""How figures are read from sentences and tables: measure, period, role and unit."""

from fractions import Fraction

import pytest

from belie.documents.document import Document
from belie.review.figures.events import read_events
from belie.review.figures.excerpts import around
from belie.review.figures.reading import read_series
from belie.review.figures.series import Role


def read(text, language="en"):
    return read_series(Document.from_text(f"# 2024\n\n{text}", language=language))


def summary(series):
    return [(float(figure.amount.value), figure.role, max(figure.when.years)) for figure in series.figures]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Revenue rose by 5% to €42 million (2023: €40 million)."),
        ("en", "Revenue was up 5% at €42 million, compared with €40 million a year earlier."),
        ("de", "Der Umsatz stieg um 5 % auf 42 Mio. € (i. V. 40 Mio. €)."),
        ("de", "Der Umsatz stieg um 5 % auf 42 Mio. € (Vorjahr: 40)."),
        ("cs", "Tržby vzrostly o 5 % na 42 mil. Kč z 40 mil. Kč v roce 2023."),
    ],
)
def test_a_level_with_its_change_and_its_comparative_is_one_series(language, text):
    (series,) = read(text, language)
    assert summary(series) == [
        (5, Role.CHANGE, 2024),
        (42e6, Role.LEVEL, 2024),
        (40e6, Role.COMPARATIVE, 2023),
    ]
    assert (series.keys, series.trend.sign) == ({"#revenue"}, 1)


def test_respectively_pairs_amounts_with_periods():
    (series,) = read("Rent was $9 million, $8 million and $6 million in 2024, 2023 and 2022, respectively.")
    assert summary(series) == [(9e6, Role.LEVEL, 2024), (8e6, Role.LEVEL, 2023), (6e6, Role.LEVEL, 2022)]
    assert not series.vague


def test_respectively_over_two_measures_is_not_guessed():
    assert all(
        series.vague for series in read("Rent and wages were $9 million and $8 million, respectively.")
    )


def test_a_plan_is_no_level():
    (series,) = read("We expect revenue of €50 million in 2025.")
    assert summary(series) == [(50e6, Role.PLAN, 2025)]


def test_the_number_of_a_clause_is_no_figure():
    (series,) = read("4.2 Invoices fall due after 30 days.")
    assert [figure.shown for figure in series.figures] == ["30 days"]


def test_the_tables_unit_does_not_hold_for_headcount_or_per_share_rows():
    rows = read(
        "| in € million | 2024 | 2023 |\n|---|---|---|\n| Revenue | 410.5 | 398.0 |\n"
        "| Earnings per share | 1.25 | 1.10 |\n| Employees | 2,140 | 2,090 |"
    )
    assert [(row.figures[0].amount.value, row.figures[0].amount.unit.name) for row in rows] == [
        (410_500_000, "EUR"),
        (Fraction(5, 4), "EUR"),
        (2140, ""),
    ]


def test_a_footnote_overrides_the_period_of_a_column():
    revenue, backlog = read(
        "| in € million | H1 2024 | H1 2023 |\n|---|---|---|\n| Revenue | 410.5 | 398.0 |\n"
        "| Backlog¹ | 220.4 | 190.7 |\n\n¹ As at 30 June 2024, compared with 31 December 2023."
    )
    assert revenue.figures[1].when.stretch[1] == (6, 30)
    assert backlog.figures[1].when.stretch[1] == (12, 31)


def test_one_label_twice_is_told_apart_by_the_subtotal_below():
    rows = read(
        "| € million | 2024 |\n|---|---|\n| Loans | 70.5 |\n| Leases | 9.5 |\n| Total non-current | 80.0 |\n"
        "| Loans | 12.5 |\n| Taxes | 2.5 |\n| Total current | 15.0 |"
    )
    assert [rows[0].keys, rows[3].keys] == [{"#debt", "#long_term"}, {"#debt", "#short_term"}]


def test_old_and_new_columns_are_one_measure_in_order():
    (series,) = read("| Fee in € | New | Previous |\n|---|---|---|\n| Locker | 12 | 15 |")
    assert summary(series) == [(12, Role.LEVEL, 2024), (15, Role.LEVEL, 2023)]


def test_a_table_of_contents_holds_no_figures():
    lines = "".join(
        f"| Chapter {name} | {page} |\n" for name, page in zip("ABCDEF", range(3, 30, 4), strict=False)
    )
    assert read(f"| Contents | Page |\n|---|---|\n{lines}") == ()


def test_a_date_is_an_event_unless_it_only_dates_a_figure():
    text = "# 2024\n\nSales were €4 million in 2024. The mill reopened on 6 May 2024. Gates close at 6 pm."
    events = read_events(Document.from_text(text, language="en"))
    assert [event.moment.span.text for event in events] == ["6 May 2024", "6 pm"]


def test_an_excerpt_keeps_the_subject_of_a_long_sentence():
    text = "The pension deficit, " + "after many further words, " * 12 + "was 40 million."
    start = text.index("40 million")
    excerpt = around(text, start, start + 10)
    assert excerpt.startswith("The pension deficit")
    assert excerpt.endswith("was [40 million].")
    assert len(excerpt) < len(text)


def test_two_compounds_that_share_their_ending_are_one_measure():
    (series,) = read("Die Personal- und Sachkosten stiegen auf 42 Mio. €.", "de")
    assert series.name.startswith("Die Personal- und Sachkosten")


@pytest.mark.parametrize(
    ("language", "headers"),
    [
        ("en", "Second edition | This edition"),
        ("de", "Bisher | Ab Vertragsbeginn"),
        ("cs", "Do 30. 4. 2024 | Od 1. 5. 2024"),
    ],
)
def test_two_versions_of_a_rate_are_one_series(language, headers):
    (series,) = read(f"| | {headers} |\n|-|-|-|\n| Taxi | 30 | 25 |", language)
    assert summary(series) == [(30, Role.LEVEL, 2023), (25, Role.LEVEL, 2024)]


@pytest.mark.parametrize(("caption", "unit"), [("Fees in pounds", "GBP"), ("Weight in pounds", "pound")])
def test_pounds_in_a_table_are_money_unless_it_weighs_things(caption, unit):
    (series,) = read(f"{caption}\n\n| | 2024 |\n|-|-|\n| Parcel | 30 |")
    assert series.figures[0].amount.unit.name == unit


def test_a_list_of_amounts_pairs_with_a_list_of_periods():
    (series,) = read("Freight cost $8 million, $9 million, and $7 million in 2022, 2023, and 2024.")
    assert [(value / 1e6, year) for value, _, year in summary(series)] == [(8, 2022), (9, 2023), (7, 2024)]
