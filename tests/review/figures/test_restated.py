"""One figure in two places, with the real models."""

import pytest

from belie.core.findings import LIKELY, Kind
from belie.documents.document import Document
from belie.models.catalog import MULTILINGUAL
from belie.review.figures.checks import check_figures


def checked(*texts, model=None):
    documents = [Document.from_text(text, name=f"file{index}.md") for index, text in enumerate(texts)]
    return list(check_figures(documents, model=model))


def errors(*texts, model=None):
    return [
        found for found in checked(*texts, model=model) if not found.agrees and found.confidence >= LIKELY
    ]


def report(*sections):
    return "# Report 2024\n\n" + "\n\n".join(
        f"## Part {n}\n\n{text}" for n, text in zip("ABCDEFGH", sections, strict=False)
    )


def table(corner, *rows, headers=("2024", "2023")):
    lines = [(corner, *headers), ["---"] * (len(headers) + 1), *rows]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


COSTS = table(
    "€ million", ("Freight costs", "12.4", "11.3"), ("Packaging", "7.9", "8.6"), ("Rent", "3.1", "3.0")
)

# The two sides agree with the first value and clash with the second.
CASES = [
    (
        Kind.FIGURE,
        "The orchard covers 140 hectares.",
        "We irrigate the orchard's {} hectares from the river.",
        "140",
        "165",
    ),
    (Kind.FIGURE, COSTS, "Freight costs came to €{} million in the year.", "12.4", "14.2"),
    (
        Kind.FIGURE,
        COSTS,
        table("€ million", ("Freight costs", "{}", "11.3"), ("Duties", "2.2", "2.1")),
        "12.4",
        "13.4",
    ),
    (Kind.DIRECTION, COSTS, "Spending on packaging {} in 2024.", "fell", "rose"),
    (
        Kind.DATE,
        "The cold store opened on 4 March 2024.",
        "Waste has been low since the cold store opened in {} 2024.",
        "March",
        "August",
    ),
    (
        Kind.FIGURE,
        "Schlüssel sind binnen 14 Tagen zurückzugeben.",
        "Wer die Frist von {} für die Rückgabe der Schlüssel versäumt, zahlt den Schlosser.",
        "zwei Wochen",
        "drei Wochen",
    ),
    (
        Kind.FIGURE,
        "Poplatek za skříňku činí 400 Kč ročně.",
        "Roční poplatek {} Kč za skříňku se platí na vrátnici.",
        "400",
        "500",
    ),
]


@pytest.mark.parametrize(("kind", "first", "second", "right", "wrong"), CASES)
def test_two_values_for_one_figure(kind, first, second, right, wrong):
    assert errors(report(first, second.format(right))) == []
    (found,) = errors(report(first, second.format(wrong)))
    assert found.kind is kind
    assert any(wrong in span.text for passage in found.passages for span in passage.highlights)


def test_a_tie_that_agrees_is_returned_with_both_places():
    (found,) = checked(report(COSTS, "Freight costs came to €12.4 million."))
    assert found.agrees
    assert found.reason == (
        "Line 13 gives €12.4 million; "
        'the table on line 7 gives EUR 12.4 million for "Freight costs" under "2024".'
    )


def test_a_change_is_held_against_the_levels_in_a_table():
    assert errors(report(COSTS, "Freight costs rose by 9.7%.")) == []
    (found,) = errors(report(COSTS, "Freight costs rose by 14.5%."))
    assert found.kind is Kind.DERIVED
    assert "9.7%" in found.reason


ENGLISH = "# Alder Mills Ltd: report 2024\n\nRevenue was €48.3 million in 2024."


def test_a_translation_is_held_against_its_original():
    german = "# Alder Mills Ltd: Bericht 2024\n\nDer Umsatz betrug im Jahr 2024 insgesamt {} Mio. Euro."
    assert errors(ENGLISH, german.format("48,3")) == []
    (found,) = errors(ENGLISH, german.format("43,8"))
    assert "file0.md" in found.reason
    assert "file1.md" in found.reason


def test_another_organisations_figure_is_not():
    assert checked(ENGLISH, ENGLISH.replace("Alder Mills", "Brook Tiles").replace("48.3", "43.8")) == []


