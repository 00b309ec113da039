"""A three-way checkpoint: pairs of any length in, one row of logits each out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np

from belie.core.errors import ModelError
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL
from belie.models.batches import Tokens
from belie.models.protocol import Floats, PairModel, Readout, softmax
from belie.models.tokenizing import Windows

Runner = Callable[[Sequence[Tokens]], Mapping[str, Floats]]
_CHUNK = 4096  # pairs held as tokens at a time


def run_checked(name: str, runner: Runner, sequences: Sequence[Tokens]) -> Mapping[str, Floats]:
    outputs = runner(sequences)
    if not all(np.isfinite(values).all() for values in outputs.values()):
        raise ModelError(
            f"{name}: returned NaN or infinity, so its weights are broken. Use another checkpoint."
        )
    return outputs


class Classifier(PairModel):
    def __init__(self, name: str, windows: Windows, runner: Runner, columns: list[int], width: int) -> None:
        self.name = name
        self._windows, self._runner, self._columns, self._width = windows, runner, columns, width

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout:
        logits, states = [np.empty((0, len(LABELS)), np.float32)], [np.empty((0, self._width), np.float32)]
        stream = iter(pairs)
        while chunk := [(premise, hypothesis) for premise, hypothesis in islice(stream, _CHUNK)]:
            distinct = list(dict.fromkeys(chunk))
            grids = dict(zip(distinct, self._windows.of_pairs(distinct), strict=True))
            sequences = [tokens for grid in grids.values() for row in grid for tokens in row]
            outputs = run_checked(self.name, self._runner, sequences)
            ordered = outputs["logits"][:, self._columns]
            deciding, start = {}, 0
            for pair, grid in grids.items():
                size = len(grid) * len(grid[0])
                deciding[pair] = start + (
                    _deciding_window(ordered[start : start + size], len(grid)) if size > 1 else 0
                )
                start += size
            rows = [deciding[pair] for pair in chunk]
            logits.append(ordered[rows])
            states.append(outputs["states"][rows])
        return Readout(np.concatenate(logits), np.concatenate(states))


def _deciding_window(logits: Floats, claims: int) -> int:
    """Each part of the hypothesis takes the least neutral part of the premise, and the worst part decides."""
    chances = softmax(logits)
    grounds = len(logits) // claims
    rows = chances[:, NEUTRAL].reshape(claims, grounds).argmin(axis=1) + np.arange(claims) * grounds
    if (chances[rows].argmax(axis=1) == CONTRADICTION).any():
        return int(rows[chances[rows, CONTRADICTION].argmax()])
    return int(rows[chances[rows, ENTAILMENT].argmin()])
