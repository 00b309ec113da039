"""The fitted chance that a clash is a real error: first from its words, then with what the reader says."""

import json
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from math import exp, log
from pathlib import Path

from belie.review.figures.evidence import Meeting

WEIGHTS = Path(__file__).with_name("weights.json")

_FINALIST = 0.01
_FINALISTS_A_FIGURE = 2
_SUREST = 30.0


class Stage(StrEnum):
    WORDS = "words"
    READER = "reader"
    STOCK = "stock"  # a checkpoint that the user names, which has no adapter


def odds(stage: Stage, features: Mapping[str, float], meeting: Meeting) -> float:
    """As a logarithm."""
    weights = load_weights(stage, meeting)
    return weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in features.items())


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-_SUREST, log_odds)))


def final_features(features: Mapping[str, float], meeting: Meeting, reading: float) -> dict[str, float]:
    return {"words": odds(Stage.WORDS, features, meeting), "reading": reading, "size": features["size"]}


def finalists(log_odds: Sequence[float], parties: Sequence[Sequence[Hashable]]) -> list[int]:
    """The places of the clashes that are worth a model's time."""
    return surest(log_odds, parties, least=_FINALIST, each=_FINALISTS_A_FIGURE)


def surest(
    log_odds: Sequence[float], parties: Sequence[Sequence[Hashable]], *, least: float, each: int = 1
) -> list[int]:
    """The places of those with a chance of ``least``, surest first, and at most ``each`` for one party."""
    used: Counter[Hashable] = Counter()
    chosen, bar = [], log(least / (1 - least))
    for place in sorted(range(len(log_odds)), key=lambda place: -log_odds[place]):
        if log_odds[place] >= bar and all(used[party] < each for party in parties[place]):
            used.update(parties[place])
            chosen.append(place)
    return chosen


@cache
def load_weights(stage: Stage, meeting: Meeting) -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))[stage][meeting]
    return weights