def test_a_checkpoint_that_the_user_names_can_do_the_reading():
    assert len(errors(report(COSTS, "Freight costs came to €14.2 million."), model=MULTILINGUAL)) == 1


def test_nothing_to_check():
    assert checked() == checked("Good morning.") == []


HALVES = ("H1 2024", "H1 2023")
TRAPS = {
    "a footnote overrides the column's period": report(
        table("€ million", ("Backlog¹", "220.4", "190.7"), ("Rent", "3.1", "3.0"), headers=HALVES)
        + "\n\n¹ As at 30 June 2024, compared with 31 December 2023.",
        table("€ million", ("Backlog", "220.4", "171.2"), ("Duties", "2.2", "2.1"), headers=HALVES),
    ),
    "one label twice": report(
        table(
            "€ million",
            *(("Loans", "70.5", "66.1"), ("Leases", "9.5", "8.9"), ("Total non-current", "80.0", "75.0")),
            *(("Loans", "62.5", "58.3"), ("Taxes", "2.5", "2.7"), ("Total current", "65.0", "61.0")),
        ),
        "Non-current loans stood at €70.5 million.",
    ),
    "external and total": report(
        table("€ million", ("Total revenue", "412.6", "398.2"), ("Rent", "3.1", "3.0")),
        "External revenue was €388.4 million.",
    ),
    "plain and adjusted": report("EBIT was €41.3 million.", "Adjusted EBIT was €47.9 million."),
    "costs with a minus sign": report(
        table(
            "€ million",
            ("Freight costs", "-15.0", "-12.0", "-25.0%"),
            ("Rent", "-3.1", "-3.1", "0.0%"),
            headers=("2024", "2023", "Change"),
        ),
        "Freight costs rose by 25.0% to €15.0 million.",
    ),
    "a percentage from unrounded inputs": report(
        table("€ million", ("Licence income", "0.9", "0.8"), ("Rent", "3.1", "3.0")),
        "Licence income rose by 7.4%.",
    ),
    "a bound in a cell": report(
        table(
            "€ million",
            ("Licence income", "9.6", "3.2", ">100%"),
            ("Rent", "3.1", "3.1", "0.0%"),
            headers=("2024", "2023", "Change"),
        ),
        "Licence income rose by 200%.",
    ),
    "rows outside the table's unit": report(
        table("€ million", ("Earnings per share", "1.25", "1.10"), ("Employees", "2,140", "2,090")),
        "Earnings per share were €1.25. We had 2,140 employees.",
    ),
    "another year": report("Revenue was €48.3 million in 2024.", "Revenue was €43.8 million in 2022."),
    "a plan": report("Revenue was €48.3 million.", "We expect revenue of €52.0 million next year."),
    "rounding": report("We sold 4,230,000 jars.", "Sales of 4.2 million jars were a record."),
    "group and segments": (
        "# Report 2024\n\nRevenue was €95.2 million. "
        "Trade in the Marine segment and the Rail segment was steady.\n\n"
        "## Marine segment\n\nRevenue was €40.1 million.\n\n## Rail segment\n\nRevenue was €55.1 million."
    ),
    "shareholders in one template": report(
        *(
            f"{name} notified us on {day} 2024 that its share of the voting rights was {share}%."
            for name, day, share in (
                ("Arden Capital", "3 May", "3.12"),
                ("Belmont Trust", "9 June", "4.87"),
                ("Corvo Holding", "21 August", "5.04"),
                ("Dunmore Partners", "2 October", "3.45"),
            )
        )
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_traps_in_real_reports(trap):
    assert [found.reason for found in errors(TRAPS[trap])] == []


def test_the_known_errors_in_real_reports(data):
    from belie.review.figures.working.checks import check_working

    for name, page, working in (
        ("cs/zprava-o-stavu-otevrenych-dat-2023.pdf", 6, "35"),
        ("de/Daimler_Truck_Holding_2023.pdf", 13, "0.7"),
    ):
        comparisons = check_working(Document.from_file(data / "documents" / name))
        (found,) = [found for found in comparisons if not found.agrees and found.confidence >= LIKELY]
        assert found.passages[0].page == page
        assert working in found.reason
