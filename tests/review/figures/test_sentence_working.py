"""The arithmetic that a sentence does itself. None of it needs a model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from belie.core.findings import LIKELY, Kind
from belie.documents.document import Document
from belie.review.figures.working.checks import check_working


def checked(text, language="en"):
    return list(check_working(Document.from_text(text, language=language)))


def errors(text, language="en"):
    return [found for found in checked(text, language) if not found.agrees and found.confidence >= LIKELY]


# Each sentence is sound with the first value and wrong with the second.
CASES = [
    ("en", Kind.DERIVED, "Orders fell from 80 in 2023 to 60 in 2024, a reduction of {}.", "25%", "35%"),
    (
        "en",
        Kind.DERIVED,
        "Rents rose by {} to €9.0 million (2023: €8.2 million).",
        "€0.8 million",
        "€1.8 million",
    ),
    ("en", Kind.DERIVED, "Sales rose by €4.0 million, or {}, to €84.0 million.", "5.0%", "8.0%"),
    ("en", Kind.DERIVED, "The margin widened from 6.5% to 8.0%, or by {} percentage points.", "1.5", "2.5"),
    ("de", Kind.DERIVED, "Der Absatz stieg von 200 auf 250 Tonnen, also um {} Prozent.", "25", "30"),
    (
        "cs",
        Kind.DERIVED,
        "Nájem se od ledna 2026 zvyšuje z 40 Kč na 50 Kč za metr, tedy o {} procent.",
        "25",
        "40",
    ),
    ("en", Kind.DERIVED, "Faults were found in 30 of these 1,500 valves, that is {}.", "2.0%", "2.8%"),
    ("en", Kind.DERIVED, "The rent is €350 a month, or {} a year.", "€4,200", "€4,800"),
    ("cs", Kind.DERIVED, "Nájem je 300 Kč měsíčně, což za rok činí {}.", "3 600 Kč", "4 200 Kč"),
    ("cs", Kind.DERIVED, "Nehod ubylo z 200 na 150, tedy o 50, což je pokles o {}.", "čtvrtinu", "třetinu"),
    ("en", Kind.DERIVED, "Of the 400 lamps, 300, or {}, were replaced.", "75%", "85%"),
    (
        "de",
        Kind.DERIVED,
        "Auf den Fonds entfielen {} % (das entspricht 1.200 Stimmen von 48.000).",
        "2,50",
        "7,50",
    ),
    ("cs", Kind.DERIVED, "Lesy tvoří 300 hektarů z celkových 1 200, tedy {}.", "čtvrtinu", "třetinu"),
    ("en", Kind.DERIVED, "We made 300 grants of £200 each, a total of {}.", "£60,000", "£66,000"),
    (
        "de",
        Kind.DERIVED,
        "Bei einem Preis von 4.000 Euro ergibt die Provision von 5 Prozent also {} Euro.",
        "200",
        "300",
    ),
    (
        "en",
        Kind.DERIVED,
        "With a list price of $800 and a rebate of 10%, the bill comes to {}.",
        "$720",
        "$700",
    ),
    ("en", Kind.TOTAL, "The fleet has {} vans, comprising 12 diesel, 20 hybrid and 9 electric.", "41", "45"),
    ("en", Kind.TOTAL, "Of 500 valves, 480 passed the test, leaving {} that were scrapped.", "20", "30"),
    (
        "cs",
        Kind.TOTAL,
        "Vyšlo {} map, přičemž 3 byly školní, 14 bylo turistických a 6 bylo leteckých.",
        "23",
        "20",
    ),
    ("de", Kind.TOTAL, "Wir haben 90 Plätze. Davon liegen 50 im Altbau und {} im Neubau.", "40", "55"),
    (
        "en",
        Kind.TOTAL,
        "The grant of {} is spent as follows:\n\n- €300 on books\n- €450 on travel",
        "€750",
        "€850",
    ),
    ("en", Kind.COUNT, "We run {} depots:\n\n- Leeds\n- Derby\n- Hull", "three", "four"),
    ("de", Kind.COUNT, "Es gibt {} Standorte: Kiel, Jena, Trier und Hof.", "vier", "fünf"),
    ("en", Kind.DIRECTION, "Output {} from 410 tonnes to 380 tonnes.", "fell", "rose"),
    ("cs", Kind.DIRECTION, "Počet žáků {} z 320 na 350.", "vzrostl", "klesl"),
    ("en", Kind.DATE, "The trial began on 3 May 2022 and ended on 9 March {}.", "2023", "2022"),
    (
        "en",
        Kind.DATE,
        "The lease runs from 1 January 2020 to 31 December 2024, a term of {} years.",
        "five",
        "seven",
    ),
]


@pytest.mark.parametrize(("language", "kind", "text", "right", "wrong"), CASES)
def test_a_wrong_figure_is_found_and_the_right_one_is_recorded(language, kind, text, right, wrong):
    sound = checked(text.format(right), language)
    assert kind in {found.kind for found in sound}
    assert all(found.agrees for found in sound)
    assert [found.kind for found in errors(text.format(wrong), language)] == [kind]


def test_the_reason_shows_the_working():
    (found,) = errors("Orders fell from 80 in 2023 to 60 in 2024, a reduction of 35%.")
    assert found.reason == "From 80 to 60 is a change of 25.0%, but the text says 35%."
    assert [span.text for span in found.passages[0].highlights] == ["80", "60", "35%"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Costs of €90 million consisted mainly of wages of €50 million and rent of €25 million."),
        ("en", "Stock of €60 million includes €30 million of steel and €20 million of timber."),
        ("en", "Profit rose by 12.4% to €0.9 million (2023: €0.8 million)."),
        ("en", "Net debt (loans less cash) was €93 million (2023: €88 million)."),
        (
            "en",
            "Land stood at €350 million (2023: €340 million), which rose by €7 million due to revaluation.",
        ),
        ("en", "Gains grew but were offset by a lost licence which earned $2 million against $9 million."),
        ("en", "We have three aims: Safety; Learning, Growth and Care; and Fair Pay."),
        ("en", "We sold $5 million of 5-year notes at 2.1% and $6 million of 30-year notes at 3.7%."),
        ("en", "Prices run from 98% to 100% of face value under the agreed reduction plan."),
        ("en", "Prices range from 97% to 100% of par according to the reduction schedule."),
        ("en", "The jury has nine members: a judge, three lawyers and five residents."),
        ("cs", "Spolek má dva sklady: velký v Lipové, kde bývá také archiv a dílna, a malý v Dubí."),
        (
            "de",
            "Es entfallen 40 (2022: 39) Mio. € auf Bau, 33 Mio. € auf Glas, 2 Mio. € auf Holz.",
        ),
        ("en", "A breach means any of items (1) through (4) above."),
        ("en", "Interest expense rose to -€14 million (2023: -€10 million)."),
        (
            "cs",
            "Kraj získal 210 z možných 400 bodů a zlepšil se o 20 bodů (zlepšení nastalo u 2 ze 6 oblastí).",
        ),
    ],
)
def test_sound_sentences_that_look_wrong(language, text):
    assert errors(text, language) == []


BREAKDOWN = """# Report 2024

