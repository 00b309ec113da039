"""The workings themselves, which need no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from belie.inference.arithmetic.proving import MOST_QUANTITIES, prove_all, try_pair
from belie.language.knowledge import Language

ENGLISH = (Language.ENGLISH, Language.ENGLISH)


def workings(premise, hypothesis, language="en"):
    entries = try_pair((premise, hypothesis), (Language(language),) * 2)
    return [(entry.attempt.label[0], entry.attempt.reason) for entry in entries if entry.forward]


def without_model(premise, hypothesis):
    (proof,) = prove_all([(premise, hypothesis)], [ENGLISH], None)
    return proof and proof.label[0]


@pytest.mark.parametrize(
    ("stated", "claimed", "label"),
    [
        ("4,230,000 litres", "4.2 million litres", "e"),
        ("4,230,000 litres", "4.4 million litres", "c"),
        ("4.2 million litres", "4,230,000 litres", "n"),
        ("240 litres", "241 litres", "c"),
        ("248 litres", "about 240 litres", "e"),
        ("2 hectolitres", "200 litres", "e"),
        ("10 gallons", "38 litres", "e"),
        ("10 gallons", "45 litres", "c"),
        ("more than 50 litres", "more than 40 litres", "e"),
        ("more than 50 litres", "60 litres", "n"),
        ("more than 50 litres", "50 litres", "c"),
        ("between 20 and 30 litres", "at most 30 litres", "e"),
    ],
)
def test_sentences_that_differ_only_in_an_amount_need_no_model(stated, claimed, label):
    assert without_model(f"The vat holds {stated}.", f"The vat holds {claimed}.") == label


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("A man is cooking.", "Somebody cooks."),
        ("Two dogs are running.", "Two dogs are asleep."),
        ("The toll is not $5.", "The toll is not $6."),
        ("The mill made a loss in 2019.", "The mill made a loss in 2020."),
        ("It is " + "5 kg, " * (MOST_QUANTITIES + 1), "It is 6 kg."),
    ],
)
def test_silence_costs_no_model_call(premise, hypothesis):
    assert without_model(premise, hypothesis) is None


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label", "working"),
    [
        ("Jo had 30 figs, ate 4 and bought 9 more.", "Jo has 35 figs.", "e", "30 + 9 - 4 = 35"),
        ("Each of 6 trays holds 8 buns.", "There are 50 buns.", "c", "6 × 8 = 48"),
        ("We rode 60 km at 20 km/h.", "We rode for 180 minutes.", "e", "= 180 minutes"),
        ("Yield went from 80 to 60 tonnes.", "Yield fell by a quarter.", "e", "= 25%, a fall"),
        ("Yield went from 80 to 60 tonnes.", "Yield rose by 25%.", "c", "= 25%, a fall"),
        ("The levy went from 4% to 5%.", "The levy rose by one percentage point.", "e", "5% - 4% = 1"),
        ("A $60 lamp is sold at 10% off.", "The lamp costs $54.", "e", "USD 60 × (100% - 10%)"),
        ("Jo has 9 figs and Al twice as many.", "Al has 18 figs.", "e", "9 × 2 = 18"),
        ("The monthly fee is $40.", "The annual fee is $480.", "e", "USD 40 per month = USD 480"),
        ("It ran from 9:15 to 11:00.", "It ran for two hours.", "c", "is 1.75 hours"),
        ("She was born in May 1900 and died in June 1980.", "She died aged 80.", "e", "is 80"),
        ("A nun leads two boys and a dog.", "Three people walk.", "e", '"A nun" + "two boys" = at least 3'),
    ],
)
def test_the_working_is_among_the_attempts(premise, hypothesis, label, working):
    assert any(found == label and working in reason for found, reason in workings(premise, hypothesis))


def test_pears_do_not_add_to_apples():
    found = workings("Jo picked 5 apples and 4 pears, and Al picked 2 apples.", "11 apples were picked.")
    assert "e" not in dict(found)


def test_parts_may_be_rounded():
    found = workings("Rent was $1.2 million and power $2.4 million.", "Together they were $3.65 million.")
    assert ("n", "1.2") in [(label, reason[4:7]) for label, reason in found if "+" in reason]


PIECES = """0 1 2 12 0.5 -3 40% 2.5% $7 twice half 5km 0km/h 90 minutes 2020 1999 May 29 February 23:59
Monday men a woman dogs each per month of from to by and not more than
at most only total left rose before same year room"""
sentences = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=12).map(" ".join)


@settings(max_examples=300)
@given(sentences, sentences)
def test_any_pair_gives_spans_that_fit(premise, hypothesis):
    for attempt, pair, *_ in try_pair((premise, hypothesis), ENGLISH):
        for text, spans in zip(pair, (attempt.premise, attempt.hypothesis), strict=True):
            assert all(text[span.start : span.end] == span.text for span in spans)
