"""Seeded splits in which a group of pairs stays together."""

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate

from belie.core.errors import InputError


def assign_splits(groups: Sequence[str], shares: Mapping[str, float], seed: int) -> list[str]:
    """A split for each pair, given its group. Shares may be fractions, percentages or counts."""
    if not all(name.strip() and 0 < share < math.inf for name, share in shares.items()):
        raise InputError("--splits: each split needs a name and a share above 0, as in train=80,test=20.")
    names = [name.strip().casefold() for name in shares]
    ends = [end * len(groups) / sum(shares.values()) for end in accumulate(shares.values())]
    sizes = Counter(groups)
    order = sorted(sizes)  # so that the order of the file does not matter
    random.Random(seed).shuffle(order)
    chosen, filled = {}, 0
    for group in order:
        chosen[group] = names[bisect_right(ends, filled + sizes[group] / 2)]
        filled += sizes[group]
    return [chosen[group] for group in groups]