Revenue in € thousand

| | 2024 | 2023 |
|---|---|---|
| Bread | 600 | 500 |
| Cakes | 300 | 380 |
| Coffee | 100 | 120 |
| Total revenue | 1,000 | 1,000 |

{}
"""


def test_a_share_is_held_against_the_row_and_the_total_of_a_table():
    assert [found.agrees for found in checked(BREAKDOWN.format("Cakes accounted for 30% of revenue."))] == [
        True
    ]
    (found,) = errors(BREAKDOWN.format("Cakes accounted for 38% of revenue."))
    assert "EUR 300 thousand of EUR 1,000 thousand is 30.0%" in found.reason
    assert len(found.passages) == 3


@pytest.mark.parametrize(
    "text",
    [
        "In 2023 cakes accounted for 38% of revenue.",
        "Cakes accounted for 38% of complaints.",
        "Cakes accounted for 38% of online revenue.",
        "Wedding cakes accounted for 22% of revenue.",
    ],
)
def test_a_share_of_something_else_is_left_alone(text):
    assert errors(BREAKDOWN.format(text)) == []


@settings(max_examples=40)
@given(st.integers(100, 90_000), st.integers(100, 90_000))
def test_a_change_worked_from_unrounded_levels_is_never_an_error(old, new):
    verb = "rose" if new > old else "fell"
    change = abs(new / old - 1) * 100
    assert (
        errors(f"Sales {verb} by {change:.1f}% to €{new / 100:.1f} million (2023: €{old / 100:.1f} million).")
        == []
    )


@settings(max_examples=40)
@given(st.lists(st.integers(20, 400), min_size=3, max_size=3), st.integers(-9, 9))
def test_a_total_of_counts_must_be_exact(parts, slip):
    text = "We own {} pumps, comprising {} small, {} medium and {} large.".format(sum(parts) + slip, *parts)
    assert bool(errors(text)) == bool(slip)


WORDS = [
    "rose",
    "fell",
    "by",
    "to",
    "from",
    "of",
    "the",
    "(",
    ")",
    ",",
    ":",
    "and",
    "respectively",
    "2023",
    "5%",
    "€4",
    "12",
    "May",
    "than",
    "total",
    "each",
    "which",
    "sales",
]


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*WORDS, "0", "0%", "€0"]), min_size=1, max_size=14))
def test_any_sentence_is_read_and_its_marks_lie_in_its_text(words):
    for found in checked("Sales " + " ".join(words) + "."):
        for passage in found.passages:
            assert all(passage.text[span.start : span.end] == span.text for span in passage.highlights)
