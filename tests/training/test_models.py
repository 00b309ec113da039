"""Each model is trained briefly, and must learn."""

import json
from dataclasses import replace

import numpy as np
import pytest

import belie
from belie.core.errors import InputError, ModelError
from belie.core.verdicts import LABELS
from belie.models.engine import Engine
from belie.training import head
from belie.training.attention import attention

E, N, C = LABELS
PNG = b"\x89PNG"


@pytest.fixture(scope="module")
def esim(pairs, quick, tmp_path_factory):
    folder = tmp_path_factory.mktemp("esim")
    belie.train(pairs, model="esim", out=folder, number_aware=True, **quick)
    return folder


@pytest.mark.parametrize("model", ["tfidf", "mean", "rnn", "attention", "esim"])
@pytest.mark.parametrize("binary", [False, True])
def test_a_classifier_learns(model, binary, pairs, unseen, quick, tmp_path):
    card = belie.train(pairs, model=model, out=tmp_path, binary=binary, **({} if model == "tfidf" else quick))
    result = belie.evaluate(unseen, model=tmp_path)
    assert result.accuracy > 0.9
    assert result.reading is None
    assert tuple(result.labels.classes) == card.labels == ((C, "not_contradiction") if binary else LABELS)
    assert json.loads((tmp_path / "training.json").read_text()) == json.loads(json.dumps(card.to_dict()))
    assert (tmp_path / "learning-curve.png").read_bytes().startswith(PNG)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".png", ".safetensors"}


@pytest.mark.parametrize("model", ["ordinal", "svm"])
def test_a_rater_learns_and_cannot_stand_behind_the_judge(model, pairs, unseen, glove, tmp_path):
    belie.train(pairs, model=model, out=tmp_path, vectors=glove)
    result = belie.evaluate(unseen, model=tmp_path)
    assert result.ratings.mse < 0.2
    assert result.accuracy is None
    with pytest.raises(ModelError, match="only a rating"):
        belie.judge("It rains.", "It pours.", model=tmp_path)
    with pytest.raises(InputError, match="gives ratings, and the corpus has none"):
        belie.evaluate([replace(pair, rating=None) for pair in unseen], model=tmp_path)


def test_a_fine_tuned_checkpoint_learns_and_runs_on_the_tuned_runtime(
    pairs, unseen, checkpoint, tmp_path, monkeypatch
):
    monkeypatch.setenv("BELIE_CACHE", str(tmp_path / "cache"))
    long = replace(pairs[0], premise="the dog runs " * 100)
    options = {
        "checkpoint": checkpoint,
        "learning_rate": 0.005,
        "epochs": 12,
        "patience": 12,
        "batch_size": 16,
    }
    card = belie.train([*pairs, long], model="transformer", out=tmp_path / "out", **options)
    assert card.data["left_out"] == {"too long for the checkpoint": 1}
    assert belie.evaluate(unseen, model=tmp_path / "out").accuracy > 0.9
    assert isinstance(belie.load_model(tmp_path / "out")._runner.__self__, Engine)


def test_a_head_follows_its_corpus_and_resumes(pairs, unseen, tmp_path, monkeypatch):
    def swapped(some):
        return [replace(pair, label={N: C, C: N}.get(pair.label, E)) for pair in some]

    def read_once_then_die(texts, *rest):
        asked.append(len(texts))
        if len(asked) == 2:
            raise KeyboardInterrupt
        return read_evidence(texts, *rest)

    asked, read_evidence = [], head.read_evidence
    monkeypatch.setattr(head, "_CHUNK", 24)
    monkeypatch.setattr(head, "read_evidence", read_once_then_die)
    options = {"model": "head", "out": tmp_path, "validation": swapped(pairs[39:48])}
    with pytest.raises(KeyboardInterrupt):
        belie.train(swapped(pairs[:39]), **options)
    belie.train(swapped(pairs[:39]), **options)
    assert asked == [24, 15, 15, 9]
    test = swapped(unseen[:12])
    result = belie.evaluate(test, model=tmp_path)
    assert (result.accuracy, result.reading) == (1, "strict")
    alone = belie.load_model(tmp_path).predict([pair.texts for pair in test])
    assert [LABELS[column] for column in alone.argmax(axis=1)] == [pair.label for pair in test]


def test_a_trained_folder_stands_behind_judge_and_check(esim, tmp_path):
    assert belie.judge("The dog swims today.", "The dog never swims.", model=esim).label is C
    source, claim = (
        belie.Document.from_text(text) for text in ("The dog swims today.", "The dog never swims.")
    )
    assert [found.verdict for found in belie.check(claim, against=source, model=esim).claims] == [
        "contradicted"
    ]


def test_a_two_class_model_cannot_stand_behind_the_judge(pairs, tmp_path):
    belie.train(pairs, model="tfidf", out=tmp_path, binary=True)
    with pytest.raises(ModelError, match="only contradiction or not"):
        belie.judge("It rains.", "It pours.", model=tmp_path)


def test_words_come_from_a_checkpoint_when_there_is_no_file(pairs, unseen, quick, checkpoint, tmp_path):
    belie.train(pairs, model="mean", out=tmp_path, **quick | {"vectors": checkpoint})
    assert belie.evaluate(unseen, model=tmp_path).accuracy > 0.9


def test_attention_is_drawn(esim, tmp_path):
    shown = attention(
        "The dog runs for $5 or $6.", "The dog never runs.", model=esim, out=tmp_path / "map.png"
    )
    assert shown.label == C
    assert np.shape(shown.weights) == (len(shown.hypothesis), len(shown.premise)) == (5, 10)
    assert np.sum(shown.weights, axis=1) == pytest.approx(1, abs=1e-5)
    assert (tmp_path / "map.png").read_bytes().startswith(PNG)
    with pytest.raises(InputError, match="no picture's name"):
        attention("A dog.", "A cat.", model=esim, out=tmp_path / "map.doc")
    with pytest.raises(InputError, match="no attention"):
        attention("A dog.", "A cat.", model=tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("training.json", '{"format_version": 2}', "format_version is 2"),
        ("training.json", "[1", "cannot be read"),
        ("weights.safetensors", "broken", "cannot be read"),
    ],
)
def test_a_damaged_folder_is_named(name, content, message, esim, tmp_path):
    folder = esim.copy(tmp_path / "copy")
    (folder / name).write_text(content)
    with pytest.raises(ModelError, match=f"{name}.*{message}"):
        belie.load_model(folder)
