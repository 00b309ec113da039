import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair, notation
from belie.corpus.reading import read_corpus
from belie.workbench.audit import audit
from belie.workbench.repair import repair

E, N, C = Label
CASES = """
A clerk opens the safe. | A clerk closes the safe. | relabelled | AcBBcA
A poodle naps on the porch. | A dog naps on the porch. | relabelled | AeBBnA
A clerk is climbing onto a tram. | A clerk is getting off a tram. | relabelled | AcBBcA
There is no clerk humming and sorting mail. | A clerk is sorting mail. | incomparable | AnBBnA
A clerk is reading a letter. | The clerk is not reading a letter by a window. | incomparable | AnBBnA
A clerk is reading a letter. | Geese are crossing the road. | incomparable | AnBBnA
Two woman are sorting mail. | Nobody is sorting mail. | set aside | -
A tractor is singing. | Nobody is singing. | set aside | -
Ein Kellner sitzt am Fenster. | Ein Kellner steht am Fenster. | relabelled | AcBBcA
Ein Kellner singt und putzt das Fenster. | Ein Kellner schläft. | incomparable | AnBBnA
Číšník sedí u okna. | Číšník nesedí u okna. | relabelled | AcBBcA
"""


def log_of(result):
    with open(result.log, encoding="utf-8") as lines:  # noqa: PTH123
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_what_becomes_of_an_asymmetric_pair(tmp_path, case):
    premise, hypothesis, action, after = case.split(" | ")
    # The second label is wrong too, but symmetric.
    pairs = [
        Pair("1", premise, hypothesis, N, directions=(C, N)),
        Pair("2", premise, premise, C, directions=(C, C)),
    ]
    result = repair(pairs, tmp_path / "out.jsonl")
    (entry,) = log_of(result)
    assert (entry["action"], entry["before"], entry["after"] or "-") == (action, "AcBBnA", after)
    assert entry["pair"] == pairs[0].to_dict()
    written = [(pair.texts, notation(pair.directions), pair.label[0]) for pair in read_corpus(result.file)]
    kept = [] if action == "set aside" else [((premise, hypothesis), after, after[1])]
    assert written == [*kept, ((premise, premise), "AcBBcA", "c")]


def test_a_reversed_pair_gets_the_reversed_labels(tmp_path):
    texts = "A poodle naps.", "A dog naps."
    pairs = [Pair("1", *texts, E), Pair("2", *texts[::-1], C), Pair("3", texts[0], "It rains.", C)]
    result = repair(pairs, tmp_path / "out.csv")
    assert [(pair.label, pair.directions) for pair in read_corpus(result.file)] == [
        (E, (E, N)),
        (N, (N, E)),
        (C, None),
    ]
    assert result.one_direction == 1


# The lexicon settles every pair of these.
sentences = st.sampled_from(
    ["The pail is full.", "the pail is empty", "Geese hiss and flap.", "Two woman are in.", ""]
)
labels = st.sampled_from(Label)
rows = st.tuples(sentences, sentences, st.none() | labels, st.none() | st.tuples(labels, labels))


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(rows, max_size=8))
def test_no_asymmetry_is_left_and_a_second_run_changes_nothing(tmp_path, rows):
    pairs = [Pair(str(at), a, b, label, directions=both) for at, (a, b, label, both) in enumerate(rows)]
    pairs.append(Pair("last", "A tap drips.", "Water falls.", E))
    first = repair(pairs, tmp_path / "first.jsonl", language="en")
    second = repair(first.file, tmp_path / "second.jsonl", language="en")
    assert not audit(first.file, judge=False, language="en").problems_of("asymmetric")
    assert (tmp_path / "first.jsonl").read_bytes() == (tmp_path / "second.jsonl").read_bytes()
    assert log_of(second) == []
    written, logged = (
        {pair.id: pair for pair in read_corpus(first.file)},
        {entry["id"] for entry in log_of(first)},
    )
    for pair in pairs:
        if pair.id not in logged:
            assert (written[pair.id].label, written[pair.id].directions) == (pair.label, pair.directions)
        assert written.get(pair.id, pair).texts == pair.texts


def test_the_command_writes_the_corpus_and_its_log_and_never_over_the_input(tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.tsv"
    source.write_text("premise,hypothesis,label\nThe pail is full.,The pail is empty.,AnBBcA\n")
    command = ["corpus", "repair", str(source), str(output), "--layout", "sick"]
    for log in (source, output):
        assert isinstance(CliRunner().invoke(app, [*command, "--log", str(log)]).exception, InputError)
    assert not output.exists()
    assert "1 relabelled" in CliRunner().invoke(app, command).stdout
    assert "A_contradicts_B\tB_contradicts_A\trelabelled\tin.csv#1 > repair" in output.read_text()
    assert "“full” against “empty”" in (tmp_path / "out.tsv.log.jsonl").read_text(encoding="utf-8")
