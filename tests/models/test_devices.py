"""The GPU's code path, run on the processor."""

import numpy as np
import pytest
from safetensors.numpy import save_file

from belie.core.errors import InputError, ModelError
from belie.models.checkpoints import fetch
from belie.models.devices import Device
from belie.models.loading import load_embedder, load_model
from belie.models.recipes import Recipe
from belie.models.tokenizing import Windows

torch = pytest.importorskip("torch")
from belie.models.attention import fuse_attention  # noqa: E402
from belie.models.pytorch import TorchRunner  # noqa: E402

PAIR = "The gate is shut.", "The gate is open."


def test_an_adapter_in_half_precision_matches_the_tuned_runtime(tiny, tmp_path):
    folder, _ = tiny(initializer_range=0.1)
    down, up = np.random.default_rng(0).normal(0, 0.3, (2, 32, 32)).astype(np.float16)
    save_file({"pooler.dense.down": down, "pooler.dense.up": up}, tmp_path / "adapter.safetensors")
    recipe = Recipe(str(folder), classify=True, adapter=tmp_path / "adapter.safetensors")
    windows, runner = Windows(folder, 512), TorchRunner(recipe, folder, Device.CPU)
    runner.halve(windows)
    logits = runner(windows.of_pair(*PAIR)[0])["logits"]
    adapted, stock = (load_model(folder, quantize=False, adapter=file) for file in (recipe.adapter, None))
    np.testing.assert_allclose(logits, adapted.read([PAIR]).logits, atol=0.02)
    assert np.abs(logits - stock.read([PAIR]).logits).max() > 0.1


def test_half_precision_is_dropped_where_it_overflows(tiny, capsys):
    folder, _ = tiny(edit=lambda model: model.bert.encoder.layer[0].output.dense.weight.mul_(1e6))
    windows, runner = Windows(folder, 512), TorchRunner(Recipe(str(folder), True), folder, Device.CPU)
    runner.halve(windows)
    assert "runs in fp32" in capsys.readouterr().err
    assert np.isfinite(runner(windows.of_pair(*PAIR)[0])["logits"]).all()


def test_embeddings_match_the_tuned_runtime():
    tuned = load_embedder()
    folder = fetch(tuned.name)
    runner = TorchRunner(Recipe(tuned.name, classify=False), folder, Device.CPU)
    texts = ["Rain fell.", "The ferry left the harbour two hours late."]
    states = runner([parts[0] for parts in Windows(folder, 512).of_texts(texts)])["states"]
    assert (states * tuned.embed(texts)).sum(axis=1).min() > 0.98


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_a_clear_error(tiny):
    with pytest.raises(ModelError, match="no CUDA device"):
        load_model(tiny()[0], device="cuda")


def test_an_unknown_device_is_a_clear_error():
    with pytest.raises(InputError, match="Choose cpu or cuda"):
        load_model("any", device="tpu")


@pytest.mark.parametrize("buckets", [8, 256])
def test_fused_attention_gives_the_stock_answers(tiny, buckets):
    settings = {"relative_attention": True, "share_att_key": True, "pos_att_type": ["p2c", "c2p"]}
    folder, _ = tiny("deberta-v2", position_buckets=buckets, pooler_hidden_size=32, **settings)
    runner = TorchRunner(Recipe(str(folder), True), folder, Device.CPU)
    grids = Windows(folder, 512).of_pairs([PAIR, (PAIR[0] * 9, PAIR[1])])
    stock = runner([grid[0][0] for grid in grids])["states"]
    fuse_attention(runner._model)
    assert all("forward" in vars(layer.attention.self) for layer in runner._model.deberta.encoder.layer)
    np.testing.assert_allclose(runner([grid[0][0] for grid in grids])["states"], stock, atol=1e-4)
