"""What the rest of belie may ask of a model."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


def softmax(logits: Floats) -> Floats:
    # scipy has one, but takes longer to import than a pair takes to judge.
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


@dataclass(frozen=True, slots=True)
class Readout:
    logits: Floats  # (pairs, 3): entailment, neutral, contradiction
    states: Floats  # (pairs, hidden): the last layer's state of the first token


class PairModel(Protocol):
    name: str

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout: ...

    def predict(self, pairs: Iterable[tuple[str, str]]) -> Floats:
        """Probabilities of entailment, neutral and contradiction: one row a (premise, hypothesis) pair."""
        return softmax(self.read(pairs).logits)
