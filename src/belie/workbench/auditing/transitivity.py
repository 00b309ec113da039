"""Triangles of labels that cannot all be right.

If X entails Y, then X entails whatever Y entails, and contradicts whatever Y contradicts.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from belie.core.verdicts import Label
from belie.workbench.auditing.network import Network, forward_label

_E, _N, _C = Label
_MOST_TRIANGLES = 64  # for one entailment; the ranking needs a few, and a dense corpus has thousands


class Clash(NamedTuple):
    """What two other pairs say about a pair's label."""

    others: tuple[int, int]
    implied: Label | None  # or None if they only rule its own label out


def clashes(network: Network) -> dict[int, list[Clash]]:
    """By the position of each pair whose label stands in a broken triangle."""
    stated: dict[int, dict[int, tuple[Label, int]]] = defaultdict(dict)
    for start, end, label, position in _statements(network):
        stated[start].setdefault(end, (label, position))
    found = defaultdict(list)
    for x, y, z in _triangles(stated):
        (_, first), (implied, second), (label, third) = stated[x][y], stated[y][z], stated[x][z]
        if implied is _N or implied is label:
            continue
        for position, edge, clash in (
            (first, (x, y), Clash((second, third), None)),
            (second, (y, z), Clash((first, third), None)),
            (third, (x, z), Clash((first, second), implied)),
        ):
            # A claim about the way back bears on the label only through contradiction.
            if network.edges[position] == edge or (position != first and implied is _C):
                found[position].append(clash)
    return dict(found)


def _statements(network: Network) -> Iterator[tuple[int, int, Label, int]]:
    """The forward labels come first, so that they win over what another pair says of the way back."""
    labelled = [
        (position, label, *edge)
        for position, (pair, edge) in enumerate(zip(network.pairs, network.edges, strict=True))
        if (label := pair.label or forward_label(pair)) and edge[0] != edge[1]
    ]
    for position, label, first, second in labelled:
        yield first, second, label, position
    for position, label, first, second in labelled:
        directions = network.pairs[position].directions
        if label is _C or (directions and directions[1] is not _C):
            yield second, first, directions[1] if directions and label is not _C else _C, position


def _triangles(stated: dict[int, dict[int, tuple[Label, int]]]) -> Iterator[Sequence[int]]:
    for x, ends in stated.items():
        for y, (label, _) in ends.items():
            if label is _E and y in stated:
                for z in sorted(ends.keys() & stated[y].keys())[:_MOST_TRIANGLES]:
                    yield x, y, z
