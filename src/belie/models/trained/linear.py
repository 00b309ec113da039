"""The trained models that are one matrix: over bags of words, or over a checkpoint's final state."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from belie.core.errors import ModelError
from belie.models.protocol import Floats, PairModel, Readout
from belie.models.trained.card import Card
from belie.models.trained.storage import WEIGHTS, Arrays, read_arrays
from belie.models.trained.vectors import WordVectors

if TYPE_CHECKING:
    from belie.models.trained.bags import Rows


def stateless(name: str, logits: Floats) -> Readout:
    if not np.isfinite(logits).all():
        raise ModelError(f"{name}: returned NaN or infinity, so its weights are broken. Train again.")
    return Readout(logits, np.empty((len(logits), 0), np.float32))


@dataclass(frozen=True, slots=True)
class Layer:
    weights: Floats  # (inputs, outputs)
    bias: Floats
    scale: Floats | None = None  # for ratings: what each output stands for, or the ends of a single output

    def __call__(self, rows: Rows) -> Floats:
        return np.asarray(rows @ self.weights + self.bias, np.float32)

    def ratings(self, rows: Rows) -> Floats:
        assert self.scale is not None
        outputs = self(rows)
        if outputs.shape[1] == 1:
            return np.asarray(outputs[:, 0].clip(*self.scale))
        return np.asarray(self.scale[outputs.argmax(axis=1)])

    def arrays(self) -> Arrays:
        named = {"weights": self.weights, "bias": self.bias, "scale": self.scale}
        return {name: np.asarray(array, np.float32) for name, array in named.items() if array is not None}

    @classmethod
    def of(cls, arrays: Arrays) -> Layer:
        return cls(arrays["weights"], arrays["bias"], arrays.get("scale"))


class BagModel(PairModel):
    """`tfidf` reads pairs; `ordinal` and `svm` rate them."""

    def __init__(self, folder: Path, card: Card) -> None:
        from belie.models.trained.bags import Bags  # scikit-learn is slow to import

        arrays, vocabulary = read_arrays(folder / WEIGHTS)
        self.name, self._layer = str(folder), Layer.of(arrays)
        self._bags = Bags(vocabulary, arrays["idf"], WordVectors.load(folder) if card.model.rates else None)

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout:
        return stateless(self.name, self._layer(self._rows(pairs)))

    def rate(self, pairs: Iterable[tuple[str, str]]) -> Floats:
        return self._layer.ratings(self._rows(pairs))

    def _rows(self, pairs: Iterable[tuple[str, str]]) -> Rows:
        listed = list(pairs)
        return self._bags(listed) if listed else np.empty((0, len(self._layer.weights)))


class Refitted(PairModel):
    """A checkpoint with a new last layer: what a `head` is to whoever asks it without the judge."""

    def __init__(self, folder: Path, checkpoint: PairModel) -> None:
        self.name, self._checkpoint = str(folder), checkpoint
        self._layer = Layer.of(read_arrays(folder / WEIGHTS)[0])

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout:
        states = self._checkpoint.read(pairs).states
        return Readout(self._layer(states), states)
