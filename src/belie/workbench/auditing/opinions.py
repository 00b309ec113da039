"""The judge on a corpus, in both directions, as a job that resumes."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from belie.core.verdicts import LABELS, Label, Reading
from belie.corpus.pairs import Pair
from belie.inference.judge import Model, is_blank, judge_both_ways
from belie.jobs.chunks import Job
from belie.jobs.folders import model_identity
from belie.language.knowledge import Language

_CHUNK = 256


class Opinion(NamedTuple):
    probabilities: Sequence[float]  # in the order of LABELS
    reason: str

    @property
    def label(self) -> Label:
        return LABELS[self.probabilities.index(max(self.probabilities))]


Opinions = tuple[Opinion, Opinion]  # premise to hypothesis, then back


def has_words(pair: Pair) -> bool:
    """On both sides. The judge refuses any other pair."""
    return not (is_blank(pair.premise) or is_blank(pair.hypothesis))


def ask_judge(
    running: Job,
    pairs: Sequence[tuple[str, str]],
    reading: Reading,
    language: Language | str | None,
    model: Model | None,
) -> list[Opinions]:
    """A pair is judged once, however often and whichever way round it occurs."""
    distinct = list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))
    work = partial(_judge, reading=reading, language=language, model=running.sent(model))
    answers = dict(zip(distinct, running.map("Judging", work, distinct, size=_CHUNK), strict=True))
    opinions = []
    for first, second in pairs:
        forward, backward = answers[first, second] if first <= second else answers[second, first][::-1]
        opinions.append((Opinion(*forward), Opinion(*backward)))
    return opinions


def judge_settings(
    reading: Reading | None, language: Language | str | None, model: Model | None
) -> list[object]:
    """All that the judge's answers depend on."""
    return [reading, language, model_identity(model)]


def _judge(
    pairs: Sequence[tuple[str, str]],
    *,
    reading: Reading,
    language: Language | str | None,
    model: Model | None,
) -> list[Any]:
    return [
        [Opinion([verdict.probabilities[label] for label in LABELS], verdict.reason) for verdict in both]
        for both in judge_both_ways(pairs, reading=reading, language=language, model=model, links=False)
    ]
