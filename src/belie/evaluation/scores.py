"""Predictions against gold labels and ratings. The statistics are scikit-learn's and SciPy's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from sklearn import metrics

from belie.core.errors import InputError
from belie.core.records import Record
from belie.core.verdicts import CONTRADICTION, LABELS, Label
from belie.corpus.pairs import Pair

MIDDLE_RATING = 3.0
_CONFIDENCE_EDGES = np.linspace(0, 1, 11)


@dataclass(frozen=True, slots=True)
class ClassScore(Record):
    pairs: int  # with this gold label
    precision: float | None  # None if the class was never predicted
    recall: float | None  # None if the corpus does not hold it
    f1: float | None


@dataclass(frozen=True, slots=True)
class ConfidenceBin(Record):
    pairs: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, slots=True)
class Calibration(Record):
    expected_error: float  # the gap between confidence and accuracy, averaged over ten equal bins
    brier: float  # from 0 to 2
    bins: tuple[ConfidenceBin, ...]


@dataclass(frozen=True, slots=True)
class ContradictionScore(Record):
    """Contradiction against the other labels together."""

    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    roc_auc: float | None


@dataclass(frozen=True, slots=True)
class LabelScores(Record):
    pairs: int
    accuracy: float
    interval: tuple[float, float]  # Wilson's, at 95%
    majority_accuracy: float  # of always giving the commonest label
    three_way_accuracy: float | None  # differs from `accuracy` on a corpus with two labels
    macro_f1: float  # over the classes that the corpus holds
    classes: Mapping[str, ClassScore]
    confusion: Mapping[str, Mapping[str, int]]  # gold, then predicted
    calibration: Calibration
    contradiction: ContradictionScore | None  # None if the corpus marks no contradictions


@dataclass(frozen=True, slots=True)
class RatingScores(Record):
    pairs: int
    mse: float
    spearman: float | None  # None where either side is constant
    middle_mse: float  # of always giving the middle rating


def negated(label: Label) -> str:
    """The name of the class that holds the other two labels."""
    return f"not_{label}"


def gold_label(pair: Pair) -> str | None:
    return pair.label or (negated(pair.ruled_out) if pair.ruled_out else None)


def in_classes(pair: Pair, single: Label | None) -> str | None:
    """Its gold label where `single` is told from the rest. None if the corpus does not say."""
    if single is None or pair.label is single:
        return gold_label(pair)
    return negated(single) if pair.label or pair.ruled_out is single else None


def singled_out(gold: Sequence[str]) -> Label | None:
    """The label that a two-class corpus tells from the rest, or None for a three-way corpus."""
    held = set(gold)
    denied = [label for label in LABELS if negated(label) in held]
    if len(denied) > 1:
        names = " and ".join(map(negated, denied))
        raise InputError(f"The corpus mixes {names}, which share no scale. Score each part by itself.")
    if denied:
        return denied[0]
    # Such corpora call every pair that is not entailed "neutral", or else "contradiction".
    return Label.ENTAILMENT if len(held) == 2 and Label.ENTAILMENT in held else None


def likeliest(probabilities: ArrayLike, single: Label | None = None) -> list[Label]:
    """To win, `single` must outweigh the other two together."""
    chances = np.array(probabilities, dtype=float)
    if single:
        column = chances[:, LABELS.index(single)]
        column[column <= 0.5] = 0
    return [LABELS[column] for column in chances.argmax(axis=1)]


def score_labels(
    gold: Sequence[str],
    probabilities: ArrayLike,
    *,
    predicted: Sequence[Label] | None = None,
    single: Label | None = None,
) -> LabelScores:
    """Score (n, 3) probabilities. The prediction is the likeliest class unless ``predicted`` is given.

    ``single`` scores that label against the rest, whatever the corpus holds.
    """
    chances = np.asarray(probabilities, dtype=float)
    chances = chances / chances.sum(axis=1, keepdims=True)
    given = np.array(gold, dtype=str)
    said = np.array(likeliest(chances, single) if predicted is None else predicted, dtype=str)

    names = [label.value for label in LABELS]
    if (single := single or singled_out(gold)) is None:
        truth, guess, shares = _positions(given, names), _positions(said, names), chances
    else:
        names = [single.value, negated(single)]
        share = chances[:, LABELS.index(single)]
        truth, guess = (given != single).astype(int), (said != single).astype(int)
        shares = np.column_stack([share, 1 - share])

    classes = _classes(truth, guess, len(names))
    confusion = metrics.confusion_matrix(truth, guess, labels=range(len(names))).tolist()
    right = stats.binomtest(int((truth == guess).sum()), len(truth))
    low, high = right.proportion_ci(method="wilson")
    return LabelScores(
        pairs=len(truth),
        accuracy=float(right.statistic),
        interval=(float(low), float(high)),
        majority_accuracy=max(score.pairs for score in classes) / len(truth),
        three_way_accuracy=float(np.mean(given == said)) if set(gold) <= set(LABELS) else None,
        macro_f1=float(np.mean([score.f1 or 0 for score in classes if score.pairs])),
        classes=dict(zip(names, classes, strict=True)),
        confusion={
            name: dict(zip(names, row, strict=True)) for name, row in zip(names, confusion, strict=True)
        },
        calibration=_calibration(truth, guess, shares),
        contradiction=_contradiction(given, said, chances[:, CONTRADICTION]),
    )


def score_ratings(gold: Sequence[float], predicted: Sequence[float]) -> RatingScores:
    varies = len(set(gold)) > 1 and len(set(predicted)) > 1
    return RatingScores(
        pairs=len(gold),
        mse=float(metrics.mean_squared_error(gold, predicted)),
        spearman=float(stats.spearmanr(gold, predicted).statistic) if varies else None,
        middle_mse=float(metrics.mean_squared_error(gold, [MIDDLE_RATING] * len(gold))),
    )


def _positions(labels: NDArray[np.str_], names: Sequence[str]) -> NDArray[np.int_]:
    return np.array([names.index(label) for label in labels.tolist()])


def _classes(truth: ArrayLike, guess: ArrayLike, count: int) -> list[ClassScore]:
    scores = metrics.precision_recall_fscore_support(
        truth, guess, labels=range(count), average=None, zero_division=np.nan
    )
    return [
        ClassScore(int(pairs), *(None if np.isnan(value) else float(value) for value in values))
        for *values, pairs in zip(*scores, strict=True)
    ]


def _calibration(
    truth: NDArray[np.int_], guess: NDArray[np.int_], shares: NDArray[np.float64]
) -> Calibration:
    confidence = shares[np.arange(len(guess)), guess]
    sums = stats.binned_statistic(
        confidence, [np.ones(len(guess)), confidence, truth == guess], "sum", bins=_CONFIDENCE_EDGES
    ).statistic
    bins = tuple(ConfidenceBin(int(n), sure / n, right / n) for n, sure, right in sums.T.tolist() if n)
    count = shares.shape[1]
    return Calibration(
        expected_error=sum(part.pairs * abs(part.confidence - part.accuracy) for part in bins) / len(guess),
        brier=count * float(metrics.mean_squared_error(np.eye(count)[truth], shares)),
        bins=bins,
    )


def _contradiction(
    given: NDArray[np.str_], said: NDArray[np.str_], chance: NDArray[np.float64]
) -> ContradictionScore | None:
    truth, guess = given == Label.CONTRADICTION, said == Label.CONTRADICTION
    if not truth.any() or negated(Label.ENTAILMENT) in given:
        return None
    found = _classes(truth.astype(int), guess.astype(int), 2)[1]
    return ContradictionScore(
        accuracy=float(metrics.accuracy_score(truth, guess)),
        precision=found.precision,
        recall=found.recall,
        f1=found.f1,
        roc_auc=None if truth.all() else float(metrics.roc_auc_score(truth, chance)),
    )
