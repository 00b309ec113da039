"""Pairs that a corpus holds twice: with different labels, or in different splits."""

from collections.abc import Iterator, Sequence

from belie.corpus.pairs import Pair
from belie.workbench.auditing.network import Network
from belie.workbench.auditing.results import Kind, Problem, label_name


def duplicates(network: Network) -> Iterator[Problem]:
    for positions in network.positions.values():
        if len(positions) > 1:
            pairs = [network.pairs[position] for position in positions]
            examples = {label_name(pair): pair for pair in reversed(pairs)}.values()
            for pair in pairs:
                if other := next((other for other in examples if _exclude(pair, other)), None):
                    reason = f"Pair {other.id} has the same sentences and the label {label_name(other)}."
                    yield Problem.of(pair, Kind.DUPLICATE, 1.0, reason)


def leaks(network: Network) -> Iterator[Problem]:
    for positions in network.positions.values():
        turned = network.reversed_of(positions[0])
        if len(positions) + len(turned) == 1:
            continue
        ways = [(_by_split(network, positions), 1.0, ""), (_by_split(network, turned), 0.5, ", reversed,")]
        for pair in (network.pairs[position] for position in positions):
            for examples, score, manner in ways if pair.split else ():
                if other := next((other for other in examples if other.split != pair.split), None):
                    reason = (
                        f"It is in {pair.split}, and pair {other.id} is the same{manner} in {other.split}."
                    )
                    yield Problem.of(pair, Kind.LEAK, score, reason)
                    break


def shared_premises(network: Network) -> int:
    placed = [
        (edge[0], pair.split) for pair, edge in zip(network.pairs, network.edges, strict=True) if pair.split
    ]
    last = dict(placed)
    shared = {premise for premise, split in placed if split != last[premise]}
    return sum(premise in shared for premise, _ in placed)


def _by_split(network: Network, positions: Sequence[int]) -> list[Pair]:
    pairs = (network.pairs[position] for position in reversed(positions))
    return list({pair.split: pair for pair in pairs if pair.split}.values())


def _exclude(one: Pair, other: Pair) -> bool:
    if one.label and other.label:
        return one.label is not other.label
    return (one.label or other.label) is (one.ruled_out or other.ruled_out) is not None
