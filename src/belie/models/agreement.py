"""Whether a quicker form of a model gives the answers of fp32."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from belie.models.batches import Tokens
from belie.models.protocol import Floats, softmax
from belie.models.tokenizing import Windows

_MAX_PROBABILITY_SHIFT = 0.03  # on average over the trial pairs
_MIN_COSINE = 0.99


def sample_sequences(windows: Windows, classify: bool) -> tuple[list[Tokens], list[Tokens]]:
    """Sequences to calibrate on, and others to try the result on."""
    lines = (Path(__file__).parent / "samples.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [line.split("\t") for line in lines]
    if classify:
        sequences = [windows.of_pair(*pair)[0][0] for pair in pairs]
    else:
        sequences = [
            parts[0]
            for parts in windows.of_texts([" ".join(pair[: 1 + i % 3 // 2]) for i, pair in enumerate(pairs)])
        ]
    return sequences[0::2], sequences[1::2]


def agree(exact: Mapping[str, Floats], quick: Mapping[str, Floats]) -> bool:
    if "logits" in exact:
        shift = np.abs(softmax(exact["logits"]) - softmax(quick["logits"])).max(axis=1)
        return bool(shift.mean() <= _MAX_PROBABILITY_SHIFT)
    return bool((exact["states"] * quick["states"]).sum(axis=1).mean() >= _MIN_COSINE)
