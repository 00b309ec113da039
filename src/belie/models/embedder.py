"""A sentence embedder on the tuned runtime."""

from collections.abc import Iterable

import numpy as np

from belie.models.classifier import Runner, run_checked
from belie.models.protocol import Floats
from belie.models.tokenizing import Windows


class Embedder:
    def __init__(self, name: str, windows: Windows, runner: Runner, width: int) -> None:
        self.name = name
        self._windows, self._runner, self._width = windows, runner, width

    def embed(self, texts: Iterable[str]) -> Floats:
        """One unit vector a text. A long text gets the mean of its windows."""
        rows: dict[str, int] = {}
        order = [rows.setdefault(text, len(rows)) for text in texts]
        if not order:
            return np.empty((0, self._width), np.float32)
        windows = self._windows.of_texts(list(rows))
        states = run_checked(self.name, self._runner, [tokens for parts in windows for tokens in parts])[
            "states"
        ]
        sums = np.add.reduceat(states, np.cumsum([0, *map(len, windows[:-1])]))
        return np.asarray((sums / np.linalg.norm(sums, axis=1, keepdims=True))[order])
