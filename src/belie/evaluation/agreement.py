"""How far a corpus's annotators agree. Alpha is NLTK's, and Cohen's kappa scikit-learn's."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from statistics import median, mode

from nltk.metrics import binary_distance, interval_distance
from nltk.metrics.agreement import AnnotationTask
from scipy.stats import rankdata
from sklearn.metrics import cohen_kappa_score

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.records import Record
from belie.core.verdicts import LABELS, PLAUSIBILITY_NAMES
from belie.corpus.cells import listed, text
from belie.corpus.pairs import ASSIGNED, Pair, Vote
from belie.corpus.reading import read_corpus
from belie.evaluation.link_scores import LinkScores, explained_votes, has_links, score_links

_Row = Sequence[tuple[str | None, float]]  # each answer on one pair, after its annotator


@dataclass(frozen=True, slots=True)
class AnnotatorScore(Record):
    annotator: str
    answered: int
    waiting: int | None  # assigned and not yet answered; None if the corpus does not say
    with_the_rest: float | None  # the share of others' answers on the same pairs that equal theirs
    median_seconds: float | None
    hourly_pay: float | None


@dataclass(frozen=True, slots=True)
class Kappa(Record):
    annotators: tuple[str, str]
    pairs: int
    kappa: float | None  # Cohen's, with quadratic weights for ratings


@dataclass(frozen=True, slots=True)
class Agreement(Record):
    """A statistic is None where it is undefined, as when everybody gives one and the same answer."""

    alpha: float | None  # Krippendorff's
    scale: str  # "nominal" for labels, "ordinal" for ratings
    pairs: int  # with two answers or more
    left_out: int  # with fewer
    fleiss_kappa: float | None
    complete_pairs: int  # those with the usual number of answers, on which Fleiss' kappa is taken
    answers_a_pair: int  # that number
    links: LinkScores | None
    cohen: tuple[Kappa, ...]
    annotators: tuple[AnnotatorScore, ...]


def agreement(corpus: StrPath | Iterable[Pair], *, price: float | None = None) -> Agreement:
    """Measure agreement on labels, or on ratings if there are more of those. ``price`` is paid for a pair."""
    if price is not None and not 0 <= price < math.inf:
        raise InputError("--price is what one answer earns, as in --price 0.02.")
    pairs = [
        replace(pair, extra={ASSIGNED: pair.extra.get(ASSIGNED)})
        for pair in (read_corpus(corpus) if isinstance(corpus, str | os.PathLike) else corpus)
    ]
    is_rated = sum((vote.rating is not None) - bool(vote.label) for pair in pairs for vote in pair.votes) > 0
    rows = [row for pair in pairs if len(row := _row(pair, is_rated)) > 1]
    annotators = _annotators(pairs, rows, price)
    if not rows and not annotators:
        raise InputError(
            "No pair has two answers, so there is no agreement to measure. Give each annotator a column "
            "(label1, label2... or rating1, rating2...), or name a column of lists with --column votes=NAME."
        )
    usual = mode(map(len, rows)) if rows else 0
    complete = [[value for _, value in row] for row in rows if len(row) == usual]
    return Agreement(
        alpha=_alpha([[value for _, value in row] for row in rows], is_ordinal=is_rated),
        scale="ordinal" if is_rated else "nominal",
        pairs=len(rows),
        left_out=len(pairs) - len(rows),
        fleiss_kappa=_fleiss(complete),
        complete_pairs=len(complete),
        answers_a_pair=usual,
        links=_links(pairs),
        cohen=_cohen(rows, is_rated),
        annotators=annotators,
    )


def _row(pair: Pair, is_rated: bool) -> _Row:
    votes = [vote for vote in pair.votes if not vote.deciding]
    if is_rated:
        return [(vote.annotator, vote.rating) for vote in votes if vote.rating is not None]
    return [(vote.annotator, LABELS.index(vote.label)) for vote in votes if vote.label]


def _alpha(rows: Sequence[Sequence[float]], *, is_ordinal: bool) -> float | None:
    values = [value for row in rows for value in row]
    if len(set(values)) < 2:
        return None
    # Krippendorff's ordinal distance is the interval distance between mean ranks.
    scores: list[Hashable] = rankdata(values).tolist() if is_ordinal else list(values)
    places = ((coder, item) for item, row in enumerate(rows) for coder in range(len(row)))
    answers = ((*place, score) for place, score in zip(places, scores, strict=True))
    return float(AnnotationTask(answers, interval_distance if is_ordinal else binary_distance).alpha())


def _fleiss(rows: Sequence[Sequence[float]]) -> float | None:
    """It is nominal alpha without the small-sample correction. NLTK's own is cubic in the annotators."""
    alpha, answers = _alpha(rows, is_ordinal=False), sum(map(len, rows))
    return None if alpha is None else 1 - (1 - alpha) * answers / (answers - 1)


def _links(pairs: Sequence[Pair]) -> LinkScores | None:
    if not has_links(pairs):
        return None
    return score_links(
        (pair, first.links, second.links)
        for pair in pairs
        for first, second in combinations([vote for vote in explained_votes(pair) if not vote.deciding], 2)
    )


def _cohen(rows: Iterable[_Row], is_rated: bool) -> tuple[Kappa, ...]:
    shared = defaultdict(list)
    for row in rows:
        named = {annotator: round(value) for annotator, value in row if annotator}
        for first, second in combinations(sorted(named), 2):
            shared[first, second].append((named[first], named[second]))
    return tuple(Kappa(names, len(both), _kappa(both, is_rated)) for names, both in sorted(shared.items()))


def _kappa(both: Sequence[tuple[int, int]], is_rated: bool) -> float | None:
    if len(set(both)) < 2:
        return None
    grades, weights = range(len(PLAUSIBILITY_NAMES)), "quadratic" if is_rated else None
    return float(cohen_kappa_score(*zip(*both, strict=True), labels=grades, weights=weights))


def _annotators(
    pairs: Iterable[Pair], rows: Iterable[_Row], price: float | None
) -> tuple[AnnotatorScore, ...]:
    votes: dict[str, list[Vote]] = defaultdict(list)
    waiting, compared, equal = Counter[str](), Counter[str](), Counter[str]()
    for pair in pairs:
        answered = {vote.annotator: vote for vote in pair.votes if vote.annotator}
        for name, vote in answered.items():
            votes[name].append(vote)
        for name in filter(None, map(text, listed(pair.extra[ASSIGNED]))):
            waiting[name] += name not in answered
    for row in rows:
        for (annotator, own), (_, other) in permutations(row, 2) if any(name for name, _ in row) else ():
            compared[annotator or ""] += 1
            equal[annotator or ""] += own == other

    def score(name: str) -> AnnotatorScore:
        times = [vote.seconds for vote in votes[name] if vote.seconds]
        seconds = median(times) if times else None
        return AnnotatorScore(
            annotator=name,
            answered=len(votes[name]),
            waiting=waiting.get(name),
            with_the_rest=equal[name] / compared[name] if compared[name] else None,
            median_seconds=seconds,
            hourly_pay=price * 3600 / seconds if price is not None and seconds else None,
        )

    return tuple(map(score, sorted({*votes, *waiting}) if votes else ()))
