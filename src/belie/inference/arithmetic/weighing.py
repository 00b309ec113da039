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

from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL, Label
from belie.inference.arithmetic.proofs import Attempt, Family, Proof
from belie.models.protocol import PairModel

WEIGHTS = Path(__file__).with_name("weights.json")
_SUREST = 0.005  # checkpoints differ most in how sure they get, so nothing beyond this counts
_LEAST_SURE = 0.6  # in cross-validation, proofs below this are right only half the time
_LEAST_ODDS, _LEAST_ODDS_IF_AGREEING = -1.0, -4.5
_WORTH_SAYING = 3.0  # the odds of a working that is shown beside a literal match
_EVIDENT = {Family.PARALLEL: 5.0, Family.APART: 3.0}  # these need no probe, and have fixed log odds

Pair = tuple[str, str]
Answers = Mapping[Pair, Sequence[float]]


class Entry(NamedTuple):
    attempt: Attempt
    pair: Pair  # its premise and hypothesis
    forward: bool  # False if they are the given pair's, swapped
    overlap: float  # from -1 to 1: how much of its hypothesis's wording is in its premise


class Weighed(NamedTuple):
    odds: float
    entry: Entry

    @property
    def label(self) -> Label:
        return self.entry.attempt.label


def ask(entries: Iterable[Entry], model: PairModel) -> Answers:
    """The log odds of each label, for every probe and for the plain pair that it came from."""
    pairs: dict[Pair, None] = {}
    for entry in entries:
        if entry.attempt.family not in _EVIDENT:
            pairs[entry.attempt.probe] = pairs[entry.pair] = None
    if not pairs:
        return {}
    chances = np.clip(model.predict(list(pairs)), _SUREST, 1 - _SUREST)
    return dict(zip(pairs, np.log(chances / (1 - chances)).tolist(), strict=True))


def is_apt(entry: Entry, answers: Answers) -> bool:
    """Only a result that agrees may outweigh the model's doubt that both sides count the same thing."""
    attempt = entry.attempt
    if attempt.family in _EVIDENT:
        return True
    agrees = attempt.label is Label.ENTAILMENT and attempt.family is Family.DERIVED
    if agrees and not attempt.signs["givens"]:
        return True
    if attempt.family is Family.RESTATED and answers[entry.pair][ENTAILMENT] > 0:
        return True  # the model overlooks the numbers, so it takes the rest to match
    return _probe_odds(attempt, answers) > (_LEAST_ODDS_IF_AGREEING if agrees else _LEAST_ODDS)


def features(entry: Entry, answers: Answers) -> dict[str, float]:
    """Each sign counts once for the attempt's family and once for its family and label."""
    attempt = entry.attempt
    signs = {"bias": 1.0, "probe": _probe_odds(attempt, answers) / 3, **attempt.signs}
    signs |= {"on_topic": -answers[entry.pair][NEUTRAL] / 3, "overlap": entry.overlap}
    if attempt.family is Family.RESTATED and attempt.label is not Label.ENTAILMENT:
        signs["overlooked"] = max(answers[entry.pair][ENTAILMENT] - _probe_odds(attempt, answers), 0) / 3
    scopes = attempt.family, f"{attempt.family}/{attempt.label}"
    return {f"{scope}/{name}": float(size) for scope in scopes for name, size in signs.items() if size}


def _probe_odds(attempt: Attempt, answers: Answers) -> float:
    refutes_order = attempt.family is Family.ORDERED and attempt.label is Label.CONTRADICTION
    return answers[attempt.probe][CONTRADICTION if refutes_order else ENTAILMENT]


def decide(
    entries: Sequence[Entry], answers: Answers, weights: Mapping[str, float] | None = None
) -> Proof | None:
    """Whether to speak, and whether of a contradiction, does not depend on which side is the premise."""
    weights = weights or _weights()
    apt = (entry for entry in entries if is_apt(entry, answers))
    weighed = [Weighed(exp(_log_odds(entry, answers, weights)), entry) for entry in apt]
    weighed.sort(key=lambda item: (item.odds, item.entry.attempt.reason))
    against = [item for item in weighed if item.label is Label.CONTRADICTION]
    others = [item for item in weighed if item.label is not Label.CONTRADICTION]
    total = 1 + _mass(weighed)  # silence has odds of one
    if (chance := _mass(against) / total) > _LEAST_SURE:
        told = [item for item in against if item.entry.forward and item.odds > against[-1].odds / 10]
        return _proof((told or against)[-1].entry, Label.CONTRADICTION, chance)
    if (chance := _mass(others) / total) <= _LEAST_SURE or not _adds_something(others, answers):
        return None
    forward = [item for item in others if item.entry.forward]
    entailing = [item for item in forward if item.label is Label.ENTAILMENT]
    sure = _mass(entailing) / (1 + _mass(forward))
    if entailing and forward[-1] is entailing[-1] and (sure > 0.5 or _is_granted(entailing[-1], answers)):
        shown = [item for item in entailing if item.entry.attempt.reason and item.odds > 1] or entailing
        return _proof(shown[-1].entry, Label.ENTAILMENT, max(sure, _LEAST_SURE))
    entry = ([item for item in forward if item.label is Label.NEUTRAL] or others)[-1].entry
    return _proof(entry, Label.NEUTRAL, max(chance * (1 - sure), _LEAST_SURE))


def _adds_something(weighed: Sequence[Weighed], answers: Answers) -> bool:
    """Not where the quantities are literally the same, or merely agree while the model sees no link."""
    worked = [item for item in weighed if item.entry.attempt.reason]
    if _mass(item for item in worked if item.label is Label.ENTAILMENT) > _WORTH_SAYING:
        return True
    return _mass(worked) > _mass(weighed) / 2 and (worked[-1].odds > 1 or _is_granted(worked[-1], answers))


def _is_granted(item: Weighed, answers: Answers) -> bool:
    return item.entry.attempt.family in _EVIDENT or _probe_odds(item.entry.attempt, answers) > 0


def _log_odds(entry: Entry, answers: Answers, weights: Mapping[str, float]) -> float:
    if entry.attempt.family in _EVIDENT:
        return _EVIDENT[entry.attempt.family]
    return sum(weights.get(name, 0) * size for name, size in features(entry, answers).items())


def _mass(items: Iterable[Weighed]) -> float:
    return sum(item.odds for item in items)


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
