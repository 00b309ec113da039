"""Sentences of a short text that nearly repeat each other. The judge decides those.

The adapters learnt from reports, where such twins are mostly one template filled in twice.
"""

from collections.abc import Sequence

from belie.core.files import StrPath
from belie.core.verdicts import Label
from belie.inference.judge import judge_all
from belie.language.modality import Modality
from belie.language.words import content_stems
from belie.review.context import obstacles
from belie.review.prose.candidates import Candidate

_SHORT_TEXT = 60  # sentences
_REPEATED, _FEWEST_SHARED = 0.5, 2  # of the shorter sentence's stems
_SURE = 0.8
_TRUST = 0.8  # the judge sees no context, so a finding is less sure than its verdict
_HEDGED = {Modality.EXCEPTION, Modality.CONDITION}


def judge_echoes(candidates: Sequence[Candidate], size: int, model: StrPath | None) -> dict[Candidate, float]:
    """The confidence of each echo that the judge is sure is a contradiction."""
    echoes = [candidate for candidate in candidates if _is_echo(candidate)] if size <= _SHORT_TEXT else []
    verdicts = judge_all((echo.texts for echo in echoes), model=model, links=False)
    chances = (verdict.probabilities[Label.CONTRADICTION] for verdict in verdicts)
    return {echo: _TRUST * chance for echo, chance in zip(echoes, chances, strict=True) if chance >= _SURE}


def _is_echo(candidate: Candidate) -> bool:
    first, second = sides = candidate.first, candidate.second
    one, other = (content_stems(side.context.text, side.statement.language) for side in sides)
    return (
        len(one & other) >= max(_FEWEST_SHARED, _REPEATED * min(len(one), len(other)))
        and _is_one_setting(candidate)
        and not obstacles(first.context, second.context)
        and _HEDGED.isdisjoint(side.context.modality for side in sides)
    )


def _is_one_setting(candidate: Candidate) -> bool:
    """Under two headings the same words may be about two things, unless one sentence denies the other."""
    first, second = candidate.first, candidate.second
    return first.section == second.section or first.sweeping != second.sweeping
