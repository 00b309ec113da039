"""The whole judge, on the real checkpoints."""

import json
from functools import cache

import pytest

import belie
from belie.core.errors import InputError, ModelError
from belie.core.verdicts import LABELS, PLAUSIBILITY_NAMES
from belie.inference.judge import MOST_CHARACTERS, judge_both_ways
from belie.models.catalog import ENGLISH
from belie.models.protocol import PairModel, Readout

E, N, C = LABELS
FOUNDED, SEATS = "The firm was founded on 4 March 1951.", "Room 12 has 30 seats."
BRIDGE, MISDATED = "The bridge opened in 1974.", "The bridge opened in 1981."
FILLER = " ".join(
    f"The {who} {what} {where}."
    for who in ("baker", "old ferryman", "school choir", "museum guide", "harbour pilot", "night porter")
    for what in ("likes to talk about the weather", "takes a long walk", "is often seen", "tells stories")
    for where in ("on quiet evenings", "near the market square", "in the spring", "after lunch")
)

STRICT = [
    ("The canteen serves soup on Fridays.", "The printer on floor two takes A3 paper.", N),
    (
        "The pump comes with a warranty. The pump's warranty does not cover frost damage.",
        "The pump's warranty covers frost damage.",
        C,
    ),
    ("The door is locked.", "The door is unlocked.", C),
    (FOUNDED, "The firm was founded in 1951.", E),
    (FOUNDED, "The firm was founded on 14 March 1951.", C),
    (SEATS, "Room 14 has 45 seats.", N),
    (SEATS, "Room 12 has 45 seats.", C),
    ("Der Umsatz betrug 1.250,5 Tsd. Euro.", "Der Umsatz betrug 1.250.500 Euro.", E),
    ("Tržby činily 1 250 000 Kč.", "Tržby činily 1,25 mil. Kč.", E),
    ("The fee is non-refundable.", "The fee is not refundable.", E),
    ("Poplatek je vratný.", "Poplatek není vratný.", C),
    ("A man holds two children in his arms.", "Three humans together.", E),
    ("A man holds two children in his arms.", "Four humans together.", N),
    ("A plumber is mending a tap.", "A girl is feeding the ducks.", N),
    ("A horse is being groomed by a girl.", "A girl is grooming a horse.", E),
    ("The crane lifts twelve tonnes.", "The crane's arm is 12 metres long.", N),
    ("A cyclist is entering the tunnel.", "A cyclist is leaving the tunnel.", C),
    ("Nobody is steering the barge.", "A sailor is steering the barge.", C),
    ("Die Kantine bietet freitags Suppe an.", "Der Drucker im Flur ist defekt.", N),
    ("Jídelna v pátek podává polévku.", "Tiskárna na chodbě je rozbitá.", N),
    ("The museum is closed on Mondays.", "Das Museum ist montags geöffnet.", C),
    ("Smlouvu podepsal ředitel.", "The director signed the contract.", E),
    ("The toll is $5.", "The toll is €6.", N),
    ("Der Vertrag wurde gekündigt.", "The cat is asleep on the sofa.", N),
]


@cache
def both_ways():
    return dict(zip(STRICT, judge_both_ways(case[:2] for case in STRICT), strict=True))


@pytest.mark.parametrize("case", STRICT, ids=lambda case: f"{case[0][:24]}/{case[1][-20:]}")
def test_strict_verdicts_are_right_symmetric_and_well_formed(case):
    given, turned = both_ways()[case]
    assert given.label is case[2]
    assert (given.label is C) == (turned.label is C)
    assert given.probabilities[C] == turned.probabilities[C]
    for verdict, texts in (given, case[:2]), (turned, case[1::-1]):
        assert sum(verdict.probabilities.values()) == pytest.approx(1)
        assert verdict.label is max(LABELS, key=verdict.probabilities.get)
        assert verdict.plausibility_name == PLAUSIBILITY_NAMES[round(verdict.plausibility)]
        assert round(verdict.plausibility) in {E: (4, 5), N: (2, 3, 4), C: (1, 2)}[verdict.label]
        for link in json.loads(json.dumps(verdict.to_dict()))["links"]:
            for span, text in zip((link["premise"], link["hypothesis"]), texts, strict=True):
                assert span is None or text[span["start"] : span["end"]] == span["text"]


