"""Run the judge over a corpus and score it."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.records import Record
from belie.core.verdicts import LABELS, Label, Reading, Verdict
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.evaluation.link_scores import LinkScores, explained_votes, has_links, score_judged_links
from belie.evaluation.scores import (
    LabelScores,
    RatingScores,
    negated,
    score_labels,
    score_ratings,
    singled_out,
)
from belie.inference.judge import judge_all
from belie.language.knowledge import Language
from belie.models.protocol import PairModel

_CHUNK = 512

_Texts = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class OneWay(Record):
    """How many of the judge's contradictions do not survive swapping the two texts."""

    contradictions: int
    one_way: int
    share: float | None


@dataclass(frozen=True, slots=True)
class Evaluation(Record):
    pairs: int  # those that were scored
    accuracy: float | None  # None for a corpus with ratings only
    unlabelled: int  # left out, as they have neither a label nor a rating
    blank: int  # left out, as one side has no text
    reading: Reading
    labels: LabelScores | None
    ratings: RatingScores | None
    symmetry: OneWay
    links: LinkScores | None  # None unless annotators marked spans


def evaluate(
    corpus: StrPath | Iterable[Pair],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: StrPath | PairModel | None = None,
) -> Evaluation:
    """Score the judge against a corpus's labels and ratings.

    ``corpus`` is a path, or pairs from ``read_corpus`` where the file needs options. It is read to its
    end first, so that a bad row is reported before any time goes into judging.
    """
    pairs, unlabelled, blank = _scorable(
        read_corpus(corpus) if isinstance(corpus, str | os.PathLike) else corpus
    )
    singled_out([gold for pair in pairs if (gold := _gold(pair))])  # refuses mixed scales early
    judge = partial(judge_all, reading=reading, language=language, model=model, links=False)
    is_marked = has_links(pairs)
    verdicts = _judged([pair.texts for pair in pairs], partial(judge, links=is_marked), "Judging")
    judged = list(zip(pairs, verdicts, strict=True))
    clashes = [pair.texts[::-1] for pair, verdict in judged if verdict.label is Label.CONTRADICTION]
    labels = _label_scores(judged)
    return Evaluation(
        pairs=len(pairs),
        accuracy=labels.accuracy if labels else None,
        unlabelled=unlabelled,
        blank=blank,
        reading=Reading(reading),
        labels=labels,
        ratings=_rating_scores(judged),
        symmetry=_one_way(_judged(clashes, judge, "Swapping contradictions")),
        links=score_judged_links((pair, verdict.links) for pair, verdict in judged) if is_marked else None,
    )


def _gold(pair: Pair) -> str | None:
    return pair.label or (negated(pair.ruled_out) if pair.ruled_out else None)


def _scorable(corpus: Iterable[Pair]) -> tuple[list[Pair], int, int]:
    pairs, unlabelled, blank = [], 0, 0
    for pair in corpus:
        if pair.blank:
            blank += 1
        elif _gold(pair) is None and pair.rating is None:
            unlabelled += 1
        else:
            # SNLI's parse trees outweigh its texts.
            pairs.append(replace(pair, votes=tuple(explained_votes(pair)), extra={}))
    if not pairs:
        raise InputError(
            f"The corpus has nothing to score: {unlabelled:,} pairs have no label or rating, and {blank:,} "
            "lack a text. Name the column with --column label=NAME, or get verdicts with belie judge --file."
        )
    return pairs, unlabelled, blank


def _judged(texts: _Texts, judge: Callable[[_Texts], list[Verdict]], description: str) -> list[Verdict]:
    verdicts: list[Verdict] = []
    with progress(description, len(texts)) as advance:
        for start in range(0, len(texts), _CHUNK):
            chunk = texts[start : start + _CHUNK]
            verdicts += judge(chunk)
            advance(len(chunk))
    return verdicts


def _label_scores(judged: Sequence[tuple[Pair, Verdict]]) -> LabelScores | None:
    labelled = [(gold, verdict) for pair, verdict in judged if (gold := _gold(pair))]
    if not labelled:
        return None
    gold_labels, verdicts = zip(*labelled, strict=True)
    probabilities = [[verdict.probabilities[label] for label in LABELS] for verdict in verdicts]
    return score_labels(gold_labels, probabilities, predicted=[verdict.label for verdict in verdicts])


def _rating_scores(judged: Sequence[tuple[Pair, Verdict]]) -> RatingScores | None:
    rated = [(pair.rating, verdict.plausibility) for pair, verdict in judged if pair.rating is not None]
    return score_ratings(*zip(*rated, strict=True)) if rated else None


def _one_way(swapped: Sequence[Verdict]) -> OneWay:
    lost = sum(verdict.label is not Label.CONTRADICTION for verdict in swapped)
    return OneWay(len(swapped), lost, lost / len(swapped) if swapped else None)
