"""For models with no epochs: choosing the regularisation, and a learning curve over shares of the data."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from belie.core.cores import allowed_cores
from belie.core.progress import progress
from belie.models.protocol import Integers
from belie.models.trained.bags import Rows
from belie.models.trained.linear import Layer
from belie.training.examples import Examples
from belie.training.runs import Point

_SHARES = (1 / 8, 1 / 4, 1 / 2)
_NEVER = -30.0  # the logit of a class that the corpus lacks


class Candidate[Model](NamedTuple):
    model: Model
    score: float  # on the validation pairs: accuracy for labels, mean squared error for ratings


def choose[Model](
    fit: Callable[[Integers, float], Candidate[Model]],
    strengths: Sequence[float],
    training: Examples,
    seed: int,
) -> tuple[Model, list[Point]]:
    """`fit` takes the rows to train on and one of `strengths`. Of equal scores the first wins."""
    count, has_labels = len(training.pairs), bool(training.labels)
    order = np.array(random.Random(seed).sample(range(count), count))
    classes = training.targets.round()
    parts = [order[: int(count * share)] for share in _SHARES]
    parts = [rows for rows in parts if set(classes[rows]) == set(classes)]
    measure = "validation_accuracy" if has_labels else "validation_mse"
    with progress("Fitting", len(strengths) + len(parts)) as advance, threadpool_limits(allowed_cores()):

        def tried(rows: Integers, strength: float) -> Candidate[Model]:
            candidate = fit(rows, strength)
            advance(1)
            return candidate

        candidates = {strength: tried(np.arange(count), strength) for strength in strengths}
        best = (max if has_labels else min)(strengths, key=lambda strength: candidates[strength].score)
        scores = {len(rows): tried(rows, best).score for rows in parts} | {count: candidates[best].score}
    history: list[Point] = [
        {"pairs": size, measure: score, "strength": best} for size, score in scores.items()
    ]
    return candidates[best].model, history


def logistic_layer(rows: Rows, targets: Integers, members: np.ndarray, strength: float) -> Layer:
    """Three logits, however many classes there are. A class that takes in two outputs shares its chance."""
    # With a weight for every term, L-BFGS spends most of its time on its own bookkeeping.
    fitted = LogisticRegression(alpha=1 / strength, solver="newton-cg").fit(rows, targets)
    slopes, offsets = fitted.coef_, fitted.intercept_
    if len(slopes) == 1:  # for two classes scikit-learn gives the second against the first
        slopes, offsets = np.vstack([0 * slopes, slopes]), np.r_[0, offsets]
    outputs = members[fitted.classes_]
    bias = np.where(outputs.any(axis=0), (offsets - np.log(outputs.sum(axis=1))) @ outputs, _NEVER)
    return Layer((slopes.T @ outputs).astype(np.float32), bias.astype(np.float32))
