"""How likely a label is to be wrong, from every witness that has something to say about it.

Each witness adds to the log-odds of the three labels. The weights are set by hand, not fitted.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from belie.core.verdicts import LABELS, Label
from belie.corpus.pairs import Directions, Pair
from belie.workbench.auditing.one_word import Difference, Rule
from belie.workbench.auditing.opinions import Opinions
from belie.workbench.auditing.results import Kind, Problem, label_name
from belie.workbench.auditing.transitivity import Clash

_E, _N, _C = Label
_OWN_LABEL = 3.0  # annotators are usually right
_LEAST_PROBABILITY = 0.01  # no verdict of the judge is surer than this
_RULES = {
    Rule.NEGATION: 5.0,
    Rule.OPPOSITE: 5.0,
    Rule.ARTICLES: 3.0,
    Rule.SYNONYM: 3.0,
    Rule.GENERAL: 3.0,
    Rule.SPECIFIC: 3.0,
    Rule.DROPPED: 3.0,
    Rule.ADDED: 3.0,
}
_VOTE, _WAY_BACK, _TRIANGLE, _TWIN = 1.5, 1.0, 1.0, 1.0
_MOST_TRIANGLES = 3
_LISTED = 0.01  # a pair that no witness doubts scores less, and is not in the ranking


class Testimony(NamedTuple):
    weights: Mapping[Label, float]
    statement: str


class Evidence(NamedTuple):
    opinions: Opinions | None
    difference: Difference | None
    directions: Directions | None  # as the corpus has them
    clashes: Sequence[Clash]
    twin_labels: frozenset[Label]  # of the pairs with the same sentences


def doubt(pair: Pair, evidence: Evidence, pairs: Sequence[Pair]) -> Problem | None:
    """The label as a problem, if any witness speaks against it."""
    allowed = [pair.label] if pair.label else [label for label in LABELS if label is not pair.ruled_out]
    testimonies = list(_testimonies(pair, evidence, pairs))
    if not testimonies:
        return None
    odds = {
        label: math.exp(
            _OWN_LABEL * (label in allowed) + sum(said.weights.get(label, 0) for said in testimonies)
        )
        for label in LABELS
    }
    rivals = [label for label in LABELS if label not in allowed]
    score = sum(odds[label] for label in rivals) / sum(odds.values())
    own, suggestion = max(allowed, key=odds.__getitem__), max(rivals, key=odds.__getitem__)
    against = [said for said in testimonies if said.weights.get(suggestion, 0) > said.weights.get(own, 0)]
    if not against and score < _LISTED:
        return None
    reasons = "; ".join(said.statement for said in against or testimonies)
    lead = "may be" if against else "is more likely right than"
    reason = f"Labelled {label_name(pair)}, {lead} {suggestion}: {reasons}."
    return Problem.of(pair, Kind.LABEL, round(score, 6), reason, suggestion=suggestion)


def _testimonies(pair: Pair, evidence: Evidence, pairs: Sequence[Pair]) -> Iterator[Testimony]:
    if evidence.opinions:
        yield _judge(evidence.opinions)
    if (difference := evidence.difference) and difference.rule in _RULES:
        yield Testimony({difference.directions[0]: _RULES[difference.rule]}, f"one word apart ({difference})")
    if votes := Counter(vote.label for vote in pair.votes if vote.label):
        most, listed = (
            max(votes.values()),
            ", ".join(f"{count} {label}" for label, count in votes.most_common()),
        )
        weights = {label: _VOTE * max(votes[label] - most, -10) for label in LABELS}
        yield Testimony(weights, f"the votes are {listed}")
    if evidence.directions:
        yield from _directions(pair, evidence.directions)
    for clash in evidence.clashes[:_MOST_TRIANGLES]:
        others = " and ".join(pairs[position].id for position in clash.others)
        if clash.implied:
            yield Testimony({clash.implied: _TRIANGLE}, f"pairs {others} together imply {clash.implied}")
        elif pair.label:
            yield Testimony({pair.label: -_TRIANGLE}, f"pairs {others} together rule {pair.label} out")
    for label in LABELS:
        if label in evidence.twin_labels and label is not pair.label:
            yield Testimony({label: _TWIN}, f"a repeat of the pair is labelled {label}")


def _judge(opinions: Opinions) -> Testimony:
    forward, _ = opinions
    chances = zip(LABELS, forward.probabilities, strict=True)
    return Testimony(
        {label: math.log(chance + _LEAST_PROBABILITY) for label, chance in chances},
        f"the judge says {forward.label}, at {max(forward.probabilities):.0%} ({forward.reason.rstrip('.')})",
    )


def _directions(pair: Pair, directions: Directions) -> Iterator[Testimony]:
    if _C in directions and pair.label is not _C:
        yield Testimony({_C: _WAY_BACK}, "it is labelled a contradiction in one direction")
    elif pair.label is _C and directions[1] is not _C:
        yield Testimony({_C: -_WAY_BACK}, f"the way back is labelled {directions[1]}")
