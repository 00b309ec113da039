"""Fit the weights with which `check` turns a claim's grounds into a verdict.

Usage: BELIE_DATA=FOLDER python -m weights.fit_claims
It also prints the scores on each public report, and on RAGTruth, with weights fitted on other sources.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from belie.core.claims import Stance, Standing
from belie.core.records import Span
from belie.documents.document import Document
from belie.review.claims.assertions import Assertion
from belie.review.claims.checking import assertions_in, hear
from belie.review.claims.grounds import PROMISE, Basis, Ground
from belie.review.claims.sources import Sources
from belie.review.claims.splitting import lay_out
from belie.review.claims.verdicts import Weighed, conclude, decide
from belie.review.claims.weighing import WEIGHTS, Weights, groups, odds
from weights import claims

VERDICTS = tuple(Standing)
STANCES = {Stance.SUPPORTS: Standing.SUPPORTED, Stance.CONTRADICTS: Standing.CONTRADICTED}
KINDS = [groups(basis, stance) for basis, stance in product(Basis, STANCES)]
PENALTIES = (0.5, 1.5, 1.5, 3.0)  # on the squared weights of each of a ground's groups
# Where the data says nothing, the weights stay at what chooses the grounds in the first place.
PRIOR = {name: 3 * weight for name, weight in PROMISE.items()} | {
    "bias": -5.0, "model odds": 1.5, "model chance": 1.0, "model rejects": -1.0,
    "judge for": 1.5, "judge open": -1.5, "judge against": -1.5,
    "unknown name": -1.5, "unsigned": -1.0, "unsigned odds": 1.0, "small count": -1.0, "numeral unmet": -0.5,
    "amount absent": -2.0,
}  # fmt: skip
SHARPNESS = (1.0, 3.0)  # of the soft maximum over the grounds of one stance, round by round
# What a claim counts for. Few of a summary's claims are unsupported, and they are the ones to find.
REPORT, PAIR, SOUND_SUMMARY, UNSOUND_SUMMARY = 1.0, 0.5, 0.4, 2.0


@dataclass(frozen=True)
class Example:
    trial: str
    text: claims.Text
    assertion: Assertion
    grounds: Sequence[Ground]
    label: claims.Label
    weight: float
    either: bool = False  # any verdict but "supported" will do

    @property
    def may_be_open(self) -> bool:
        return self.either or self.label.verdict is Standing.UNVERIFIED

    def is_right(self, ground: Ground) -> bool:
        pages = self.label.pages
        cited = not pages or any(entry.statement.page in pages for entry in ground.entries)
        return STANCES[ground.stance] is self.label.verdict and cited


def heard(
    trials: Iterable[claims.Trial],
) -> Iterator[tuple[str, claims.Text, Assertion, list[Ground], claims.Label]]:
    for trial in trials:
        sources = Sources(trial.source)
        for text in trial.texts:
            document = Document.from_text(text.text)
            spans = lay_out(document)[1]
            for assertion, grounds in hear(assertions_in(document), [sources], None):
                span = spans[assertion.statement.index]
                yield trial.name, text, assertion, grounds, text.label(span.start, span.end)


def examples(data: Path) -> Iterator[Example]:
    yield from (Example(*case, REPORT) for case in heard([*claims.reports(data), *claims.own_claims(data)]))
    yield from (Example(*case, PAIR) for case in heard(claims.own_pairs()))
    for *case, label in heard(claims.summaries(data)):
        weight = SOUND_SUMMARY if label.verdict is Standing.SUPPORTED else UNSOUND_SUMMARY
        yield Example(*case, label, weight, either=label.verdict is Standing.CONTRADICTED)


def fit(every: Sequence[Example]) -> Weights:
    """Maximise the chance of the right verdict. Which ground settles a claim is not labelled."""
    usable = [one for one in every if one.may_be_open or any(map(one.is_right, one.grounds))]
    grounds = [(row, one, ground) for row, one in enumerate(usable) for ground in one.grounds]
    names = sorted({name for _, _, ground in grounds for name in ground.features})
    matrix = np.array(
        [[1.0, *(ground.features.get(name, 0.0) for name in names)] for _, _, ground in grounds]
    )
    names.insert(0, "bias")
    depths = {group: depth for kind in KINDS for depth, group in enumerate(kind)}
    member = np.array([[group in kind for group in depths] for kind in KINDS], float)
    kinds = np.array([KINDS.index(groups(ground.basis, ground.stance)) for _, _, ground in grounds])
    parts = [(rows := np.flatnonzero(kinds == kind), matrix[rows]) for kind in range(len(KINDS))]
    penalties = np.outer([PENALTIES[depth] for depth in depths.values()], [0.1] + [1] * (len(names) - 1))
    prior = np.outer([depth == 0 for depth in depths.values()], [PRIOR.get(name, 0.0) for name in names])
    slots = np.array([3 * row + VERDICTS.index(STANCES[ground.stance]) for row, _, ground in grounds])
    right = np.array([one.is_right(ground) for _, one, ground in grounds])
    may_be_open, counts = np.array([(one.may_be_open, one.weight) for one in usable]).T

    def total(powers: np.ndarray, open_: np.ndarray | int, sharp: float) -> tuple[np.ndarray, np.ndarray]:
        """The log of each claim's summed odds, and its slope by each ground's log odds."""
        sums = np.bincount(slots, powers, 3 * len(usable))
        stances = sums ** (1 / sharp)
        whole = stances.reshape(-1, 3).sum(axis=1) + open_
        return np.log(whole), powers / np.maximum(sums[slots], 1e-300) * stances[slots] / whole[slots // 3]

    def loss(flat: np.ndarray, sharp: float) -> tuple[float, np.ndarray]:
        shift, scores = flat.reshape(prior.shape), np.empty(len(grounds))
        for (rows, part), weights in zip(parts, member @ (prior + shift), strict=True):
            scores[rows] = part @ weights
        powers = np.exp(sharp * np.clip(scores, -60, 60))
        (whole, slope), (wanted, wanted_slope) = (
            total(powers, 1, sharp),
            total(powers * right, may_be_open, sharp),
        )
        errors = (slope - wanted_slope) * counts[slots // 3]
        gradient = member.T @ np.array([errors[rows] @ part for rows, part in parts]) + 2 * penalties * shift
        return counts @ (whole - wanted) + (penalties * shift**2).sum(), gradient.ravel()

    flat = np.zeros(prior.size)
    for sharp in SHARPNESS:
        flat = minimize(loss, flat, (sharp,), "L-BFGS-B", jac=True, options={"ftol": 1e-6}).x
    summed = (member @ (prior + flat.reshape(prior.shape))).round(3).tolist()
    return {kind[-1]: dict(zip(names, row, strict=True)) for kind, row in zip(KINDS, summed, strict=True)}


def cross_validate(every: Sequence[Example], data: Path) -> None:
    scores = []
    for name in (trial.name for trial in claims.reports(data)):
        weights, own = fit([one for one in every if name not in one.trial]), []
        for one in (one for one in every if one.trial == name):
            weighed = [Weighed(odds(ground, weights), ground) for ground in one.grounds]
            claim = conclude(one.assertion, Span(one.label.start, one.label.end, ""), weighed)
            own.append(one.label.score([claim]))
        scores += own
        print(claims.summary(own), name)
    print(claims.summary(scores), "all")


def cross_validate_summaries(every: Sequence[Example], data: Path) -> None:
    names, outcomes = [trial.name for trial in claims.summaries(data)], {}
    for held in set(names[::2]), set(names[1::2]):
        weights = fit([one for one in every if one.trial not in held])
        for one in (one for one in every if one.trial in held):
            verdict, _ = decide([Weighed(odds(ground, weights), ground) for ground in one.grounds])
            flagged = verdict is not Standing.SUPPORTED or outcomes.get(id(one.text), (False, False))[1]
            outcomes[id(one.text)] = bool(one.text.labels), flagged
    print(claims.balanced(list(outcomes.values())), "RAGTruth")


def save(weights: Weights) -> None:
    WEIGHTS.write_text(
        json.dumps({"format_version": 1, "weights": weights}, indent=1) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    folder = Path(os.environ["BELIE_DATA"])
    labelled = list(examples(folder))
    cross_validate(labelled, folder)
    cross_validate_summaries(labelled, folder)
    save(fit(labelled))
