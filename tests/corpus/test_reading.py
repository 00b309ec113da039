import json

import pytest

from belie.core.errors import InputError
from belie.core.verdicts import LABELS
from belie.corpus.pairs import Vote

E, N, C = LABELS


def labelled(*labels):
    return "premise\thypothesis\tlabel\n" + "".join(f"It rains.\tIt is wet.\t{label}\n" for label in labels)


def lines(*objects):
    return "\n".join(
        json.dumps({"premise": "It rains.", "hypothesis": "It is wet.", **row}) for row in objects
    )


@pytest.mark.parametrize(
    "header",
    [
        "premise,hypothesis,label",
        "sentence1,sentence2,gold_label",
        "Sentence A, Sentence B, entailment_judgment",
        "TEXT,HYPOTHESIS,Gold Label",
        "Prämisse,Hypothese,Klasse",
        "premisa,hypotéza,třída",
    ],
)
def test_usual_column_names(read, header):
    (pair,) = read(f"{header}\nIt rains.,It is wet.,entailment\n")
    assert (pair.id, pair.texts, pair.label, pair.extra) == ("1", ("It rains.", "It is wet."), E, {})


def test_named_columns_win_and_the_rest_are_kept(read):
    content = ",premise,Left,Right,rating\n0,old,It rains.,It is wet.,97\n"
    (pair,) = read(content, columns={"premise": "left", "hypothesis": "Right", "rating": "-"})
    assert pair.texts == ("It rains.", "It is wet.")
    assert pair.extra == {"(column 1)": "0", "premise": "old", "rating": "97"}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "no premise column among 'Left', 'Right'. Name it with --column premise=NAME"),
        ({"premise": "Left", "hypothesis": "Wrong"}, "there is no column 'Wrong' among 'Left', 'Right'"),
        ({"premise": "Left", "hypothesis": "Right", "label": "Gold"}, "there is no column 'Gold'"),
        ({"premise": "Left", "hypothesis": "left"}, "two roles"),
        ({"premiss": "Left"}, "not a role"),
    ],
)
def test_columns_that_cannot_be_found(read, columns, message):
    with pytest.raises(InputError, match=message):
        read("Left\tRight\nIt rains, hard.\tIt is wet.\n", columns=columns)


def test_two_sentences_and_a_label_need_no_header(read, caplog):
    pairs = read("It rains.\tIt is wet.\tentailment\nIt rains.\tIt is dry.\tcontradiction\n")
    assert [(pair.hypothesis, pair.label) for pair in pairs] == [("It is wet.", E), ("It is dry.", C)]
    assert "read as premise, hypothesis, label" in caplog.text


def test_other_files_with_no_header_take_column_numbers(read):
    content = "a1;It is wet.;It rains.\na2;It is dry.;It rains.\n"
    with pytest.raises(InputError, match="--column premise=1"):
        read(content)
    pairs = read(content, columns={"id": 1, "premise": 3, "hypothesis": 2})
    assert [(pair.id, pair.hypothesis) for pair in pairs] == [("a1", "It is wet."), ("a2", "It is dry.")]


def test_odd_gold_labels(read):
    odd = ["-", "-1", "contradictory", "NEUTRAL"]
    assert [pair.label for pair in read(labelled(*odd))] == [None, None, C, N]
    with pytest.raises(InputError, match="line 6: the label 'maybe' is unknown"):
        read(labelled(*odd, "maybe"))


def test_labels_in_other_languages_and_from_fact_checking(read):
    pairs = read(labelled("Widerspruch", "neutrální", "SUPPORTS", "NOT ENOUGH INFO"))
    assert [pair.label for pair in pairs] == [C, N, E, N]


def test_number_labels_need_their_order(read):
    content = lines({"label": 0}, {"label": "2"}, {"label": 1.0}, {"label": -1})
    with pytest.raises(InputError, match=r"line 1: .*--labels entailment,neutral,contradiction"):
        read(content)
    assert [pair.label for pair in read(content, labels=[C, E, N])] == [C, N, E, None]
    assert [pair.label for pair in read(content, labels={-1: C, 0: N, 1: E, 2: "-"})] == [N, None, E, C]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([E, N], "no meaning for the label 2"),
        ([E, E, C], "twice"),
        ([E, N, "false"], "'false' is not a label"),
    ],
)
def test_a_wrong_label_order(read, labels, message):
    with pytest.raises(InputError, match=message):
        read(labelled(2), labels=labels)


