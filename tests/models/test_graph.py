"""The lean graph computes what transformers computes."""

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from belie.models.loading import load_model

PAIRS = [
    ("The gate is shut.", "The gate is open."),
    ("A heron waits by the weir while the barges pass. " * 28, "A bird stands near water."),
    ("Rain.", "It is dry in the hills today."),
]
RELATIVE = {
    "relative_attention": True,
    "position_biased_input": False,
    "pos_att_type": ["p2c", "c2p"],
    "pooler_hidden_size": 32,
}
V3 = RELATIVE | {"position_buckets": 256, "share_att_key": True, "norm_rel_ebd": "layer_norm"}


def reference(folder, model):
    import torch

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    rows = []
    for pair in PAIRS:
        tokens = tokenizer.encode(*map(str.strip, pair))
        inputs = {"input_ids": torch.tensor([tokens.ids])}
        if getattr(model.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = torch.tensor([tokens.type_ids])
        rows.append(model(**inputs).logits.detach().numpy()[0])
    return np.array(rows)


@pytest.mark.parametrize(
    ("model_type", "settings"),
    [
        ("bert", {}),
        ("roberta", {"type_vocab_size": 1, "pad_token_id": 0}),
        ("xlm-roberta", {"type_vocab_size": 1, "pad_token_id": 0}),
        ("deberta-v2", V3),
        ("deberta-v2", V3 | {"conv_kernel_size": 3, "conv_act": "gelu"}),
        ("deberta-v2", RELATIVE | {"max_relative_positions": 64, "position_biased_input": True}),
        ("electra", {"embedding_size": 16}),  # runs through transformers
    ],
)
def test_logits_match_transformers(tiny, model_type, settings):
    folder, model = tiny(model_type, **settings)
    logits = load_model(folder, quantize=False).read(PAIRS).logits
    np.testing.assert_allclose(logits, reference(folder, model), atol=2e-3)


def test_an_adapter_is_added_to_the_weights(tiny, tmp_path):
    import torch

    down, up = np.random.default_rng(0).normal(size=(2, 32, 32)).astype(np.float32) / 4
    name = "encoder.layer.1.attention.output.dense"
    save_file({f"{name}.down": down[:, :2].copy(), f"{name}.up": up[:2]}, tmp_path / "adapter.safetensors")
    folder, model = tiny()
    model.bert.get_submodule(name).weight.data += torch.tensor(down[:, :2] @ up[:2]).T
    adapted = load_model(folder, quantize=False, adapter=tmp_path / "adapter.safetensors")
    np.testing.assert_allclose(adapted.read(PAIRS).logits, reference(folder, model), atol=2e-3)
