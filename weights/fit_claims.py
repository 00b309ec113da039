"""Fit the weights with which `check` turns a claim's grounds into a verdict.

Usage: BELIE_DATA=FOLDER python -m weights.fit_claims
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from belie.core.claims import Stance, Standing
from belie.documents.document import Document
from belie.review.claims.checking import assertions_in, hear
from belie.review.claims.grounds import Basis, Ground
from belie.review.claims.sources import Sources
from belie.review.claims.splitting import lay_out
from belie.review.claims.weighing import WEIGHTS, groups
from weights import claims

VERDICTS = tuple(Standing)
STANCES = {Stance.SUPPORTS: Standing.SUPPORTED, Stance.CONTRADICTS: Standing.CONTRADICTED}
PENALTIES = (0.1, 0.4, 0.4, 0.8)  # on the squared weights of each of a ground's groups
SHARPNESS = (1.0, 3.0)  # of the soft maximum over the grounds of one stance, round by round
# What a claim counts for. Few of a summary's claims are unsupported, and they are the ones to find.
REPORT, PAIR, SOUND_SUMMARY, UNSOUND_SUMMARY = 1.0, 0.5, 0.5, 1.0


@dataclass(frozen=True)
class Example:
    trial: str
    grounds: Sequence[Ground]
    label: claims.Label
    weight: float
    either: bool = False  # any verdict but "supported" will do

    def is_right(self, ground: Ground) -> bool:
        pages = self.label.pages
        cited = not pages or any(entry.statement.page in pages for entry in ground.entries)
        return STANCES[ground.stance] is self.label.verdict and cited


def heard(trials: Iterable[claims.Trial]) -> Iterator[tuple[str, list[Ground], claims.Label]]:
    for trial in trials:
        sources = Sources(trial.source)
        for text in trial.texts:
            document = Document.from_text(text.text)
            spans = lay_out(document)[1]
            for assertion, grounds in hear(assertions_in(document), [sources], None):
                span = spans[assertion.statement.index]
                yield trial.name, grounds, text.label(span.start, span.end)


def examples(data: Path) -> Iterator[Example]:
    reports = [trial for trial in claims.reports(data) if trial.name != claims.HELD_OUT]
    yield from (Example(*case, REPORT) for case in heard([*reports, *claims.own_claims(data)]))
    yield from (Example(*case, PAIR) for case in heard(claims.own_pairs(every=4)))
    for name, grounds, label in heard(claims.summaries(data, half=0)):
        weight = SOUND_SUMMARY if label.verdict is Standing.SUPPORTED else UNSOUND_SUMMARY
        yield Example(name, grounds, label, weight, either=label.verdict is Standing.CONTRADICTED)


def fit(every: Sequence[Example]) -> dict[str, dict[str, float]]:
    """Maximise the chance of the right verdict. Which ground settles a claim is not labelled."""
    usable = [
        one
        for one in every
        if one.either or one.label.verdict is Standing.UNVERIFIED or any(map(one.is_right, one.grounds))
    ]
    grounds = [(row, one, ground) for row, one in enumerate(usable) for ground in one.grounds]
    columns: defaultdict[tuple[int, str, str], int] = defaultdict(lambda: len(columns))
    cells = [
        (value, row, columns[depth, group, name])
        for row, (_, _, ground) in enumerate(grounds)
        for depth, group in enumerate(groups(ground.basis, ground.stance))
        for name, value in {"bias": 1.0, **ground.features}.items()
        if value
    ]
    values, rows, places = zip(*cells, strict=True)
    matrix = csr_matrix((values, (rows, places)), (len(grounds), len(columns)))
    penalties = np.array([PENALTIES[depth] * (0.1 if name == "bias" else 1) for depth, _, name in columns])
    slots = np.array([3 * row + VERDICTS.index(STANCES[ground.stance]) for row, _, ground in grounds])
    right = np.array([one.is_right(ground) for _, one, ground in grounds])
    open_is_right = np.array([one.either or one.label.verdict is Standing.UNVERIFIED for one in usable])
    counts = np.array([one.weight for one in usable])

    def total(
        odds: np.ndarray, among: np.ndarray, open_: np.ndarray, sharp: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The log of each claim's summed odds, and its slope by each ground's log odds."""
        powers = np.exp(sharp * np.clip(odds, -60, 60)) * among
        sums = np.bincount(slots, powers, 3 * len(usable))
        stances = sums ** (1 / sharp)
        whole = stances.reshape(-1, 3).sum(axis=1) + open_
        return np.log(whole), powers / np.maximum(sums[slots], 1e-300) * stances[slots] / whole[slots // 3]

    def loss(weights: np.ndarray, sharp: float) -> tuple[float, np.ndarray]:
        odds = matrix @ weights
        whole, slope = total(odds, np.ones_like(right), np.ones_like(open_is_right), sharp)
        part, part_slope = total(odds, right, open_is_right, sharp)
        gradient = matrix.T @ ((slope - part_slope) * counts[slots // 3]) + 2 * penalties * weights
        return counts @ (whole - part) + penalties @ weights**2, gradient

    weights = np.zeros(len(columns))
    for sharp in SHARPNESS:
        weights = minimize(loss, weights, (sharp,), "L-BFGS-B", jac=True, options={"ftol": 1e-6}).x
    summed: dict[str, dict[str, float]] = {}
    for own in (groups(basis, stance) for basis in Basis for stance in STANCES):
        found: defaultdict[str, float] = defaultdict(float)
        for (_, group, name), column in columns.items():
            found[name] += weights[column] * (group in own)
        summed[own[-1]] = {name: round(weight, 3) for name, weight in sorted(found.items()) if weight}
    return summed


def save(weights: dict[str, dict[str, float]]) -> None:
    WEIGHTS.write_text(
        json.dumps({"format_version": 1, "weights": weights}, indent=1) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    save(fit(list(examples(Path(os.environ["BELIE_DATA"])))))
