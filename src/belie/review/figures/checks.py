"""Checking every figure of a set of documents."""

from collections.abc import Iterator, Sequence

from belie.core.files import StrPath
from belie.core.findings import DOUBTFUL, Comparison
from belie.documents.document import Document
from belie.review.figures.evidence import Clash, Evidence
from belie.review.figures.excerpts import excerpts
from belie.review.figures.pairing import TELLING_DIGITS, Pair, Pairing, Subject
from belie.review.figures.readings import read_excerpts
from belie.review.figures.reasons import compare
from belie.review.figures.scoring import Stage, chance, final_features, finalists, odds, surest
from belie.review.figures.ties import Tie
from belie.review.figures.working.checks import check_working

_ALIKE, _ALIKE_WITH_TELLING_VALUE = 0.6, 0.25


def check_figures(documents: Sequence[Document], *, model: StrPath | None = None) -> Iterator[Comparison]:
    """Each sentence's own arithmetic, then each figure against the others that measure the same."""
    for document in documents:
        yield from check_working(document)
    pairing = Pairing(documents)
    pairs = list(pairing.pairs())
    yield from _agreements(pairs)
    yield from _disagreements(list(Evidence(pairing, pairs).clashes()), model)


def _disagreements(clashes: Sequence[Clash], model: StrPath | None) -> Iterator[Comparison]:
    by_words = [odds(Stage.WORDS, clash.features, clash.meeting) for clash in clashes]
    chosen = [clashes[place] for place in finalists(by_words, [clash.parties for clash in clashes])]
    readings = read_excerpts([excerpts(clash) for clash in chosen], model)
    stage = Stage.STOCK if model else Stage.READER
    final = [
        odds(stage, final_features(clash.features, clash.meeting, reading), clash.meeting)
        for clash, reading in zip(chosen, readings, strict=True)
    ]
    for place in surest(final, [clash.parties for clash in chosen], least=DOUBTFUL):
        yield compare(chosen[place].pair, chosen[place].tie, chance(final[place]))


def _agreements(pairs: Sequence[Pair]) -> Iterator[Comparison]:
    """Each figure's best tie."""
    best: dict[Subject, tuple[Pair, Tie]] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.match.score):
        for tie in pair.ties:
            telling = tie.figure is not None and tie.figure.digits >= TELLING_DIGITS
            if (
                tie.agrees
                and not tie.loose
                and pair.match.score >= (_ALIKE_WITH_TELLING_VALUE if telling else _ALIKE)
            ):
                best.setdefault(pair.subjects(tie)[0], (pair, tie))
    return (compare(pair, tie, 1.0) for pair, tie in best.values())
