"""The judge, tuned to the corpus at hand.

Annotators draw the line between entailment and neutral in their own place. Where the judge merely draws it
elsewhere, it disagrees often, and that says little about any one label.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from belie.core.verdicts import LABELS, Label
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language
from belie.workbench.auditing.opinions import Opinions
from belie.workbench.auditing.referents import uncovered_words

_FEWEST_PER_LABEL = 20
_HALF_TRUSTED = 100  # with this many pairs, the regression and the judge itself count alike
_FLOOR = 1e-3


class Estimate(NamedTuple):
    probabilities: Sequence[float]  # in the order of LABELS
    opinions: Opinions
    uncovered: Sequence[str]  # the hypothesis's words that nothing in the premise accounts for

    @property
    def label(self) -> Label:
        return LABELS[self.probabilities.index(max(self.probabilities))]


def calibrate(
    pairs: Sequence[Pair], opinions: Sequence[Opinions], language_of: Callable[[Pair], Language]
) -> list[Estimate]:
    """Regress the corpus's labels on both of the judge's directions and on the words that each side adds.

    With nine weights a label, the regression cannot learn single pairs, right or wrong.
    """
    if not pairs:
        return []
    uncovered = [uncovered_words(*pair.texts, language_of(pair)) for pair in pairs]
    judged = np.array([[*forward.probabilities, *backward.probabilities] for forward, backward in opinions])
    chances = judged[:, : len(LABELS)]
    labels = np.array([LABELS.index(pair.label) if pair.label else -1 for pair in pairs])
    known = labels >= 0
    if _can_calibrate(labels[known], chances[known].argmax(axis=1)):
        from sklearn.linear_model import LogisticRegression

        added = np.array([[len(side) for side in both] for both in uncovered])
        features = np.hstack([np.log(judged + _FLOOR), np.log1p(added)])
        fitted = LogisticRegression(max_iter=1000).fit(features[known], labels[known])
        trust = known.sum() / (known.sum() + _HALF_TRUSTED)
        chances = trust * fitted.predict_proba(features) + (1 - trust) * chances
    return [*map(Estimate, chances.tolist(), opinions, (forward for forward, _ in uncovered), strict=True)]


def _can_calibrate(labels: np.ndarray, verdicts: np.ndarray) -> bool:
    """Not if a label mostly goes with another verdict: a regression would explain swapped labels away."""
    table = np.zeros((len(LABELS), len(LABELS)))
    np.add.at(table, (labels, verdicts), 1)
    sizes = table.sum(axis=1, keepdims=True)
    return bool(
        sizes.min() >= _FEWEST_PER_LABEL and ((table / sizes).argmax(axis=0) == range(len(LABELS))).all()
    )
