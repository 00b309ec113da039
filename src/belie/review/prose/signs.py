"""What speaks for and against a candidate pair being a contradiction."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from math import log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from belie.core.files import StrPath
from belie.core.progress import progress
from belie.inference.frames import akin
from belie.language.knowledge import Language
from belie.language.modality import Modality
from belie.language.words import content_stems
from belie.models.loading import load_model
from belie.quantities.parsing import parse_quantities
from belie.review.context import Obstacle, obstacles
from belie.review.odds import contradiction_odds
from belie.review.prose.candidates import Candidate, Sentence
from belie.review.prose.readers import ENGLISH_READER, MULTILINGUAL_READER

_SECOND_LOOK = -2.0  # log-odds under which the other direction cannot save a pair
_SUREST = 8.0
_RIVAL_MARGIN = 1.5
_TELLING_STEMS = 8
_LONG = log(90)  # sentences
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
    multilingual: float  # that checkpoint raises more false alarms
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
    terseness: float  # a few words leave the model to guess what they are about
    rivals: float  # a sentence that seems to clash with many others is likelier misread
    brevity: float  # from 0 to 1. A short text has too few sentences for prominence to mean much
    odds_if_brief: float
    wording_if_brief: float
    prominence_if_brief: float


def read_signs(candidates: Sequence[Candidate], size: int, model: StrPath | None) -> dict[Candidate, Signs]:
    """The signs of each candidate that survives a first reading. `size` counts the sentences in all."""
    readings = _read(candidates, model)
    by_sentence = defaultdict(list)
    for candidate, odds in readings.items():
        for sentence in candidate.first, candidate.second:
            by_sentence[sentence].append(fmean(odds))
    signs = {}
    for candidate, odds in readings.items():
        bar = fmean(odds) - _RIVAL_MARGIN
        sides = by_sentence[candidate.first], by_sentence[candidate.second]
        signs[candidate] = _signs(candidate, odds, size, max(sum(o > bar for o in side) for side in sides))
    return signs


def _read(candidates: Sequence[Candidate], model: StrPath | None) -> dict[Candidate, tuple[float, float]]:
    """The log-odds of a contradiction in each direction."""
    readings = {}
    with progress("Comparing sentences", len(candidates)) as advance:
        for english, default in (True, ENGLISH_READER), (False, MULTILINGUAL_READER):
            group = (candidate for candidate in candidates if _is_english(candidate) == english)
            for part in batched(group, _PAIRS_AT_ONCE, strict=False):
                reader = load_model(model) if model else default.load()
                forward = contradiction_odds(reader, [candidate.texts for candidate in part], _SUREST)
                kept = np.flatnonzero(forward > _SECOND_LOOK)
                backward = contradiction_odds(reader, [part[index].texts[::-1] for index in kept], _SUREST)
                for index, turned in zip(kept, backward, strict=True):
                    readings[part[index]] = float(forward[index]), float(turned)
                advance(len(part))
    return readings


def _is_english(candidate: Candidate) -> bool:
    return candidate.first.statement.language is candidate.second.statement.language is Language.ENGLISH


def _signs(candidate: Candidate, odds: tuple[float, float], size: int, clashes: int) -> Signs:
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
    prominence, text_size = min(candidate.prominence, 0.6), log(min(max(size, 20), 1000))
    brevity = min(max(_LONG - text_size, 0), 1)
    stems = min(len(content_stems(side.context.text, side.statement.language)) for side in (first, second))
    return Signs(
        mean_odds=fmean(odds),
        least_odds=min(odds),
        prominence=prominence,
        wording=candidate.wording,
        meaning=candidate.meaning,
        length=log(len(one.text.split()) + len(other.text.split())),
        text_size=text_size,
        same_block=one.block is other.block,
        same_section=first.section == second.section != (),
        multilingual=not _is_english(candidate),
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
        terseness=log((_TELLING_STEMS + 1) / (min(stems, _TELLING_STEMS) + 1)),
        rivals=log(clashes),
        brevity=brevity,
        odds_if_brief=brevity * fmean(odds),
        wording_if_brief=brevity * candidate.wording,
        prominence_if_brief=brevity * prominence,
    )


def _names_another(sentence: Sentence, rival: Sentence) -> bool:
    known = content_stems(rival.context.text, rival.statement.language)
    return any(not any(akin(name, stem) for stem in known) for name in sentence.context.names)
