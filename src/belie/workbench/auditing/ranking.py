"""How likely a label is to be wrong, from every witness that has something to say about it.

Each witness adds to the log-odds of the three labels. The weights are set by hand, not fitted.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from belie.core.verdicts import LABELS, Label
from belie.corpus.pairs import Directions, Pair
from belie.workbench.auditing.calibration import Estimate
from belie.workbench.auditing.one_word import Difference, Rule
from belie.workbench.auditing.results import Kind, Problem, label_name
from belie.workbench.auditing.transitivity import Clash

_E, _N, _C = Label
_OWN_LABEL = 3.0  # annotators are usually right
_LEAST_PROBABILITY = 0.01  # no verdict of the judge is surer than this
_RULES = {
    Rule.NEGATION: 7.0,
    Rule.OPPOSITE: 7.0,
    Rule.ARTICLES: 3.0,
    Rule.SYNONYM: 3.0,
    Rule.GENERAL: 3.0,
    Rule.SPECIFIC: 3.0,
    Rule.DROPPED: 3.0,
    Rule.ADDED: 3.0,
}
_VOTE, _WAY_BACK, _TRIANGLE, _TWIN = 1.5, 0.5, 1.0, 1.0
_MOST_TRIANGLES, _MOST_WORDS = 3, 4
_LISTED = 0.01  # a pair that scores less is not in doubt, and not in the ranking


class Testimony(NamedTuple):
    weights: Mapping[Label, float]
    statement: str


class Evidence(NamedTuple):
    estimate: Estimate | None
    difference: Difference | None
    directions: Directions | None  # as the corpus has them
    clashes: Sequence[Clash]
    twin_labels: frozenset[Label]  # of the pairs with the same sentences


def doubt(pair: Pair, evidence: Evidence, pairs: Sequence[Pair]) -> Problem | None:
    """The label as a problem, if it is in any doubt."""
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
    if score < _LISTED:
        return None
    own, suggestion = max(allowed, key=odds.__getitem__), max(rivals, key=odds.__getitem__)
    against = [said for said in testimonies if said.weights.get(suggestion, 0) > said.weights.get(own, 0)]
    reasons = "; ".join(said.statement for said in against or testimonies)
    lead = "may be" if against else "which is only a little likelier than"
    reason = f"Labelled {label_name(pair)}, {lead} {suggestion}: {reasons}."
    return Problem.of(pair, Kind.LABEL, round(score, 6), reason, suggestion=suggestion)


def _testimonies(pair: Pair, evidence: Evidence, pairs: Sequence[Pair]) -> Iterator[Testimony]:
    if evidence.estimate:
        yield _judge(evidence.estimate)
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


def _judge(estimate: Estimate) -> Testimony:
    chances = zip(LABELS, estimate.probabilities, strict=True)
    statement = f"the judge puts {estimate.label} at {max(estimate.probabilities):.0%}"
    if estimate.opinions[0].label is estimate.label:
        statement += f" ({estimate.opinions[0].reason.rstrip('.')})"
    if estimate.label is _N and estimate.uncovered:
        statement += "; only the hypothesis has " + ", ".join(
            f"“{word}”" for word in estimate.uncovered[:_MOST_WORDS]
        )
    return Testimony({label: math.log(chance + _LEAST_PROBABILITY) for label, chance in chances}, statement)


def _directions(pair: Pair, directions: Directions) -> Iterator[Testimony]:
    if _C in directions and pair.label is not _C:
        yield Testimony({_C: _WAY_BACK}, "it is labelled a contradiction in one direction")
    elif pair.label is _C and directions[1] is not _C:
        yield Testimony({_C: -_WAY_BACK}, f"the way back is labelled {directions[1]}")
