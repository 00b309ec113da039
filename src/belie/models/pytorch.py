"""Runs a checkpoint through transformers: on a GPU, or where the tuned runtime lacks its architecture."""

import inspect
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoModelForSequenceClassification

from belie.core.cores import allowed_cores
from belie.core.errors import ModelError
from belie.models.agreement import agree, sample_sequences
from belie.models.attention import fuse_attention
from belie.models.batches import Tokens, by_length
from belie.models.devices import Device
from belie.models.protocol import Floats
from belie.models.recipes import Recipe
from belie.models.tokenizing import Windows

_BATCH_TOKENS = {Device.CPU: 1024, Device.CUDA: 16_384}


class TorchRunner:
    def __init__(self, recipe: Recipe, folder: Path, device: Device) -> None:
        if device is Device.CUDA and not torch.cuda.is_available():
            raise ModelError(
                "PyTorch finds no CUDA device here. Check the driver and that torch is a CUDA build, "
                "or use --device cpu."
            )
        torch.set_num_threads(allowed_cores())
        self._recipe, self._folder, self._device = recipe, folder, device
        self._model = self._load(torch.float32)
        self._has_types = (
            "token_type_ids" in inspect.signature(self._model.forward).parameters
            and getattr(self._model.config, "type_vocab_size", 0) > 1
        )

    def halve(self, windows: Windows) -> None:
        """Go on in half precision if that agrees with fp32."""
        _, trial = sample_sequences(windows, self._recipe.classify)
        exact, whole = self(trial), self._model
        self._model = self._load(torch.float16)
        fuse_attention(self._model)
        if not agree(exact, self(trial)):
            print(f"{self._recipe.name}: fp16 disagrees with fp32 here, so it runs in fp32.", file=sys.stderr)
            self._model = whole

    def __call__(self, sequences: Sequence[Tokens]) -> dict[str, Floats]:
        order, parts = [], defaultdict(list)
        for batch in by_length(sequences, _BATCH_TOKENS[self._device]):
            order += batch
            for name, rows in self._outputs([sequences[index] for index in batch]).items():
                parts[name].append(rows.clone())  # not a view, which would keep every token's state
        # Fetched only now, so that a GPU works on one batch while the next is prepared.
        places = np.argsort(order)
        return {name: torch.cat(rows).float().cpu().numpy()[places] for name, rows in parts.items()}

    def _outputs(self, batch: Sequence[Tokens]) -> dict[str, Any]:
        lengths = np.array([len(tokens.ids) for tokens in batch])
        real = np.arange(lengths.max()) < lengths[:, None]

        def padded(values: Iterable[int], filler: int = 0) -> Any:
            rows = np.full(real.shape, filler, np.int64)
            rows[real] = np.fromiter(values, np.int64, lengths.sum())
            return torch.from_numpy(rows).to(self._device.value, non_blocking=True)

        mask = padded(repeat(1))
        ids = padded(
            chain.from_iterable(tokens.ids for tokens in batch), self._model.config.pad_token_id or 0
        )
        kinds = chain.from_iterable(tokens.types for tokens in batch)
        types = {"token_type_ids": padded(kinds)} if self._has_types else {}
        with torch.inference_mode():
            output = self._model(input_ids=ids, attention_mask=mask, output_hidden_states=True, **types)
        states = (output.get("hidden_states") or output["encoder_hidden_states"])[-1]
        if self._recipe.classify:
            return {"logits": output.logits, "states": states[:, 0]}
        return {"states": torch.nn.functional.normalize((states.float() * mask[..., None]).sum(dim=1))}

    def _load(self, dtype: Any) -> Any:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        kind = AutoModelForSequenceClassification if self._recipe.classify else AutoModel
        try:
            model = kind.from_pretrained(
                self._folder, use_safetensors=True, trust_remote_code=False, dtype=dtype
            )
        except (OSError, ValueError, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            raise ModelError(
                f"{self._recipe.name}: transformers cannot load it ({cause}) Use another checkpoint."
            ) from error
        factors = load_file(self._recipe.adapter) if self._recipe.adapter else {}
        for path, module in model.eval().requires_grad_(False).named_modules():
            name = path.removeprefix(f"{model.base_model_prefix}.")
            if f"{name}.down" in factors:
                module.weight += (factors[f"{name}.down"].float() @ factors[f"{name}.up"].float()).T
        return model.to(self._device.value)
