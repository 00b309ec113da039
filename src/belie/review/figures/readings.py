"""What a model makes of a clash: whether the two bracketed figures count the same thing."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from belie.core.files import StrPath
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL
from belie.models.catalog import MULTILINGUAL
from belie.models.loading import load_model
from belie.models.protocol import Floats, PairModel

CHECKPOINT = MULTILINGUAL
ADAPTER = Path(__file__).with_name("reader.safetensors")

_SURE = 7.0  # log-odds beyond this say no more
_SECOND_LOOK = -2.0  # and under this the other order cannot save a pair


def read_excerpts(pairs: Sequence[tuple[str, str]], model: StrPath | None = None) -> list[float]:
    """The log-odds of a contradiction for each pair, as the mean of both orders."""
    if not pairs:
        return []
    reader = load_model(model) if model else load_model(CHECKPOINT, adapter=ADAPTER)
    odds = _odds(reader, pairs)
    again = np.flatnonzero(odds > _SECOND_LOOK)
    turned = _odds(reader, [pairs[place][::-1] for place in again.tolist()])
    odds[again] = np.mean([odds[again], turned], axis=0)
    return list(odds.tolist())


def _odds(reader: PairModel, pairs: Sequence[tuple[str, str]]) -> Floats:
    logits = reader.read(pairs).logits
    odds = logits[:, CONTRADICTION] - np.logaddexp(logits[:, ENTAILMENT], logits[:, NEUTRAL])
    return np.asarray(np.clip(odds, -_SURE, _SURE))
