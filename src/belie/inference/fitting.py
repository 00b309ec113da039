"""Fitting the judge's heads on labelled pairs, with the checkpoint frozen."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression, Ridge

from belie.core.errors import InputError
from belie.core.verdicts import LABELS, Label
from belie.inference.excerpts import Excerpt
from belie.inference.features import WIDTH, Evidence, gather
from belie.inference.heads import Heads
from belie.language.knowledge import Language
from belie.models.protocol import Floats, PairModel

# A state's many columns are scaled down by this, which regularises them more than the features.
STATES = 0.25


def read_evidence(pairs: Iterable[tuple[str, str]], language: Language, model: PairModel) -> Evidence:
    """What the heads will see of these pairs. This is the costly step, so keep it to fit several times."""
    return gather(
        [(Excerpt.of(a, language).wording, Excerpt.of(b, language).wording) for a, b in pairs], model
    )


def fit_heads(evidence: Evidence, labels: Sequence[Label], *, states: float = STATES) -> Heads:
    """Heads that follow one corpus's own convention. `Panel(model, heads)` puts them behind the judge."""
    if missing := [label for label in LABELS if label not in labels]:
        raise InputError(f"No training pair is labelled {' or '.join(missing)}. Heads need all three labels.")
    clashes = np.array([label is Label.CONTRADICTION for label in labels])
    follows = np.array([label is Label.ENTAILMENT for label in labels])
    return Heads(
        clash=fit_chance(evidence.ordered, clashes, states=states),
        support=fit_chance(evidence.given, follows, ~clashes, states=states),
    )


def fit_chance(rows: Floats, targets: ArrayLike, weights: ArrayLike = 1, *, states: float = STATES) -> Floats:
    """A logistic head on all the columns given. Rows of weight 0 are left out."""
    return _fit(LogisticRegression(alpha=1 / 0.3, max_iter=1000), rows, targets, weights, states)


def fit_rating(rows: Floats, ratings: ArrayLike, weights: ArrayLike = 1) -> Floats:
    return _fit(Ridge(1.0), rows, ratings, weights, STATES)


def _fit(
    estimator: LogisticRegression | Ridge, rows: Floats, targets: ArrayLike, weights: ArrayLike, states: float
) -> Floats:
    """A bias and weights for the raw columns, from a fit on standardised ones."""
    weights = np.broadcast_to(np.asarray(weights, float), len(rows))
    used = weights > 0
    columns = rows[used].astype(float)
    means, scales = columns.mean(axis=0), 1 / np.maximum(columns.std(axis=0), 0.01)
    scales[WIDTH:] *= states
    estimator.fit((columns - means) * scales, np.asarray(targets)[used], sample_weight=weights[used])
    slopes = np.ravel(estimator.coef_) * scales
    return np.asarray(np.r_[estimator.intercept_ - slopes @ means, slopes], np.float32)
