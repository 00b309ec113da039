import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair, Vote
from belie.reports.audit import audit_page
from belie.workbench.audit import audit
from belie.workbench.auditing.network import Network
from belie.workbench.auditing.transitivity import clashes

E, N, C = Label
LAMP = "The lamp in the hall is glowing.", "Some light falls on the floor."


def corpus(*rows):
    return [
        Pair(str(number), *row[:3], **(row[3] if len(row) > 3 else {})) for number, row in enumerate(rows, 1)
    ]


def quick(*rows):
    return audit(corpus(*rows), judge=False, language="en")


def ids(result, kind):
    return [problem.id for problem in result.problems_of(kind)]


def test_directions_come_from_the_corpus_or_from_reversed_pairs():
    result = quick(
        (*LAMP, C),
        (LAMP[1].upper(), LAMP[0], N),
        ("A tap drips.", "Water falls.", E, {"directions": (E, N)}),
        ("A bell rings.", "It is noon.", N),
        ("A bell rings.", " ", N),
    )
    assert result.directions == {"AcBBnA": 1, "AnBBcA": 1, "AeBBnA": 1}
    assert result.backward_from == {"reversed pair": 2, "corpus": 1}
    assert (ids(result, "asymmetric"), result.pairs, result.blank) == (["1", "2"], 5, 1)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "causes"),
    [
        ("The clerk is in the lift.", "The clerk is under the lift.", ["plain error"]),
        ("A clerk is in the lift.", "A clerk is on the stairs near the lift.", ["no common referent"]),
        ("A clerk opens the safe.", "A clerk closes the safe.", ["no common referent", "plain error"]),
        (
            "Two woman are in a lift.",
            "A tractor is singing.",
            ["ungrammatical", "nonsensical", "no common referent"],
        ),
    ],
)
def test_an_asymmetric_pair_gets_its_causes(premise, hypothesis, causes):
    (problem,) = quick((premise, hypothesis, N, {"directions": (C, N)})).problems_of("asymmetric")
    assert list(problem.causes) == causes


def test_a_rule_outranks_mere_asymmetry_and_a_sound_label_is_not_ranked():
    result = quick(
        (*LAMP, N, {"directions": (N, C)}),
        ("The bucket is full.", "The bucket is empty.", N),
        ("The gate is locked.", "The gate is not locked.", C),
    )
    wrong, asymmetric = result.problems_of("label")
    assert (wrong.id, wrong.suggestion, asymmetric.id) == ("2", C, "1")
    assert wrong.score > 0.5 > asymmetric.score
    assert "“full” against “empty”" in wrong.reason


def test_votes_rank_a_label_by_how_many_are_against_it():
    rows = [
        (LAMP[0], f"Reader {word} sees well.", E, {"votes": tuple(map(Vote, votes))})
        for word, votes in {"Ann": [E] * 5, "Bo": [E, E, E, N, N], "Cy": [E, N, N, N, N]}.items()
    ]
    result = quick(*rows)
    assert ids(result, "label") == ["3", "2"]
    assert "4 neutral, 1 entailment" in result.problems[0].reason


def test_a_two_class_label_is_doubted_only_for_what_it_rules_out():
    result = quick(
        ("A poodle naps.", "A dog naps.", None, {"ruled_out": E}),
        ("The bucket is full.", "The bucket is empty.", None, {"ruled_out": E}),
    )
    assert [(found.id, found.label, found.suggestion) for found in result.problems] == [
        ("1", "not_entailment", E)
    ]


def test_a_broken_triangle_names_the_other_two_pairs():
    dark = "No light reaches any part of the house."
    result = quick((*LAMP, E), (dark, LAMP[1], C), (LAMP[0], dark, N))
    (third,) = (problem for problem in result.problems if problem.id == "3")
    assert "pairs 1 and 2 together imply contradiction" in third.reason


worlds = st.frozensets(st.integers(0, 3), min_size=1)


@given(st.lists(st.tuples(worlds, worlds), max_size=30))
def test_labels_that_follow_from_sets_of_worlds_break_no_triangle(rows):
    def label(first, second):
        return E if first <= second else C if first.isdisjoint(second) else N

    pairs = [
        Pair("1", str(sorted(a)), str(sorted(b)), label(a, b), directions=(label(a, b), label(b, a)))
        for a, b in rows
    ]
    assert clashes(Network(pairs)) == {}


def test_duplicates_and_leaks():
    result = quick(
        (*LAMP, E, {"split": "train"}),
        (LAMP[0].lower(), LAMP[1], N, {"split": "test"}),
        (*LAMP[::-1], N, {"split": "dev"}),
        (LAMP[0], "It is evening.", N, {"split": "train"}),
        (LAMP[0], "It is evening.", None, {"split": "train"}),
    )
    assert (ids(result, "duplicate"), ids(result, "leak")) == (["1", "2"], ["1", "2", "3"])
    assert (result.repeats, result.shared_premises) == (2, 4)
    assert "reversed" in result.problems_of("leak")[-1].reason


def test_a_word_that_gives_the_label_away():
    endings = {E: "today", N: "today", C: "never"}
    rows = [
        (LAMP[0], f"Guest {at} reads {end}.", label) for at in range(40) for label, end in endings.items()
    ]
    found = quick(*rows).hypothesis_only
    assert ("never", C, 40, 1.0) in [(word.word, word.label, word.pairs, word.share) for word in found.words]
    assert not {"guest", "reads"} & {word.word for word in found.words}
    assert found.accuracy > found.majority_accuracy + 0.2


