"""The fitted linear heads that turn a pair's evidence into probabilities. weights/fit_judge.py makes them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from belie.core.verdicts import Reading
from belie.inference.features import Evidence
from belie.models.protocol import Floats

WEIGHTS = Path(__file__).with_name("heads.safetensors")
ANY_CHECKPOINT = "any"


@dataclass(frozen=True, slots=True)
class Heads:
    """Each is a bias, then weights for the features and, for a known checkpoint, for its final state."""

    clash: Floats  # can both be true, if they are about the same thing?
    support: Floats  # if they do not clash, does the hypothesis follow?
    referent: Floats | None = None  # are they about the same thing? A scene takes that for granted.
    rating: Floats | None = None  # plausibility


@cache
def fitted_heads(reading: Reading, checkpoint: str) -> Heads:
    """Those for this checkpoint, or else those that look at no checkpoint's states."""
    prefix = f"{reading} {checkpoint} "
    own = {key.removeprefix(prefix): head for key, head in _weights().items() if key.startswith(prefix)}
    return Heads(**own) if own else fitted_heads(reading, ANY_CHECKPOINT)


def label_ratings() -> Floats:
    """The typical plausibility of each label."""
    return _weights()["label ratings"]


def score(head: Floats, evidence: Evidence) -> Floats:
    width = 1 + evidence.features.shape[1]
    scores = head[0] + evidence.features @ head[1:width]
    return np.asarray(scores + evidence.states @ head[width:] if len(head) > width else scores)


def chance(head: Floats, evidence: Evidence) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(score(head, evidence) / 2))


@cache
def _weights() -> dict[str, Floats]:
    return load_file(WEIGHTS)
