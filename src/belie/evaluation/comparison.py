"""Several models on one corpus, with paired tests of their differences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.records import Record
from belie.core.verdicts import Reading
from belie.corpus.pairs import Pair
from belie.evaluation.entrants import entrant
from belie.evaluation.evaluate import Evaluation, Exam
from belie.language.knowledge import Language
from belie.models.protocol import PairModel

type Measure = Literal["accuracy", "mse"]


@dataclass(frozen=True, slots=True)
class Difference(Record):
    first: str
    second: str
    measure: Measure
    difference: float  # the first's score less the second's
    p: float  # two-sided, with Holm's correction for all the pairs of models that share the measure


@dataclass(frozen=True, slots=True)
class Comparison(Record):
    pairs: int
    models: tuple[Evaluation, ...]  # in the order given
    differences: tuple[Difference, ...]


def compare(
    corpus: StrPath | Iterable[Pair],
    models: Sequence[StrPath | PairModel],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    binary: bool = False,
    bare: bool = False,
) -> Comparison:
    """As `evaluate`, for several models. ``"judge"`` names the judge itself.

    If one of them has two classes, all are scored on those two.
    """
    entrants = [entrant(model, reading, language, bare) for model in models]
    if len({entered.name for entered in entrants}) < max(len(entrants), 2):
        raise InputError("A comparison needs two or more models, each named once.")
    exam = Exam.read(corpus, language)
    single = exam.scale(entrants, binary)
    results = tuple(exam.score(entered, single) for entered in entrants)
    differences = (
        *_differences({result.model: result.right for result in results}, "accuracy", mcnemar),
        *_differences({result.model: result.squared_errors for result in results}, "mse", paired_t),
    )
    return Comparison(len(exam.pairs), results, differences)


def mcnemar(first: ArrayLike, second: ArrayLike) -> float:
    """The exact test, on the pairs that only one of the two gets right."""
    one, other = np.asarray(first, bool), np.asarray(second, bool)
    disputed = int((one != other).sum())
    return float(stats.binomtest(int((one & ~other).sum()), disputed).pvalue) if disputed else 1.0


def paired_t(first: ArrayLike, second: ArrayLike) -> float:
    gaps = np.asarray(first, float) - np.asarray(second, float)
    if np.ptp(gaps) == 0:  # the statistic would divide by zero
        return mcnemar(gaps > 0, gaps < 0)
    return float(stats.ttest_1samp(gaps, 0).pvalue)


def holm(chances: Sequence[float]) -> list[float]:
    order = sorted(range(len(chances)), key=chances.__getitem__)
    raised = accumulate((min(1, chances[at] * (len(order) - rank)) for rank, at in enumerate(order)), max)
    return [chance for _, chance in sorted(zip(order, raised, strict=True))]


def _differences(
    outcomes: dict[str, Sequence[float]], measure: Measure, test: Callable[[ArrayLike, ArrayLike], float]
) -> list[Difference]:
    duels = list(combinations([name for name, values in outcomes.items() if values], 2))
    chances = holm([test(outcomes[first], outcomes[second]) for first, second in duels])
    return [
        Difference(
            first, second, measure, float(np.mean(outcomes[first]) - np.mean(outcomes[second])), chance
        )
        for (first, second), chance in zip(duels, chances, strict=True)
    ]
