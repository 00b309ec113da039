"""Fit the weights by which arithmetic chooses among its attempts, or stays silent.

    python weights/fit_arithmetic.py

The data is the project's own model-written, model-labelled pairs (MIT) in data/pairs and data/arithmetic.
Only a pair's label is known, not which attempt is right, so the fit maximises the chance of the label over
all attempts.
"""

import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from belie.core.verdicts import LABELS, Label
from belie.inference.arithmetic.proofs import Family
from belie.inference.arithmetic.proving import try_pair
from belie.inference.arithmetic.weighing import WEIGHTS, Answers, Entry, ask, features, is_apt
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_model

DATA = Path(__file__).parent / "data"
PENALTY = 0.2
# Where arithmetic is silent the judge decides. It follows the checkpoint, but leans to neutral.
CHECKPOINT_SHARE = 0.6
# The fit starts from common sense and is drawn back to it, since some signs are seen only a few times.
PRIOR = {
    **{f"{family}/probe": 1.5 for family in Family},
    "restated/probe": 2.5,
    "restated/overlooked": 1.5,
    **{f"{family}/rivalled": -3.0 for family in Family},
    "restated/worse_context": -2,
    "restated/claims_left": -2,
    "restated/worked_out": -1,
    "derived/entailment/bias": 2.5,
    "derived/asked": 1,
    "derived/told": 1,
    "derived/unused": -1,
    "derived/partial_total": -2,
    "derived/wrong_way": -1,
    "tally/bias": 1,
    "tally/equal": 2,
    "timed/bias": 1,
    "timed/entailment/bias": 1,
}


class Case(NamedTuple):
    entries: list[Entry]
    answers: Answers
    label: Label
    chance_if_silent: float


def cases(language: Language) -> Iterator[Case]:
    rows = []
    for folder in ("pairs", "arithmetic"):
        with (DATA / folder / f"{language}.tsv").open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    tried = [try_pair((row["premise"], row["hypothesis"]), (language, language)) for row in rows]
    model = load_model(ENGLISH if language is Language.ENGLISH else MULTILINGUAL)
    answers = ask((entry for entries in tried for entry in entries), model)
    kept = [
        (row, apt)
        for row, entries in zip(rows, tried, strict=True)
        if (apt := [entry for entry in entries if is_apt(entry, answers)])
        and not any(entry.attempt.family in (Family.PARALLEL, Family.APART) for entry in apt)
    ]
    plain = model.predict([(row["premise"], row["hypothesis"]) for row, _ in kept])
    for (row, entries), chances in zip(kept, plain, strict=True):
        label = Label(row["label"])
        silent = CHECKPOINT_SHARE * chances[LABELS.index(label)] + (1 - CHECKPOINT_SHARE) * (
            label is Label.NEUTRAL
        )
        yield Case(entries, answers, label, float(silent) + 0.005)


def chance_if_apt(entry: Entry, label: Label) -> float:
    """An attempt on the swapped pair only tells a contradiction from the rest."""
    if entry.forward or Label.CONTRADICTION in (label, entry.attempt.label):
        return 0.99 if entry.attempt.label is label else 0.005
    return 0.5


def fit(chosen: Sequence[Case]) -> dict[str, float]:
    rows = [features(entry, case.answers) for case in chosen for entry in case.entries]
    names = sorted({name for row in rows for name in row})
    signs = csr_array(np.array([[row.get(name, 0) for name in names] for row in rows]))
    owner = np.repeat(np.arange(len(chosen)), [len(case.entries) for case in chosen])
    apt = np.array([chance_if_apt(entry, case.label) for case in chosen for entry in case.entries])
    silent = np.array([case.chance_if_silent for case in chosen])
    prior = np.array([PRIOR.get(name, 0.0) for name in names])
    penalty = np.array([PENALTY * (1 + name.count("/")) for name in names])  # the narrower, the fewer cases
    # The model's assent never counts against an attempt.
    bounds = [(0 if name.endswith(("/probe", "/on_topic", "/overlap")) else None, None) for name in names]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(signs @ weights)
        right, total = silent + np.bincount(owner, odds * apt), 1 + np.bincount(owner, odds)
        slope = signs.T @ (odds / total[owner] - odds * apt / right[owner])
        offset = weights - prior
        return float(np.log(total / right).sum() + penalty @ offset**2), slope + 2 * penalty * offset

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def main() -> None:
    chosen = [case for language in Language for case in cases(language)]
    WEIGHTS.write_text(
        json.dumps({"format_version": 1, "weights": fit(chosen)}, indent=1) + "\n", encoding="utf-8"
    )
    print(f"Fitted on {len(chosen)} pairs: {WEIGHTS}")


if __name__ == "__main__":
    main()
