import json

import pytest
import typer
from typer.testing import CliRunner

from belie.cli import eval as command
from belie.core.errors import InputError
from belie.core.verdicts import LABELS, Verdict
from belie.corpus.pairs import Pair
from belie.evaluation import entrants
from belie.evaluation import evaluate as evaluation

E, N, C = LABELS


@pytest.fixture
def asked(monkeypatch):
    """Stand in a judge whose verdict is the hypothesis's own text, so that it can be one-sided."""
    calls = []

    def judge_all(pairs, **options):
        calls.append(options)
        labels = [LABELS[LABELS.index(hypothesis)] for _, hypothesis in pairs]
        return [
            Verdict(said, {label: float(label == said) for label in LABELS}, "", 4, "likely")
            for said in labels
        ]

    monkeypatch.setattr(entrants, "judge_all", judge_all)
    return calls


def run(*arguments):
    app = typer.Typer()
    app.command()(command.evaluate)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_what_is_left_out_is_counted_and_contradictions_are_swapped(asked):
    pairs = [
        Pair("1", N, E, E),
        Pair("2", C, C, C),
        Pair("3", N, C, N),
        Pair("4", N, N),
        Pair("5", " ", N, N),
    ]
    result = evaluation.evaluate(pairs * 300)
    assert (result.pairs, result.unlabelled, result.blank) == (900, 300, 300)
    assert result.accuracy == pytest.approx(2 / 3)
    assert result.symmetry == evaluation.OneWay(600, 300, 0.5)


def test_a_late_bad_row_is_reported_before_any_judging(asked, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("premise,hypothesis,label\n" + "neutral,neutral,neutral\n" * 2000 + "a,b,maybe\n")
    with pytest.raises(InputError, match="line 2002"):
        evaluation.evaluate(path)
    assert not asked


def test_a_corpus_with_no_labels_is_an_error():
    with pytest.raises(InputError, match="--column label=NAME"):
        evaluation.evaluate([Pair("1", "It rains.", "It is wet.")])


def test_the_command_passes_its_options_on(asked, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("A,B,label\nneutral,entailment,1\nneutral,neutral,0\nneutral,neutral,-1\n")
    options = ["--column", "premise=A", "--column", "hypothesis=B", "--reading", "scene", "--model", "mine"]
    result = json.loads(run(path, *options, "--labels", "contradiction,entailment", "--json"))
    assert (result["pairs"], result["accuracy"], result["unlabelled"]) == (2, 1, 1)
    assert (asked[0]["reading"], asked[0]["model"]) == ("scene", "mine")

    summary = run(path, *options, "--labels", "0=contradiction, 1=entailment")
    assert "1 with no label" in summary
    assert "two classes, so scored as entailment or not; three-way: 50.0%" in summary
    with pytest.raises(InputError, match="--column: 'A' needs two sides"):
        run(path, "--column", "A")


def test_the_command_scores_ratings(asked, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("premise,hypothesis,rating\nneutral,neutral,5\nneutral,neutral,3\n")
    summary = run(path)
    assert "MSE 1.00" in summary
    assert "always the middle rating: MSE 2.00" in summary
    assert json.loads(run(path, "--json"))["accuracy"] is None


def test_the_real_judge_gets_easy_pairs_right():
    pairs = [
        Pair("1", "A woman is playing a violin on the stage.", "A woman is playing an instrument.", E),
        Pair("2", "A woman is playing a violin on the stage.", "The woman learned the violin in Vienna.", N),
        Pair("3", "The museum is open on Mondays.", "The museum is not open on Mondays.", C),
    ]
    result = evaluation.evaluate(pairs)
    assert (result.accuracy, result.symmetry.share) == (1, 0)
