"""Checking every figure of a set of documents."""

from collections.abc import Iterator, Sequence

from belie.core.files import StrPath
from belie.core.findings import Comparison
from belie.documents.document import Document
from belie.review.figures.evidence import Clash, Evidence
from belie.review.figures.pairing import TELLING_DIGITS, Pair, Pairing, Subject
from belie.review.figures.reading import read_series
from belie.review.figures.readings import read_clashes
from belie.review.figures.reasons import compare
from belie.review.figures.scoring import chance
from belie.review.figures.ties import Tie
from belie.review.figures.working.checks import check_working

_FINALIST = 0.02
_FINALISTS_A_FIGURE = 2
_DOUBTFUL = 0.2
_ALIKE, _ALIKE_WITH_TELLING_VALUE = 0.6, 0.25


def check_figures(documents: Sequence[Document], *, model: StrPath | None = None) -> Iterator[Comparison]:
    """Each sentence's own arithmetic, then each figure against the others that measure the same."""
    for document in documents:
        yield from check_working(document)
    pairing = Pairing(documents)
    pairs = list(pairing.pairs())
    yield from _agreements(pairs)
    clashes = finalists(list(Evidence(pairing.index, pairs).clashes()))
    readings = read_clashes(clashes, model) if clashes else []
    chances = [
        chance("models", clash.features | reading, clash.meeting)
        for clash, reading in zip(clashes, readings, strict=True)
    ]
    for clash, confidence in surest(clashes, chances):
        yield compare(clash.pair, clash.tie, confidence)


def count_figures(documents: Sequence[Document]) -> int:
    return sum(len(series.figures) for document in documents for series in read_series(document))


def finalists(clashes: Sequence[Clash]) -> list[Clash]:
    """Those that are worth a model's time."""
    chances = [chance("words", clash.features, clash.meeting) for clash in clashes]
    return [clash for clash, _ in surest(clashes, chances, least=_FINALIST, each=_FINALISTS_A_FIGURE)]


def surest(
    clashes: Sequence[Clash], chances: Sequence[float], *, least: float = _DOUBTFUL, each: int = 1
) -> Iterator[tuple[Clash, float]]:
    """Surest first, and at most ``each`` for one figure or for one pair of statements."""
    used: dict[object, int] = {}
    for clash, confidence in sorted(zip(clashes, chances, strict=True), key=lambda scored: -scored[1]):
        pair = clash.pair
        parties = (*pair.subjects(clash.tie), frozenset((pair.series.statement, pair.other.statement)))
        if confidence >= least and all(used.get(party, 0) < each for party in parties):
            used |= {party: used.get(party, 0) + 1 for party in parties}
            yield clash, confidence


def _agreements(pairs: Sequence[Pair]) -> Iterator[Comparison]:
    """Each figure's best tie."""
    best: dict[Subject, tuple[Pair, Tie]] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.match.score):
        for tie in pair.ties:
            telling = tie.figure is not None and tie.figure.digits >= TELLING_DIGITS
            if tie.agrees and pair.match.score >= (_ALIKE_WITH_TELLING_VALUE if telling else _ALIKE):
                best.setdefault(pair.subjects(tie)[0], (pair, tie))
    return (compare(pair, tie, 1.0) for pair, tie in best.values())
