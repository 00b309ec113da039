"""From a claim's grounds to the chance of each verdict. weights/fit_claims.py makes the weights."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import log1p
from pathlib import Path

import numpy as np

from belie.core.claims import Stance
from belie.core.files import StrPath
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, Label
from belie.inference.judge import judge_all
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_model
from belie.review.claims.assertions import Assertion
from belie.review.claims.figures import figure_grounds, trend_grounds
from belie.review.claims.grounds import Basis, Ground
from belie.review.claims.index import Search
from belie.review.claims.prose import date_grounds, prose_grounds

WEIGHTS = Path(__file__).with_name("weights.json")
_SUREST, _REJECTED = 0.002, 0.1
_ON_TOPIC, _DOUBT = 0.4, 0.4
_READ = (Basis.SENTENCE, Basis.PASSAGES)  # the model gives their stance

Weights = Mapping[str, Mapping[str, float]]  # by kind of ground, then by feature
Case = tuple[Assertion, list[Ground]]


def gather(search: Search) -> list[Ground]:
    assertion = search.assertion
    grounds = [*prose_grounds(search), *figure_grounds(search), *trend_grounds(search), *date_grounds(search)]
    whole = {
        "negated": float(assertion.negated),
        "compares": float(assertion.compares),
        "length": log1p(len(search.needs)) - 2,
    }
    for ground in grounds:
        ground.features.update(whole)
    return grounds


def read(cases: Sequence[Case], model: StrPath | None) -> None:
    """Add what the model makes of each ground to its features."""
    asked: defaultdict[StrPath, list[tuple[Assertion, Ground]]] = defaultdict(list)
    for assertion, grounds in cases:
        for ground in grounds:
            english = assertion.language is ground.entries[0].language is Language.ENGLISH
            asked[model or (ENGLISH if english else MULTILINGUAL)].append((assertion, ground))
    for name, pairs in asked.items():
        chances = load_model(name).predict((ground.premise, assertion.text) for assertion, ground in pairs)
        chances = np.clip(chances, _SUREST, 1 - _SUREST)
        for (_, ground), row, odds in zip(pairs, chances, np.log(chances / (1 - chances)) / 4, strict=True):
            denies = ground.basis in _READ and ground.stance is Stance.CONTRADICTS
            wanted, opposite = (CONTRADICTION, ENTAILMENT) if denies else (ENTAILMENT, CONTRADICTION)
            ground.features.update(
                {
                    "model odds": float(odds[wanted]),
                    "model chance": float(row[wanted]),
                    "model against": float(row[opposite]),
                    "model rejects": float(row[wanted] < _REJECTED),
                    "multilingual": float(name == MULTILINGUAL),
                    "multilingual odds": float(odds[wanted]) * (name == MULTILINGUAL),
                    "unsigned odds": float(odds[wanted]) * ground.features.get("unsigned", 0),
                }
            )
    _ask_judge(
        [(assertion, g) for pairs in asked.values() for assertion, g in pairs if _is_disputed(g)], model
    )


def _is_disputed(ground: Ground) -> bool:
    """Whether a sentence about the claim seems to deny it, or has other numbers. The judge decides those."""
    features = ground.features
    if ground.basis is not Basis.SENTENCE or features["row"] or features["cover"] < _ON_TOPIC:
        return False
    denial = features["model chance" if ground.stance is Stance.CONTRADICTS else "model against"]
    return denial >= _DOUBT or (bool(features["amount unmet"]) and features["both ways"] >= _ON_TOPIC)


def _ask_judge(disputed: Sequence[tuple[Assertion, Ground]], model: StrPath | None) -> None:
    pairs = [(ground.entries[0].text, assertion.text) for assertion, ground in disputed]
    for (_, ground), verdict in zip(disputed, judge_all(pairs, model=model, links=False), strict=True):
        wanted = Label.CONTRADICTION if ground.stance is Stance.CONTRADICTS else Label.ENTAILMENT
        chance, neutral = verdict.probabilities[wanted], verdict.probabilities[Label.NEUTRAL]
        ground.features.update(
            {"judge for": chance, "judge open": neutral, "judge against": 1 - chance - neutral}
        )


def groups(basis: Basis, stance: Stance) -> tuple[str, ...]:
    """The sets of weights that add up for a ground, from the widest to the narrowest."""
    family = "read" if basis in _READ else "reckoned"
    return "all", family, f"{family} {stance}", f"{basis} {stance}"


def odds(ground: Ground, weights: Weights) -> float:
    """The log odds that this ground settles the claim, against the claim's being unverified."""
    own = weights[groups(ground.basis, ground.stance)[-1]]
    return own["bias"] + sum(own.get(name, 0.0) * value for name, value in ground.features.items())


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]
    return weights
