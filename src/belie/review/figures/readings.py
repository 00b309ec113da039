"""What a model makes of a clash: whether the two bracketed figures count the same thing."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from belie.core.files import StrPath
from belie.models.catalog import MULTILINGUAL
from belie.models.loading import load_model
from belie.review.odds import contradiction_odds

CHECKPOINT = MULTILINGUAL
ADAPTER = Path(__file__).with_name("reader.safetensors")

_SURE = 7.0
_SECOND_LOOK = -2.0  # log-odds under which the other order cannot save a pair


def read_excerpts(pairs: Sequence[tuple[str, str]], model: StrPath | None = None) -> list[float]:
    """The log-odds of a contradiction for each pair, as the mean of both orders."""
    if not pairs:
        return []
    reader = load_model(model) if model else load_model(CHECKPOINT, adapter=ADAPTER)
    odds = contradiction_odds(reader, pairs, _SURE)
    again = np.flatnonzero(odds > _SECOND_LOOK)
    turned = contradiction_odds(reader, [pairs[place][::-1] for place in again.tolist()], _SURE)
    odds[again] = np.mean([odds[again], turned], axis=0)
    return list(odds.tolist())
