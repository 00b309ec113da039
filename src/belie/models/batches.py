"""Token sequences to the graph's inputs: embeddings, and the index arrays that attention needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from belie.models.architectures import FAMILIES
from belie.models.protocol import Integers

EMBEDDINGS = ("word_embeddings", "position_embeddings", "token_type_embeddings")
_MASKED = -1e9


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: Sequence[int]
    types: Sequence[int]


def by_length(sequences: Sequence[Tokens], budget: int) -> Iterator[list[int]]:
    """Positions of the sequences, longest first, in groups of at most `budget` tokens when padded."""
    order = sorted(range(len(sequences)), key=lambda index: -len(sequences[index].ids))
    start = 0
    while start < len(order):
        size = max(1, budget // len(sequences[order[start]].ids))
        yield order[start : start + size]
        start += size


def first_position(config: Mapping[str, Any]) -> int:
    family = FAMILIES.get(config.get("model_type", ""))
    return config.get("pad_token_id", 1) + 1 if family and family.positions_follow_padding else 0


def token_limit(config: Mapping[str, Any]) -> int:
    return int(config.get("max_position_embeddings", 512)) - first_position(config)


class Feeder:
    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        self._config = config
        # Mapped, not read: a text touches few rows of a table that is most of the checkpoint.
        paths = (folder / f"{name}.npy" for name in EMBEDDINGS)
        self._words, self._positions, self._types = (
            np.load(path, "r") if path.exists() else None for path in paths
        )

    def __call__(self, batch: Sequence[Tokens]) -> dict[str, np.ndarray]:
        """Every input that a graph may have."""
        heads, count = self._config["num_attention_heads"], len(batch)
        lengths = np.array([len(tokens.ids) for tokens in batch])
        length = int(lengths.max())
        first = np.cumsum(lengths) - lengths
        real = np.arange(length) < lengths[:, None]
        sequence, position = np.nonzero(real)
        head = np.arange(heads)
        queries = np.where(real, first[:, None] + np.arange(length), 0) * 3 * heads + head[:, None, None]
        reach = self._config.get("conv_kernel_size", 0) // 2
        offsets = np.arange(-reach, reach + 1)
        inside = (position[:, None] + offsets >= 0) & (position[:, None] + offsets < lengths[sequence, None])
        distances = np.arange(-length, length + 1)
        return {
            "tokens": self._embed(batch, position),
            "queries": queries,
            "keys": queries + heads,
            "values": queries + 2 * heads,
            "mask": np.where(real, 0, _MASKED).astype(np.float32)[None, :, None, :],
            "unpad": (sequence * length + position)[:, None] + head * count * length,
            "first": first,
            "pooling": (sequence == np.arange(count)[:, None]).astype(np.float32),
            "neighbours": np.where(inside, np.arange(len(position))[:, None] + offsets, len(position)),
            "distances_up": self._buckets[distances],
            "distances_down": self._buckets[-distances],
            "runs_shape": np.array([heads, count, 2 * length + 1, length]),
        }

    def _embed(self, batch: Sequence[Tokens], position: Integers) -> np.ndarray:
        assert self._words is not None
        vectors: np.ndarray = np.asarray(
            self._words[np.concatenate([tokens.ids for tokens in batch])], np.float32
        )
        if self._positions is not None:
            vectors += self._positions[position + first_position(self._config)]
        if self._types is not None:
            types = np.concatenate([tokens.types for tokens in batch])
            vectors += self._types[np.minimum(types, len(self._types) - 1)]
        return vectors

    @cached_property
    def _buckets(self) -> Integers:
        """The row of DeBERTa's relative table for each distance; negative distances index from the end."""
        limit = token_limit(self._config)
        distances = np.r_[0 : limit + 1, -limit:0]
        farthest = self._config.get("max_relative_positions", -1)
        span = farthest = farthest if farthest > 0 else limit
        if self._config.get("position_buckets", -1) > 0:
            span = self._config["position_buckets"]
            near = span // 2
            spread = np.log(np.maximum(np.abs(distances), near) / near) / np.log((farthest - 1) / near)
            far = np.sign(distances) * (np.ceil(spread * (near - 1)) + near)
            distances = np.where(np.abs(distances) <= near, distances, far).astype(np.int64)
        return np.asarray(np.clip(distances + span, 0, 2 * span - 1))
