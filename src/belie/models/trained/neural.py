"""A trained network, ready to read pairs."""

from collections.abc import Iterable
from itertools import batched
from pathlib import Path

import numpy as np
import torch

from belie.core.cores import allowed_cores
from belie.core.errors import InputError, ModelError
from belie.core.verdicts import LABELS
from belie.models.protocol import Floats, PairModel, Readout
from belie.models.trained.card import Card
from belie.models.trained.linear import stateless
from belie.models.trained.networks import NETWORKS, Attending
from belie.models.trained.sequences import WordPairs, batches
from belie.models.trained.storage import WEIGHTS, read_arrays
from belie.models.trained.vectors import WordVectors

_BATCH, _CHUNK = 64, 16_384


class NetworkModel(PairModel):
    """It runs on the processor, which reads a thousand pairs in the time that a GPU takes to start."""

    def __init__(self, folder: Path, card: Card) -> None:
        torch.set_num_threads(allowed_cores())
        self.name, self._architecture, self._vectors = str(folder), card.model, WordVectors.load(folder)
        weights = {name: torch.tensor(array) for name, array in read_arrays(folder / WEIGHTS)[0].items()}
        try:
            self._network = NETWORKS[card.model](self._vectors.width, card.settings["hidden"], 0).eval()
            self._network.load_state_dict(weights)
        except (RuntimeError, KeyError, TypeError) as error:
            raise ModelError(f"{folder}: its weights do not fit its settings. Train again.") from error

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout:
        parts = [np.empty((0, len(LABELS)), np.float32)]
        for chunk in batched(pairs, _CHUNK, strict=False):
            encoded, logits = (
                WordPairs(chunk, self._vectors, "cpu"),
                np.empty((len(chunk), len(LABELS)), np.float32),
            )
            with torch.inference_mode():
                for rows in batches(encoded.lengths, _BATCH):
                    logits[rows] = self._network(*encoded[rows]).numpy()
            parts.append(logits)
        return stateless(self.name, np.concatenate(parts))

    def attention(self, premise: str, hypothesis: str) -> Floats:
        """For each word of the hypothesis, its weights over the words of the premise."""
        if not isinstance(self._network, Attending):
            raise InputError(
                f"{self.name}: {self._architecture} has no attention. Name an attention or esim model."
            )
        with torch.inference_mode():
            _, weights = self._network.attend(*WordPairs([(premise, hypothesis)], self._vectors, "cpu")[[0]])
        return np.asarray(weights[0].numpy())