def test_each_pair_of_a_mixed_corpus_gets_the_rules_of_its_language():
    pairs = corpus(
        ("The bucket is full.", "The bucket is not full.", C),
        ("Der Eimer ist voll.", "Der Eimer ist nicht voll.", C),
        ("Kbelík je plný.", "Kbelík není plný.", C),
    )
    assert [found.rule for found in audit(pairs, judge=False).one_word_apart] == ["negation"] * 3


def test_a_corpus_with_no_labels_needs_no_model():
    result = audit(corpus((*LAMP, None)), model="no/such-model")
    assert (result.problems, result.labels, result.judge_agreement) == ((), {"none": 1}, None)


def test_an_unknown_reading_is_an_error():
    with pytest.raises(InputError, match="strict, scene"):
        audit(corpus((*LAMP, E)), reading="loose")


JUDGED = {
    "en": [
        ("The ferry left the harbour at dawn.", "A vessel departed early in the day.", C),
        ("The ferry left the harbour at dawn.", "The ferry left the harbour.", E),
        ("The rope is 3 metres long.", "The rope is 250 centimetres long.", E),
        ("The canteen serves soup.", "The printer is on the second floor.", N),
    ],
    "de": [
        ("Die Fähre verließ am frühen Morgen den Hafen.", "Ein Schiff ist abgefahren.", C),
        ("Die Fähre verließ am frühen Morgen den Hafen.", "Die Fähre verließ den Hafen.", E),
        ("Das Seil ist 3 Meter lang.", "Das Seil ist 250 Zentimeter lang.", E),
    ],
    "cs": [
        ("Učitelka ráno koupila na trhu čerstvá jablka.", "Učitelka nakoupila ovoce.", C),
        ("Učitelka ráno koupila na trhu čerstvá jablka.", "Učitelka koupila jablka.", E),
        ("Lano je dlouhé 3 metry.", "Lano je dlouhé 250 centimetrů.", E),
    ],
}


@pytest.mark.parametrize("language", JUDGED)
def test_the_judge_finds_wrong_labels_and_gives_the_way_back(language):
    result = audit(corpus(*JUDGED[language]))
    assert result.language == language
    assert sorted(ids(result, "label")[:2]) == ["1", "3"]
    assert result.backward_from == {"judge": len(JUDGED[language])}


def test_an_interrupted_audit_resumes_to_the_same_result(monkeypatch):
    monkeypatch.setattr("belie.workbench.auditing.opinions._CHUNK", 1)
    pairs, judged = corpus(*JUDGED["en"]), []

    def backend(function, chunks):
        for chunk in chunks:
            judged.append(chunk)
            if len(judged) == 3:
                raise KeyboardInterrupt
            yield function(chunk)

    unbroken = audit(pairs)
    with pytest.raises(KeyboardInterrupt):
        audit(pairs, cluster=backend)
    assert audit(pairs, cluster=backend) == unbroken
    assert len(judged) == len(pairs) + 1


def test_the_command_reads_a_gzipped_corpus(tmp_path):
    path = tmp_path / "pairs.csv.gz"
    path.write_bytes(
        gzip.compress(b"premise,hypothesis,label\n\x1b[2JThe pail is full,\x1b[2JThe pail is empty,AnBBcA\n")
    )
    command = ["corpus", "audit", str(path), "--no-judge"]
    result = json.loads(
        CliRunner().invoke(app, [*command, "--json", "--html", str(tmp_path / "a.html")]).stdout
    )
    assert (result["pairs"], result["directions"]) == (1, {"AnBBcA": 1})
    assert [(problem["id"], problem["kind"]) for problem in result["problems"]] == [
        ("1", "label"),
        ("1", "asymmetric"),
    ]
    assert "<svg" in (tmp_path / "a.html").read_text()
    summary = CliRunner().invoke(app, command).stdout
    assert "may be contradiction" in summary
    assert "\x1b" not in summary
    assert isinstance(CliRunner().invoke(app, [*command, "--html", str(path)]).exception, InputError)


def test_the_page_keeps_markup_as_text(page):
    markup = '<img src=x onerror="document.title=1"></svg>'
    pairs = corpus((f"{markup} is full", f"{markup} is empty", N, {"directions": (C, N)}))
    result = audit([replace(pairs[0], id="<b>1</b>")], judge=False, language="en")
    page.set_content(audit_page(replace(result, corpus="<i>mine</i>.csv")))
    assert page.locator("img, b, i").count() == 0
    assert page.locator(".card.label figure").first.inner_text() == f"{markup} is full"
    assert page.locator(".card.label mark").all_inner_texts() == ["full", "empty"]
    assert page.locator("svg rect.alarm").first.bounding_box()["width"] > 100


def test_sick_has_the_published_counts(data):
    result = audit(data / "corpora/sick/SICK.txt", judge=False)
    assert result.directions.items() >= {"AeBBcA": 8, "AcBBnA": 327, "AnBBcA": 276, "AeBBnA": 1513}.items()
    assert [bool(problem.causes) for problem in result.problems_of("asymmetric")] == [True] * 611
