"""A corpus as a network: its distinct sentences, and the pairs that tie them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from belie.core.verdicts import Label
from belie.corpus.pairs import Directions, Pair
from belie.workbench.sources import sentence_key

Edge = tuple[int, int]  # the numbers of a premise and a hypothesis


class Network:
    """Pairs are known by their position, since a corpus can repeat an id."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        numbers: dict[str, int] = {}
        number = cache(lambda text: numbers.setdefault(sentence_key(text), len(numbers)))
        self.pairs = pairs
        self.edges: list[Edge] = [(number(pair.premise), number(pair.hypothesis)) for pair in pairs]
        positions = defaultdict(list)
        for position, edge in enumerate(self.edges):
            positions[edge].append(position)
        self.positions: dict[Edge, list[int]] = dict(positions)

    def reversed_of(self, position: int) -> Sequence[int]:
        first, second = self.edges[position]
        return self.positions.get((second, first), ()) if first != second else ()

    def directions(self) -> list[Directions | None]:
        """Each pair's own two labels, or else its label and that of the same pair reversed."""
        labels: dict[Edge, dict[Label, None]] = {}  # of the edges that occur reversed too
        for position, pair in enumerate(self.pairs):
            if (label := forward_label(pair)) and self.reversed_of(position):
                labels.setdefault(self.edges[position], {})[label] = None
        found = []
        for pair, (first, second) in zip(self.pairs, self.edges, strict=True):
            if pair.directions or not pair.label or (second, first) not in labels:
                found.append(pair.directions)
            else:
                found.append(max(((pair.label, other) for other in labels[second, first]), key=is_asymmetric))
        return found


def forward_label(pair: Pair) -> Label | None:
    return pair.directions[0] if pair.directions else pair.label


def is_asymmetric(directions: Directions | None) -> bool:
    return directions is not None and directions.count(Label.CONTRADICTION) == 1
