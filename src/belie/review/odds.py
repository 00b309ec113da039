"""A checkpoint's reading of pairs, as one number each."""

from collections.abc import Sequence

import numpy as np

from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL
from belie.models.protocol import Floats, PairModel


def contradiction_odds(reader: PairModel, pairs: Sequence[tuple[str, str]], surest: float) -> Floats:
    """Log-odds against the other two labels. Beyond `surest` either way they say no more."""
    logits = reader.read(pairs).logits
    odds = logits[:, CONTRADICTION] - np.logaddexp(logits[:, ENTAILMENT], logits[:, NEUTRAL])
    return np.asarray(np.clip(odds, -surest, surest))
