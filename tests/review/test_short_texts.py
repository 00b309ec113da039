"""The whole scan on texts of a few sentences, with the real checkpoints."""

import pytest

import belie

FILLER = {
    "en": "The garden lies behind the station. Visitors come mostly by train.",
    "de": "Der Garten liegt hinter dem Bahnhof. Die Gäste kommen meist mit dem Zug.",
    "cs": "Zahrada leží za nádražím. Návštěvníci jezdí většinou vlakem.",
}


def scanned(language, first, second):
    return belie.scan(belie.Document.from_text(f"# Info\n\n{first} {FILLER[language]} {second}")).findings


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("en", "The hearing must begin within 14 days.", "By law the hearing must begin within 30 days."),
        (
            "en",
            "The keeper mourns the loss of the old oak.",
            "The keeper celebrates the loss of the old oak.",
        ),
        ("en", "Dogs are not allowed in the glasshouse.", "Guests may bring their dogs into the glasshouse."),
        ("de", "Der Eintritt ist für Kinder kostenlos.", "Kinder müssen für den Eintritt bezahlen."),
        ("cs", "Poplatek za vstup je vratný.", "Poplatek za vstup není vratný."),
    ],
)
def test_a_plain_contradiction_is_the_one_finding(language, first, second):
    (finding,) = scanned(language, first, second)
    assert {passage.text for passage in finding.passages} == {first, second}


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("en", "The canteen serves soup on Fridays.", "The printer on floor two takes A3 paper."),
        ("en", "Room 12 has 30 seats.", "Room 14 has 45 seats."),
        ("en", "In 2023 the garden had 4,000 visitors.", "In 2024 the garden had 5,200 visitors."),
        ("en", "The north gate opens at nine.", "The south gate opens at ten."),
        ("en", "Adults pay 12 euros for a ticket.", "Children pay 6 euros for a ticket."),
        ("de", "Erwachsene zahlen 12 Euro Eintritt.", "Kinder zahlen 6 Euro Eintritt."),
        ("cs", "V roce 2023 přišlo 4 000 lidí.", "V roce 2024 přišlo 5 200 lidí."),
    ],
)
def test_look_alikes_give_none(language, first, second):
    assert scanned(language, first, second) == ()
