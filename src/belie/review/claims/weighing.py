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
from belie.core.verdicts import CONTRADICTION, ENTAILMENT
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_model
from belie.review.claims.assertions import Assertion
from belie.review.claims.figures import figure_grounds, trend_grounds
from belie.review.claims.grounds import Basis, Ground
from belie.review.claims.index import Search
from belie.review.claims.prose import date_grounds, prose_grounds

WEIGHTS = Path(__file__).with_name("weights.json")
_SUREST = 0.002
_READ = (Basis.SENTENCE, Basis.PASSAGES)  # the model gives their stance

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
                    "multilingual": float(name == MULTILINGUAL),
                    "multilingual odds": float(odds[wanted]) * (name == MULTILINGUAL),
                }
            )


def groups(basis: Basis, stance: Stance) -> tuple[str, ...]:
    """The sets of weights that add up for a ground, from the widest to the narrowest."""
    family = "read" if basis in _READ else "reckoned"
    return "all", family, f"{family} {stance}", f"{basis} {stance}"


def odds(ground: Ground) -> float:
    """The log odds that this ground settles the claim, against the claim's being unverified."""
    weights = _weights()[groups(ground.basis, ground.stance)[-1]]
    return weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in ground.features.items())


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]
    return weights
