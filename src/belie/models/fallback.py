"""Architectures that the tuned runtime does not cover run through transformers."""

import inspect
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from belie.core.errors import ModelError
from belie.models.batches import Tokens, by_length
from belie.models.classifier import Runner
from belie.models.engine import BATCH_TOKENS, allowed_cores
from belie.models.protocol import Floats


def transformers_runner(name: str, folder: Path, config: dict[str, Any]) -> Runner:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        import torch
        from transformers import AutoModelForSequenceClassification
    except ImportError as error:
        raise ModelError(
            f"{name}: is a {config.get('model_type')} model, which runs through transformers. "
            'Install belie with the train extra: pip install ".[train]" in its checkout.'
        ) from error
    torch.set_num_threads(allowed_cores())
    try:
        model = AutoModelForSequenceClassification.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
        ).eval()
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise ModelError(f"{name}: transformers cannot load it ({cause}) Use another checkpoint.") from error
    has_types = (
        "token_type_ids" in inspect.signature(model.forward).parameters
        and config.get("type_vocab_size", 0) > 1
    )

    def pad(rows: list[Sequence[int]], value: int) -> Any:
        return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, value)

    def run(sequences: Sequence[Tokens]) -> dict[str, Floats]:
        order, logits, states = [], [], []
        for batch in by_length(sequences, 4 * BATCH_TOKENS):
            ids = [sequences[index].ids for index in batch]
            inputs = {
                "input_ids": pad(ids, model.config.pad_token_id or 0),
                "attention_mask": pad([[1] * len(row) for row in ids], 0),
            }
            if has_types:
                inputs["token_type_ids"] = pad([sequences[index].types for index in batch], 0)
            with torch.inference_mode():
                output = model(**inputs, output_hidden_states=True)
            order += batch
            logits.append(output.logits.numpy())
            states.append(
                (output.get("hidden_states") or output["encoder_hidden_states"])[-1][:, 0].numpy().copy()
            )
        back = np.argsort(order)
        return {"logits": np.concatenate(logits)[back], "states": np.concatenate(states)[back]}

    return run
