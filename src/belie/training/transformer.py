"""Fine-tuning a checkpoint. The result is an ordinary checkpoint, so the tuned runtime takes it."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor, nn

from belie.core.errors import InputError, ModelError
from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair
from belie.models.batches import token_limit
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.devices import Device
from belie.models.tokenizing import Windows
from belie.models.trained.sequences import Ragged
from belie.training.examples import Data
from belie.training.loop import Task, Trainer, has_bf16, seeded
from belie.training.runs import Fitted, Run
from belie.training.settings import Settings

_LAYER = re.compile(r"\.layers?\.(\d+)\.")


class TokenPairs:
    def __init__(self, pairs: Sequence[tuple[str, str]], windows: Windows, padding: int, device: str) -> None:
        tokens = [windows.of_pair(*pair)[0][0] for pair in pairs]
        self._ids = Ragged([sequence.ids for sequence in tokens], device)
        self._types = Ragged([sequence.types for sequence in tokens], device)
        self._padding, self.lengths = padding, self._ids.lengths[:, np.newaxis]

    def __getitem__(self, rows: Sequence[int]) -> tuple[Tensor, ...]:
        return *self._ids.padded(rows, self._padding), self._types.padded(rows)[0]


class Checkpoint(nn.Module):
    """Its embeddings and lower half stay as they are, which saves memory and time."""

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__()
        config = read_config(folder)
        try:
            self._columns, labels = label_columns(name, config), {}
        except ModelError:  # not yet an NLI model, so it gets a new last layer
            self._columns = list(range(len(LABELS)))
            names = [label.value for label in LABELS]
            labels = {"id2label": dict(enumerate(names)), "label2id": {n: at for at, n in enumerate(names)}}
        self.model = _load(name, folder, labels)
        self._has_types = config.get("type_vocab_size", 0) > 1
        lowest = self.model.config.num_hidden_layers // 2
        for path, weight in self.model.named_parameters():
            layer = _LAYER.search(path)
            is_top = "pooler" in path or not path.startswith(f"{self.model.base_model_prefix}.")
            weight.requires_grad_(int(layer[1]) >= lowest if layer else is_top)

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        extra = {"token_type_ids": types} if self._has_types else {}
        return self.model(input_ids=ids, attention_mask=mask.long(), **extra).logits[:, self._columns]


def _load(name: str, folder: Path, labels: Mapping[str, object]) -> nn.Module:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    try:
        return transformers.AutoModelForSequenceClassification.from_pretrained(
            folder,
            use_safetensors=True,
            trust_remote_code=False,
            dtype=torch.float32,
            ignore_mismatched_sizes=bool(labels),
            **labels,
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise ModelError(f"{name}: transformers cannot load it ({cause}) Use another checkpoint.") from error


def _windows(folder: Path) -> Windows:
    return Windows(folder, token_limit(read_config(folder)))


def within_limit(data: Data, settings: Settings) -> Data:
    """A label need not hold for a part of a pair, so one that is too long is left out, not cut."""
    windows = _windows(fetch(settings.checkpoint))

    def is_long(pair: Pair) -> bool:
        return sum(map(len, windows.of_pair(*pair.texts))) > 1

    return data.without(is_long, "too long for the checkpoint")


def fit_transformer(data: Data, settings: Settings, run: Run, device: Device) -> Fitted:
    folder = fetch(settings.checkpoint)
    with seeded(settings.seed, device):
        network, windows = Checkpoint(settings.checkpoint, folder), _windows(folder)
        padding = network.model.config.pad_token_id or 0
        training, validation = (
            TokenPairs(part.texts, windows, padding, device.value)
            for part in (data.training, data.validation)
        )
        fitted = Trainer(
            Task(network, training, validation, has_bf16(device)), data, settings, run, device
        ).fit()
    try:
        network.model.save_pretrained(run.output)
    except SafetensorError as error:
        raise InputError(
            f"{run.folder}: cannot be written ({error}). Free some space and run the command again."
        ) from error
    for pattern in ("tokenizer*.json", "special_tokens_map.json"):
        for path in folder.glob(pattern):
            shutil.copyfile(path, run.output / path.name)
    for path in run.output.glob("model*.safetensors"):  # safetensors lets only the owner read them
        shutil.copymode(run.output / "config.json", path)
    return fitted
