"""Weighing a pair's attempts against each other and against silence.

Each attempt's odds are log-linear in its signs and in the model's answers. ``weights/fit_arithmetic.py``
fits the weights.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np

from belie.core.verdicts import LABELS, Label
from belie.inference.arithmetic.proofs import Attempt, Proof
from belie.models.protocol import PairModel

WEIGHTS = Path(__file__).with_name("weights.json")
_SUREST = 0.005  # checkpoints differ most in how sure they get, so nothing beyond this counts
_CERTAIN = 5.0  # the log odds where the two sides differ in nothing but their quantities

Pair = tuple[str, str]
Answers = Mapping[Pair, Sequence[float]]


class Entry(NamedTuple):
    attempt: Attempt
    pair: Pair  # its premise and hypothesis
    forward: bool  # False if they are the given pair's, swapped


def ask(entries: Iterable[Entry], model: PairModel) -> Answers:
    """The log odds of each label, for every probe and for the pair that it came from."""
    asked = (entry for entry in entries if entry.attempt.family != "parallel")
    pairs = list(dict.fromkeys(pair for entry in asked for pair in (entry.attempt.probe, entry.pair)))
    if not pairs:
        return {}
    chances = np.clip(model.predict(pairs), _SUREST, 1 - _SUREST)
    return dict(zip(pairs, np.log(chances / (1 - chances)).tolist(), strict=True))


def features(entry: Entry, answers: Answers) -> dict[str, float]:
    """Each sign counts once for the attempt's family and once for its family and label."""
    attempt = entry.attempt
    signs = {"bias": 1.0, **attempt.signs}
    for source, pair in (("probe", attempt.probe), ("plain", entry.pair)):
        signs |= {f"{source}_{label}": odds / 3 for label, odds in zip(LABELS, answers[pair], strict=True)}
    scopes = attempt.family, f"{attempt.family}/{attempt.label}"
    shared = {name: size for name, size in signs.items() if name.startswith("probe_")}
    return shared | {
        f"{scope}/{name}": float(size) for scope in scopes for name, size in signs.items() if size
    }


def decide(
    entries: Sequence[Entry], answers: Answers, weights: Mapping[str, float] | None = None
) -> Proof | None:
    """Whether to speak, and whether of a contradiction, does not depend on which side is the premise."""
    weights = weights or _weights()
    weighed = sorted(((exp(_log_odds(entry, answers, weights)), entry) for entry in entries), key=_strength)
    against = [item for item in weighed if item[1].attempt.label is Label.CONTRADICTION]
    others = [item for item in weighed if item[1].attempt.label is not Label.CONTRADICTION]
    total = 1 + _mass(weighed)
    if (chance := _mass(against) / total) > 0.5:
        told = [item for item in against if item[1].forward and item[0] > against[-1][0] / 10] or against
        return _proof(told[-1][1], Label.CONTRADICTION, chance)
    if (chance := _mass(others) / total) <= 0.5 or not others[-1][1].attempt.reason:
        return None  # no attempt is apt, or the quantities are literally the same
    forward = [item for item in others if item[1].forward]
    entailing = [item for item in forward if item[1].attempt.label is Label.ENTAILMENT]
    if (sure := _mass(entailing) / (1 + _mass(forward))) > 0.5:
        return _proof(entailing[-1][1], Label.ENTAILMENT, sure)
    entry = ([item for item in forward if item not in entailing] or others)[-1][1]
    return _proof(entry, Label.NEUTRAL, max(chance * (1 - sure), 0.51))


def _log_odds(entry: Entry, answers: Answers, weights: Mapping[str, float]) -> float:
    if entry.attempt.family == "parallel":
        return _CERTAIN
    return sum(weights.get(name, 0) * size for name, size in features(entry, answers).items())


def _strength(item: tuple[float, Entry]) -> tuple[float, str]:
    return item[0], item[1].attempt.reason


def _mass(items: Iterable[tuple[float, Entry]]) -> float:
    return sum(odds for odds, _ in items)


def _proof(entry: Entry, label: Label, confidence: float) -> Proof:
    attempt = entry.attempt
    spans = (attempt.premise, attempt.hypothesis) if entry.forward else (attempt.hypothesis, attempt.premise)
    reason = attempt.reason or "The numbers are the same."
    if label is Label.NEUTRAL and attempt.label is not label:
        reason = f"{reason} But the hypothesis says more than the premise."
    return Proof(label, reason, *spans, confidence)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])
