import pytest

from belie.documents.document import Document
from belie.review.authors import same_author
from belie.review.context import Obstacle, can_corefer, contexts, obstacles
from belie.review.timing import Reporting, reporting_period


def read(text, language="en"):
    return contexts(Document.from_text(text, language=language))


SEGMENTS = """# Annual report 2024

The group has two parts. Sales in the Marine segment and in the Rail segment were steady.

## Marine segment

Revenue was €40 million. Group revenue was €95 million.

## Rail segment

Revenue was €55 million. This segment won the tram order.
"""


def test_a_heading_gives_its_statements_their_part():
    *_, marine, group, rail, pointing = read(SEGMENTS)
    assert (marine.scope, group.scope, rail.scope) == ({"Marine"}, set(), {"Rail"})
    assert not can_corefer(marine, rail)
    assert obstacles(marine, group) == {Obstacle.PART}
    assert pointing.text == "This segment (Rail) won the tram order."


@pytest.mark.parametrize(
    ("language", "text", "resolved"),
    [
        ("en", "The roof was repaired in the previous year.", "previous year (2023)"),
        ("de", "Das Dach wurde im Vorjahr erneuert.", "Vorjahr (2023)"),
        ("cs", "Střecha byla opravena v předchozím roce.", "předchozím roce (2023)"),
        ("en", "The kiln was relined. It runs on gas.", "The kiln runs on gas."),
        ("en", "The kiln was relined. It is clear that gas is dear.", "It is clear"),
    ],
)
def test_years_and_pronouns_are_resolved(language, text, resolved):
    assert resolved in read(f"# 2024\n\n{text}", language)[-1].text


def test_other_years_and_other_rooms_are_other_things():
    first, second, third, fourth = read(
        "Sales rose in 2022. Sales fell in 2023. Room 4 is shut. Room 5 is open."
    )
    assert not can_corefer(first, second)
    assert can_corefer(first, second, dates_may_differ=True)
    assert obstacles(third, fourth) == {Obstacle.IDENTIFIER}


def test_the_reporting_period_of_an_interim_report_comes_from_its_columns():
    text = "| € million | H1 2025 | H1 2024 |\n|---|---|---|\n| Revenue | 41 | 39 |"
    assert reporting_period(Document.from_text(text, language="en")) == Reporting(2025, 6, interim=True)


def test_two_organisations_are_kept_apart_and_a_nameless_text_goes_with_either():
    first, second, nameless = (
        Document.from_text(text, language="en")
        for text in ("Alder Mills Ltd makes flour.", "Brook Tiles Ltd makes tiles.", "We make things.")
    )
    assert not same_author(first, second)
    assert same_author(first, nameless)