def test_a_two_class_label_only_rules_one_out(read):
    pairs = read(labelled("not_entailment", "No"), labels={"no": "not_contradiction"})
    assert [(pair.label, pair.ruled_out) for pair in pairs] == [(None, E), (None, C)]


@pytest.mark.parametrize(
    ("row", "label"),
    [
        (
            {
                "entailment_label": "NEUTRAL",
                "entailment_AB": "A_contradicts_B",
                "entailment_BA": "B_neutral_A",
            },
            N,
        ),
        ({"label": "AcBBnA"}, C),
        ({"directions": "AcBBnA"}, C),
        ({"label": "contradiction", "reverse_label": "neutral"}, C),
    ],
)
def test_both_directions_are_kept(read, row, label):
    (pair,) = read(lines(row))
    assert (pair.label, pair.directions) == (label, (C, N))


@pytest.mark.parametrize(
    "votes",
    [
        {"annotator_labels": ["neutral", "entailment", "neutral"]},
        {"annotator_labels": "['neutral', 'entailment', 'neutral']"},
        {"annotator_labels": "['neutral' 'entailment' 'neutral']"},
        {"votes": "n; e; n"},
        {"label1": "neutral", "label2": "entailment", "label3": "neutral", "label4": ""},
    ],
)
def test_every_annotators_label_is_kept(read, votes):
    undecided, merged = read(lines({"gold_label": "-", **votes}, votes))
    assert undecided.votes == merged.votes == (Vote(N), Vote(E), Vote(N))
    assert (undecided.label, merged.label) == (None, N)


def test_votes_may_name_their_annotator_and_a_tie_is_no_label(read):
    (pair,) = read(lines({"votes": [{"annotator": "a1", "label": "e"}, {"annotator": "a2", "label": "c"}]}))
    assert (pair.label, pair.votes) == (None, (Vote(E, annotator="a1"), Vote(C, annotator="a2")))


def test_ratings(read):
    rows = (
        {"rating": "4,5"},
        {"plausibility": "Likely"},
        {"ratings": [1, 5, 2]},
        {"rating": 0},
        {"rating": None},
    )
    assert [pair.rating for pair in read(lines(*rows))] == [4.5, 4, 2, 0, None]
    with pytest.raises(InputError, match="line 1: the rating '7' is not a number from 0 to 5"):
        read(lines({"rating": 7}))


def test_numbers_are_ratings_only_in_jocis_layout_or_by_option(read):
    assert read("CONTEXT,HYPOTHESIS,LABEL,CONTEXT_FROM,HYPOTHESIS_FROM\na,b,2,x,y\n")[0].rating == 2
    with pytest.raises(InputError, match="--column rating=NAME"):
        read(labelled(2))
    assert read(labelled(2), columns={"rating": "label"})[0].rating == 2


def test_the_first_set_of_evidence_is_the_premise(read):
    evidence = [["It rains.", "It is cold."], ["It pours."]]
    rows = {"claim": "It is wet.", "evidence": evidence}, {"claim": "It is wet.", "evidence": []}
    first, second = read("\n".join(map(json.dumps, rows)))
    assert (first.premise, first.extra, first.blank) == (
        "It rains. It is cold.",
        {"evidence": evidence},
        False,
    )
    assert second.blank


def test_one_split(read):
    content = lines({"split": "TRAIN"}, {"split": "TEST"})
    assert [pair.id for pair in read(content, split="Test")] == ["2"]
    with pytest.raises(InputError, match="Choose from test, train"):
        read(content, split="dev")


def test_a_format_version_that_a_data_frame_made_a_float_is_read(read):
    assert len(read("premise,hypothesis,format_version\nA tap drips.,Water falls.,1.0\n")) == 1
