"""The linear heads that turn a pair's evidence into probabilities, and the file that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from belie.core.errors import ModelError
from belie.models.protocol import Floats

FILE_NAME = "heads.safetensors"
SHIPPED = Path(__file__).with_name(FILE_NAME)
FORMAT_VERSION = "1"
_SEPARATOR = " | "


@dataclass(frozen=True, slots=True)
class Heads:
    """Each is a bias, then weights for the first columns of the evidence."""

    clash: Floats  # can both be true, if they are about the same thing?
    support: Floats  # if they do not clash, does the hypothesis follow?
    referent: Floats | None = None  # are they about the same thing? A scene takes that for granted.
    rating: Floats | None = None  # plausibility


def score(head: Floats, rows: Floats) -> Floats:
    # Summed row by row: a matrix product rounds differently with the size of the batch.
    return np.asarray(head[0] + (rows[:, : len(head) - 1] * head[1:]).sum(axis=1))


def chance(head: Floats, rows: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(score(head, rows) / 2))


def serialized(sets: Mapping[str, Heads]) -> bytes:
    """The content of a heads file. A trained folder's has one set, named for its checkpoint."""
    vectors = {
        f"{name}{_SEPARATOR}{field.name}": np.asarray(vector, np.float32)
        for name, heads in sets.items()
        for field in fields(heads)
        if (vector := getattr(heads, field.name)) is not None
    }
    return save(vectors, {"format_version": FORMAT_VERSION})


def read_heads(path: Path) -> dict[str, Heads]:
    sets: dict[str, dict[str, Floats]] = {}
    try:
        with safe_open(path, "numpy") as file:
            version, keys = (file.metadata() or {}).get("format_version"), file.keys()
            for key in keys:
                name, _, head = key.rpartition(_SEPARATOR)
                sets.setdefault(name, {})[head] = file.get_tensor(key)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path}: cannot be read ({error}). Fit the heads again.") from error
    if version != FORMAT_VERSION:
        raise ModelError(f"{path}: has format version {version}, not {FORMAT_VERSION}. Fit the heads again.")
    return {name: Heads(**vectors) for name, vectors in sets.items()}
