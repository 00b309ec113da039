"""The fitted chance that a clash is a real error: first from its words, then with what the models say."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from belie.review.figures.evidence import Meeting

WEIGHTS = Path(__file__).with_name("weights.json")


def chance(stage: str, features: Mapping[str, float], meeting: Meeting) -> float:
    weights = load_weights(stage, meeting)
    odds = weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in features.items())
    return 1 / (1 + exp(-max(-30.0, odds)))


@cache
def load_weights(stage: str, meeting: Meeting) -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))[stage][meeting]
    return weights
