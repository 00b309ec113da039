"""What the models make of a clash: whether the one passage says what the other would say with its figure."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from belie.core.files import StrPath
from belie.core.verdicts import CONTRADICTION, ENTAILMENT
from belie.language.knowledge import Language, knowledge
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_embedder, load_model
from belie.review.figures.evidence import Clash
from belie.review.figures.series import Figure, Series

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_LONGEST_PREMISE = 320
_SURE = 6.0  # log-odds beyond this say no more


def read_clashes(clashes: Sequence[Clash], model: StrPath | None) -> list[dict[str, float]]:
    """More features for each clash. The figures are made equal first, so the model judges only what they count."""
    questions = [_questions(clash) for clash in clashes]
    asked: defaultdict[StrPath, list[tuple[str, str]]] = defaultdict(list)
    for clash, pairs in zip(clashes, questions, strict=True):
        languages = {clash.pair.series.statement.language, clash.pair.other.statement.language}
        asked[model or (ENGLISH if languages == {Language.ENGLISH} else MULTILINGUAL)] += pairs
    odds = {}
    for name, pairs in asked.items():
        chances = np.clip(load_model(name).predict(pairs), 1e-6, 1 - 1e-6)
        odds |= dict(zip(pairs, np.clip(np.log(chances / (1 - chances)), -_SURE, _SURE) / _SURE, strict=True))
    sides = [series for clash in clashes for series in (clash.pair.series, clash.pair.other)]
    vectors = load_embedder().embed(_DIGITS.sub("", _described(series)) for series in sides)
    features = []
    for pairs, first, second in zip(questions, vectors[::2], vectors[1::2], strict=True):
        answers = np.array([odds[pair] for pair in pairs] or np.zeros((1, 3)))
        features.append(
            {
                "meaning": float(first @ second),
                "most entailed": float(answers[:, ENTAILMENT].max()),
                "least entailed": float(answers[:, ENTAILMENT].min()),
                "most contradicted": float(answers[:, CONTRADICTION].max()),
                "least contradicted": float(answers[:, CONTRADICTION].min()),
            }
        )
    return features


def _questions(clash: Clash) -> list[tuple[str, str]]:
    series, other, tie = clash.pair.series, clash.pair.other, clash.tie
    if series.in_table:
        return []
    if other.in_table or tie.is_derived:
        return [(_premise(series), _asserted(series, other, tie.figure if not tie.is_derived else None))]
    if tie.figure is None:
        return [(_premise(series), other.name), (_premise(other), series.name)]
    figure, rival = tie.figure, tie.against[0]
    return [(_premise(series), _swapped(other, rival, figure)), (_premise(other), _swapped(series, figure, rival))]


def _premise(series: Series) -> str:
    text = series.statement.text
    return text if len(text) <= _LONGEST_PREMISE else series.name[:_LONGEST_PREMISE]


def _swapped(series: Series, own: Figure, other: Figure) -> str:
    return series.name.replace(own.shown, other.shown, 1)[:_LONGEST_PREMISE]


def _asserted(series: Series, other: Series, figure: Figure | None) -> str:
    """The other's measure with this series' figure or trend, as a sentence."""
    wording = knowledge(other.statement.language, "figures")
    measure = other.name if other.in_table else " ".join(term.lemma for term in other.terms)
    fell = series.trend is not None and series.trend.sign < 0
    template: str = wording["row_level" if figure else "row_fell" if fell else "row_rose"]
    return template.format(measure=measure[:_LONGEST_PREMISE], value=figure.shown if figure else "")


def _described(series: Series) -> str:
    table = series.statement.block.table
    return f"{series.name} ({table.caption[-80:]})" if table and series.in_table else series.name
