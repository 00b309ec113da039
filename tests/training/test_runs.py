import errno
import json
from itertools import pairwise

import pytest
from typer.testing import CliRunner

import belie
from belie.cli.app import app
from belie.core.errors import InputError, ModelError

loop = pytest.importorskip("belie.training.loop")


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def die_at(step, monkeypatch, error=KeyboardInterrupt):
    """Returns the list of steps taken."""
    taken, real = [], loop.Trainer._step

    def counted(self, rows, rate):
        taken.append(rows)
        if len(taken) == step:
            raise error
        return real(self, rows, rate)

    monkeypatch.setattr(loop.Trainer, "_step", counted)
    return taken


def test_a_seed_repeats_and_another_differs(pairs, quick, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        belie.train(pairs, model="rnn", out=tmp_path / name, seed=seed, **quick | {"epochs": 1})
    assert weights(tmp_path / "a") == weights(tmp_path / "b") != weights(tmp_path / "c")


@pytest.mark.parametrize("step", [15, 50])
def test_a_killed_run_resumes_to_the_same_weights(step, pairs, quick, tmp_path, monkeypatch):
    options = quick | {"model": "mean", "epochs": 2, "batch_size": 8}
    whole = belie.train(pairs, out=tmp_path / "whole", **options)
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    taken = die_at(step, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        belie.train(pairs, out=tmp_path / "killed", **options)
    with pytest.raises(ModelError, match="has not finished"):
        belie.load_model(tmp_path / "killed")
    with pytest.raises(InputError, match="unfinished run with other data or settings"):
        belie.train(pairs[1:], out=tmp_path / "killed", **options)
    assert belie.train(pairs, out=tmp_path / "killed", **options) == whole
    assert weights(tmp_path / "killed") == weights(tmp_path / "whole")
    assert len(taken) <= 2 * 34 + 10


def test_training_stops_early_and_keeps_the_best_epoch(pairs, quick, tmp_path):
    misleading = [belie.Pair("1", *pair.texts, other.label) for pair, other in pairwise(pairs[:31])]
    options = quick | {"epochs": 30, "patience": 2, "learning_rate": 0.005}
    card = belie.train(pairs, model="mean", out=tmp_path, validation=misleading, **options)
    accuracies = [point["validation_accuracy"] for point in card.history]
    assert len(accuracies) < 8
    assert card.scores["accuracy"] == max(accuracies) > accuracies[-1]


def test_a_nan_loss_is_an_error_and_leaves_nothing(pairs, quick, tmp_path):
    with pytest.raises(ModelError, match=r"NaN.*--learning-rate"):
        belie.train(pairs, model="mean", out=tmp_path / "out", **quick | {"learning_rate": 1e30})
    assert not any(tmp_path.iterdir())


def test_a_folder_with_files_is_left_alone(pairs, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="is not empty"):
        belie.train(pairs, model="tfidf", out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_full_disk_is_an_error_after_which_the_run_resumes(pairs, quick, tmp_path, monkeypatch):
    die_at(20, monkeypatch, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(InputError, match="No space left"):
        belie.train(pairs, model="mean", out=tmp_path, **quick)
    lines = []
    belie.train(pairs, model="mean", out=tmp_path, report=lines.append, **quick)
    assert "Resuming in epoch 2." in lines


def test_two_runs_cannot_share_a_folder(pairs, quick, tmp_path):
    def intrude(_):
        with pytest.raises(InputError, match="another belie train"):
            belie.train(pairs, model="tfidf", out=tmp_path)

    assert (
        belie.train(pairs, model="mean", out=tmp_path, report=intrude, **quick | {"epochs": 1}).model
        == "mean"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "lstm"}, "Choose from tfidf"),
        ({"model": "tfidf", "epochs": 3}, "--epochs: tfidf has no such setting"),
        ({"model": "svm", "binary": True}, "learns ratings"),
        ({"model": "esim", "batch_size": 0}, "above 0"),
        ({"model": "esim", "learning_rate": float("nan")}, "above 0"),
        ({"model": "esim", "dropout": 1}, "below 1"),
        ({"model": "esim", "vectors": "missing.txt"}, "missing.txt: cannot be read"),
    ],
)
def test_bad_options_are_named(options, message, pairs, tmp_path):
    with pytest.raises(InputError, match=message):
        belie.train(pairs, out=tmp_path / "out", **options)
    assert not any(tmp_path.iterdir())


def test_the_commands_train_and_compare(corpus, glove, tmp_path, monkeypatch):
    def run(line):
        return CliRunner().invoke(app, line.split(), catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    assert "Trained tfidf on" in run(f"train {corpus} --model tfidf --out bags").stdout
    idle = "--epochs 1 --hidden 4 --learning-rate 1e-5"
    result = run(f"train {corpus} --model esim --out esim --binary --vectors {glove} {idle} --json")
    assert json.loads(result.stdout)["settings"]["hidden"] == 4
    assert "Epoch 1: loss" in result.stderr
    table = run(f"eval {corpus} --model esim --model bags").stdout
    assert "contradiction, not_contradiction" in table
    assert table.index("bags") < table.index("esim") < table.index("< 0.001") < table.index("negation")
    assert "Wrote map.svg" in run("attention Dogs. Cats. --model esim --out map.svg").stdout
