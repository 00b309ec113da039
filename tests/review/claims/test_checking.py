import pytest

import belie
from belie import Document

REPORT = """# Harbour Ferries Ltd: annual report 2024

Harbour Ferries Ltd runs car ferries from its base in Falmouth. The new terminal opened on 14 June 2024.

The company does not carry livestock. Its flagship is the Morwenna. She was built in Gdansk.

## Revenue

Revenue by route (£ thousand)

| Route | 2024 | 2023 |
|---|---|---|
| Island route | 8,400 | 7,000 |
| Estuary route | 3,150 | 3,600 |
| Charters | 1,050 | 900 |
| Total revenue | 12,600 | 11,500 |

## Staff

At the end of 2024 the company employed 214 people.
"""


@pytest.fixture(scope="module")
def report():
    return belie.Sources(Document.from_text(REPORT, name="report.md"))


def checked(claim, *sources):
    against = [Document.from_text(text, name=f"source {at}") for at, text in enumerate(sources, 1)]
    return belie.check(Document.from_text(claim), against=against).claims[-1]


def cited(claim, stance):
    return [found.text for found in claim.evidence if found.stance == stance]


@pytest.mark.parametrize(
    ("text", "verdict", "evidence", "working"),
    [
        ("The island route earned £8.4 million in 2024.", "supported", "Island route", ""),
        ("The island route earned £7.0 million in 2024.", "contradicted", "Island route", "8,400"),
        ("Revenue from the island route rose by 20% in 2024.", "supported", "Island route", "20"),
        ("Revenue from the island route rose by 35% in 2024.", "contradicted", "Island route", "20"),
        ("Revenue from the estuary route grew in 2024.", "contradicted", "Estuary route", "fall"),
        (
            "The estuary route brought in a quarter of total revenue in 2024.",
            "supported",
            "Total revenue",
            "25",
        ),
        (
            "The estuary route and charters together earned £4.2 million in 2024.",
            "supported",
            "Charters",
            "4.2",
        ),
        ("The new terminal opened in June 2024.", "supported", "14 June", ""),
        ("The new terminal opened in October 2024.", "contradicted", "14 June", ""),
        ("Harbour Ferries carries livestock.", "contradicted", "livestock", ""),
        ("The flagship Morwenna was built in Gdansk.", "supported", "Gdansk", ""),
        ("Ende 2024 beschäftigte das Unternehmen 214 Menschen.", "supported", "214 people", ""),
        ("Na konci roku 2024 společnost zaměstnávala 340 lidí.", "contradicted", "214 people", ""),
        ("The island route earned £5.9 million in 2019.", "unverified", "", ""),
        ("The new terminal has a rooftop restaurant.", "unverified", "", ""),
        ("The canteen serves soup on Fridays.", "unverified", "", ""),
    ],
)
def test_claims_on_a_report(report, text, verdict, evidence, working):
    [claim] = belie.check(Document.from_text(text), against=report).claims
    assert claim.verdict == verdict
    assert working in claim.reason
    if evidence:
        assert any(
            evidence in found
            for found in cited(claim, "supports" if verdict == "supported" else "contradicts")
        )
    else:
        assert all(found.stance == "related" for found in claim.evidence)


def test_weak_support_does_not_hide_a_contradiction():
    denial = "The pump's warranty does not cover frost damage."
    claim = checked("The pump's warranty covers frost damage.", "The pump comes with a warranty.", denial)
    assert claim.verdict == "contradicted"
    assert cited(claim, "contradicts") == [denial]


@pytest.mark.parametrize(
    ("agreeing", "denying"),
    [
        ("The bridge opened in 1981.", "The bridge opened in 1974."),
        ("The hall has 400 seats.", "The hall has 650 seats."),
        ("Dogs are allowed on the beach.", "Dogs are not allowed on the beach."),
    ],
)
@pytest.mark.parametrize("one_file", [False, True])
def test_a_claim_on_which_the_sources_disagree_is_contradicted(agreeing, denying, one_file):
    claim = checked(agreeing, *([f"{agreeing}\n\n{denying}"] if one_file else [agreeing, denying]))
    assert claim.verdict == "contradicted"
    assert (cited(claim, "contradicts"), cited(claim, "supports")) == ([denying], [agreeing])


def test_many_agreeing_sources_do_not_crowd_out_one_denial():
    agreeing = [
        f"Dogs are allowed on the beach {when}." for when in ("daily", "now", "too", "as well", "again")
    ]
    claim = checked(
        "Dogs are allowed on the beach.", *agreeing, "Dogs are not allowed on the beach at any time."
    )
    assert claim.verdict == "contradicted"


def test_another_room_is_no_disagreement():
    assert (
        checked("Room 12 has 30 seats.", "Room 12 has 30 seats.", "Room 14 has 45 seats.").verdict
        == "supported"
    )
    assert checked("Room 12 has 30 seats.", "Room 14 has 45 seats.").verdict == "unverified"


FILLER = "The path winds past old orchards and quiet meadows towards the village. " * 70


@pytest.mark.parametrize(
    ("before_claim", "before_source"), [("", FILLER), (FILLER, "")], ids=["source", "answer"]
)
def test_long_input_is_not_cut(before_claim, before_source):
    claim = checked(before_claim + "The bridge opened in 1981.", before_source + "The bridge opened in 1974.")
    assert (claim.text, claim.verdict) == ("The bridge opened in 1981.", "contradicted")
    assert cited(claim, "contradicts") == ["The bridge opened in 1974."]


def test_the_text_comes_back_unchanged_and_claims_point_into_it(report):
    text = "  Hello! 🚲\r\n\r\nThe company **does not** carry livestock.  Anything else?\r\n"
    result = belie.check(Document.from_text(text), against=report).to_dict()
    [claim] = result["claims"]
    assert result["text"] == text
    assert claim["text"] == text[claim["start"] : claim["end"]] == "The company **does not** carry livestock."
    assert claim["verdict"] == "supported" and 0.5 < claim["confidence"] <= 1
    assert claim["evidence"][0].keys() >= {"file", "page", "line", "section", "text", "highlights", "stance"}


def test_a_source_with_no_statements_verifies_nothing():
    assert checked("The hall has 400 seats.", "# Only a heading").verdict == "unverified"
