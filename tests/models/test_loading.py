import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from belie.core.cores import allowed_cores
from belie.core.errors import BelieError, InputError, ModelError
from belie.models import building
from belie.models.cache import build_once
from belie.models.catalog import ENGLISH
from belie.models.loading import load_model

PAIRS = [("The gate is shut.", "The gate is open."), ("Rain fell.", "It was wet.")]


def test_label_order_comes_from_the_checkpoint(tiny):
    def reverse(model):
        for tensor in model.classifier.parameters():
            tensor.copy_(tensor.flip(0))

    usual, _ = tiny()
    reversed_, _ = tiny(labels=("CONTRADICTION", "Neutral", "entailment"), edit=reverse)
    first, second = (load_model(folder, quantize=False).predict(PAIRS) for folder in (usual, reversed_))
    np.testing.assert_allclose(first, second, atol=1e-5)


@pytest.mark.parametrize("labels", [("LABEL_0", "LABEL_1", "LABEL_2"), ("entailment", "not_entailment")])
def test_unnamed_labels_ask_for_the_mapping(tiny, labels):
    with pytest.raises(ModelError, match="id2label"):
        load_model(tiny(labels=labels)[0])


def test_nan_is_an_error(tiny):
    folder, _ = tiny(edit=lambda model: model.bert.encoder.layer[0].output.dense.weight.fill_(float("nan")))
    with pytest.raises(ModelError, match="NaN"):
        load_model(folder).predict(PAIRS)


def test_int8_is_dropped_when_it_disagrees(tiny, own_cache, monkeypatch, capsys):
    monkeypatch.setattr(building, "_WEIGHT_LEVELS", (1,))
    folder, _ = tiny()
    np.testing.assert_array_equal(
        load_model(folder).predict(PAIRS), load_model(folder, quantize=False).predict(PAIRS)
    )
    assert "will run in fp32" in capsys.readouterr().err
    assert not list(own_cache.rglob("int8.*"))


def test_pickled_weights_are_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(b"not to be loaded")
    with pytest.raises(ModelError, match="never loads pickled"):
        load_model(tmp_path)


def test_damaged_weights_are_named(tiny):
    folder, _ = tiny()
    os.truncate(folder / "model.safetensors", 5000)
    with pytest.raises(ModelError, match=r"model\.safetensors: is damaged"):
        load_model(folder)


def test_another_architecture_names_the_extra(tiny, monkeypatch):
    folder, _ = tiny("electra")
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "belie.models.pytorch", raising=False)
    with pytest.raises(BelieError, match="train"):
        load_model(folder)


def test_a_failed_build_leaves_nothing_and_concurrent_ones_build_once(tmp_path):
    folder, builds = tmp_path / "built", []

    def interrupted(target):
        (target / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_once(folder, interrupted)
    assert not folder.exists()

    (tmp_path / "built.partial").mkdir()  # as a killed build leaves it
    (tmp_path / "built.partial" / "half").touch()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: build_once(folder, builds.append), range(4)))
    assert len(builds) == 1
    assert list(folder.iterdir()) == []


def test_a_cached_model_needs_neither_hub_nor_torch():
    load_model(ENGLISH)
    script = (
        f"import sys, belie; belie.load_model({ENGLISH!r}).predict([('a', 'b')]); "
        "print(sorted({'huggingface_hub', 'torch', 'onnx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_thread_setting(monkeypatch):
    monkeypatch.setenv("BELIE_THREADS", "3")
    assert allowed_cores.__wrapped__() == 3
    monkeypatch.setenv("BELIE_THREADS", "many")
    with pytest.raises(InputError, match="BELIE_THREADS"):
        allowed_cores.__wrapped__()
    monkeypatch.delenv("BELIE_THREADS")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {5}, raising=False)
    assert allowed_cores.__wrapped__() == 1
