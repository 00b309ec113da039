"""Pairs of sentences as tensors: split and looked up once, then cut into batches of like length."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from belie.models.protocol import Integers
from belie.models.trained.networks import Sentences
from belie.models.trained.vectors import WordVectors, split_words

_POOL = 64  # batches that are sorted together: enough to remove most padding, few enough to stay random
_TOKENS_A_PAIR = 128  # longer pairs go in smaller batches


class Ragged:
    """Rows of integers of any length, kept end to end on a device."""

    def __init__(self, rows: Sequence[Sequence[int]], device: str) -> None:
        self.lengths = np.array([len(row) for row in rows], np.int64)
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._values = torch.tensor([value for row in rows for value in row], device=device)

    def padded(self, rows: Sequence[int], padding: int = 0) -> tuple[Tensor, Tensor]:
        """The values, and a mask that is false for padding."""
        lengths = self.lengths[rows, None]
        places = np.arange(lengths.max())
        index = torch.from_numpy(np.where(places < lengths, self._starts[rows, None] + places, -1))
        index = index.to(self._values.device)
        return self._values[index].masked_fill(index < 0, padding), index >= 0


class WordPairs:
    def __init__(self, pairs: Sequence[tuple[str, str]], vectors: WordVectors, device: str) -> None:
        rows: dict[str, int] = {}
        texts = dict.fromkeys(text for pair in pairs for text in pair)
        ids = {text: [rows.setdefault(word, len(rows)) for word in split_words(text)] for text in texts}
        self._sides = [Ragged([ids[text] for text in side], device) for side in zip(*pairs, strict=True)]
        self._table = torch.from_numpy(vectors(list(rows))).to(device)
        self.lengths = np.column_stack([side.lengths for side in self._sides])

    def __getitem__(self, rows: Sequence[int]) -> tuple[Sentences, ...]:
        padded = (side.padded(rows) for side in self._sides)
        return tuple(Sentences(torch.nn.functional.embedding(ids, self._table), mask) for ids, mask in padded)


def batches(lengths: Integers, size: int, shuffler: random.Random | None = None) -> list[list[int]]:
    """Each row once. `lengths` has a column for each sequence of a row."""
    order = list(range(len(lengths)))
    if shuffler:
        shuffler.shuffle(order)
    # Rounded, the first length leaves the second something to decide.
    keys = [(first // 4, *rest, first) for first, *rest in lengths.tolist()]
    totals, step = lengths.sum(axis=1).tolist(), size * _POOL
    pools = (
        sorted(order[start : start + step], key=keys.__getitem__) for start in range(0, len(order), step)
    )
    found = [batch for pool in pools for batch in _cut(pool, totals, size)]
    if shuffler:
        shuffler.shuffle(found)
    return found


def _cut(rows: Sequence[int], totals: Sequence[int], size: int) -> Iterator[list[int]]:
    batch: list[int] = []
    longest = 0
    for row in rows:
        longest = max(longest, totals[row])
        if batch and (len(batch) == size or (len(batch) + 1) * longest > size * _TOKENS_A_PAIR):
            yield batch
            batch, longest = [], totals[row]
        batch.append(row)
    yield batch
