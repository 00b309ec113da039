"""What speaks for and against a candidate pair being a contradiction."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL
from belie.inference.frames import akin
from belie.language.knowledge import Language
from belie.language.modality import Modality
from belie.language.words import content_stems
from belie.models.loading import load_model
from belie.models.protocol import Floats, PairModel
from belie.quantities.parsing import parse_quantities
from belie.review.context import Obstacle, obstacles
from belie.review.prose.candidates import Candidate, Sentence
from belie.review.prose.readers import ENGLISH_READER, MULTILINGUAL_READER

_SECOND_LOOK = -2.0  # log-odds under which the other direction cannot save a pair
_SUREST = 8.0
_PAIRS_AT_ONCE = 256


class Signs(NamedTuple):
    mean_odds: float
    least_odds: float
    prominence: float
    wording: float
    meaning: float
    length: float
    text_size: float  # the more pairs there are, the more of them look alike by chance
    same_block: float
    same_section: float
    other_language: float
    other_period: float
    other_stated_period: float
    other_part: float
    other_names: float
    plan_and_fact: float
    exception: float
    condition: float
    amounts_differ: float
    amounts_shared: float


def read_signs(candidates: Sequence[Candidate], size: int, model: StrPath | None) -> dict[Candidate, Signs]:
    """The signs of each candidate that survives a first reading. `size` counts the sentences in all."""
    signs = {}
    with progress("Comparing sentences", len(candidates)) as advance:
        for english in (True, False):
            group = [candidate for candidate in candidates if _is_english(candidate) == english]
            for start in range(0, len(group), _PAIRS_AT_ONCE):
                reader = (
                    load_model(model)
                    if model
                    else (ENGLISH_READER if english else MULTILINGUAL_READER).load()
                )
                part = group[start : start + _PAIRS_AT_ONCE]
                forward = _odds(reader, [candidate.texts for candidate in part])
                kept = np.flatnonzero(forward > _SECOND_LOOK)
                backward = _odds(reader, [part[index].texts[::-1] for index in kept])
                for index, turned in zip(kept, backward, strict=True):
                    signs[part[index]] = _signs(part[index], float(forward[index]), float(turned), size)
                advance(len(part))
    return signs


def _is_english(candidate: Candidate) -> bool:
    return candidate.first.statement.language is candidate.second.statement.language is Language.ENGLISH


def _odds(reader: PairModel, pairs: Sequence[tuple[str, str]]) -> Floats:
    logits = reader.read(pairs).logits
    odds = logits[:, CONTRADICTION] - np.logaddexp(logits[:, ENTAILMENT], logits[:, NEUTRAL])
    return np.asarray(np.clip(odds, -_SUREST, _SUREST))


def _signs(candidate: Candidate, forward: float, backward: float, size: int) -> Signs:
    first, second = candidate.first, candidate.second
    one, other = first.statement, second.statement
    apart, modalities = (
        obstacles(first.context, second.context),
        {first.context.modality, second.context.modality},
    )
    mine, theirs = (parse_quantities(side.text, side.language).amounts for side in (one, other))
    met = [
        [any(amount.interval.overlaps(rival.interval) for rival in rivals) for amount in own]
        for own, rivals in ((mine, theirs), (theirs, mine))
    ]
    return Signs(
        mean_odds=(forward + backward) / 2,
        least_odds=min(forward, backward),
        prominence=min(candidate.prominence, 0.6),
        wording=candidate.wording,
        meaning=candidate.meaning,
        length=log(len(one.text.split()) + len(other.text.split())),
        text_size=log(min(max(size, 20), 1000)),
        same_block=one.block is other.block,
        same_section=one.file == other.file and one.block.headings == other.block.headings != (),
        other_language=one.language is not other.language,
        other_period=Obstacle.PERIOD in apart,
        other_stated_period=Obstacle.PERIOD in apart
        and first.context.periods[0].stated
        and second.context.periods[0].stated,
        other_part=Obstacle.PART in apart,
        other_names=_names_another(first, second) and _names_another(second, first),
        plan_and_fact=Obstacle.PLAN in apart,
        exception=Modality.EXCEPTION in modalities,
        condition=Modality.CONDITION in modalities,
        amounts_differ=not all(met[0]) and not all(met[1]),
        amounts_shared=any(met[0]),
    )


def _names_another(sentence: Sentence, rival: Sentence) -> bool:
    known = content_stems(rival.context.text, rival.statement.language)
    return any(not any(akin(name, stem) for stem in known) for name in sentence.context.names)