def test_a_verdict_does_not_depend_on_the_batch():
    pair = STRICT[2][:2]
    alone = belie.judge(*pair)
    beside = belie.judge_all([(FILLER[:1700], BRIDGE), pair, STRICT[10][:2]], links=False)[1]
    assert beside.label is alone.label
    assert beside.probabilities == pytest.approx(alone.probabilities, abs=0.02)


@pytest.mark.parametrize("space", [" ", "\n\t", "\ufeff", "\u00a0"])
def test_stray_space_moves_only_the_offsets(space):
    clean = belie.judge("The door is locked.", "The door is unlocked.")
    spaced = belie.judge(f"{space}The door{space.strip(chr(0xFEFF))} is locked.", "The door is unlocked. ")
    assert spaced.probabilities == clean.probabilities
    assert [(link.premise.text, link.hypothesis.text) for link in spaced.links] == [("locked", "unlocked")]


def test_long_text_is_read_to_its_end_on_either_side():
    long = f"{FILLER} {BRIDGE}"
    assert len(long.split()) > 800
    ((given, turned),) = judge_both_ways([(long, MISDATED)])
    assert given.label is turned.label is C
    assert BRIDGE in given.reason
    assert BRIDGE in turned.reason
    assert given.links[0].premise.start >= len(FILLER)
    assert turned.links[0].hypothesis.start >= len(FILLER)


def test_a_paragraph_cites_the_sentence_that_decides():
    verdict = both_ways()[STRICT[1]][0]
    assert "does not cover frost damage" in verdict.reason
    assert "comes with" not in verdict.reason


def test_a_scene_takes_the_referent_for_granted():
    pairs = [
        ("A plumber is mending a tap.", "A girl is feeding the ducks."),
        ("A boy sleeps.", "A child rests."),
    ]
    unrelated, restated = belie.judge_all(pairs, reading="scene")
    assert (unrelated.label, unrelated.links) == (C, ())
    assert restated.label is E


class Stranger(PairModel):
    """A checkpoint that belie has no heads for, and whose states mean nothing to it."""

    name = "somebody/else"

    def read(self, pairs):
        readout = belie.load_model(ENGLISH).read(pairs)
        return Readout(readout.logits, readout.states[:, :0])


def test_any_three_way_model_needs_only_its_probabilities():
    cases = [STRICT[0], STRICT[2], STRICT[9]]
    verdicts = belie.judge_all([case[:2] for case in cases], model=Stranger())
    assert [verdict.label for verdict in verdicts] == [case[2] for case in cases]


def test_a_model_that_returns_nan_is_an_error():
    class Broken(Stranger):
        def read(self, pairs):
            readout = super().read(pairs)
            return Readout(readout.logits * float("nan"), readout.states)

    with pytest.raises(ModelError, match="NaN"):
        belie.judge(*STRICT[2][:2], model=Broken())


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        ([("Fine.", " \u200b")], {}, "hypothesis is empty"),
        ([("Fine.", "Fine."), (None, "Fine.")], {}, "premise of pair 2 is None"),
        (["ab"], {}, "Give each pair as"),
        ([("a" * (MOST_CHARACTERS + 1), "Fine.")], {}, "belie check"),
        ([], {"reading": "loose"}, "strict or scene"),
        ([], {"language": "fr"}, "en or de or cs"),
    ],
)
def test_bad_input_is_named(pairs, options, message):
    with pytest.raises(InputError, match=message):
        belie.judge_all(pairs, **options)


@pytest.mark.parametrize("text", ["?", "🚲", "42", "x " * 700, "no"], ids=lambda text: text[:4])
def test_text_that_is_hardly_a_sentence_gets_a_verdict(text):
    assert belie.judge(text, "The door is locked.", language="en").label is not E
