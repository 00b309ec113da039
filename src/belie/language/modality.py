"""Whether a sentence states a fact, or a plan, rule, exception, quotation or condition."""

import re
from enum import StrEnum
from functools import cache

from belie.language.knowledge import Language, knowledge


class Modality(StrEnum):
    """Declared by precedence: a rule with an exception counts as an exception."""

    EXCEPTION = "exception"
    CONDITION = "condition"
    QUOTATION = "quotation"
    RULE = "rule"
    PLAN = "plan"
    FACT = "fact"


def modalities(text: str, language: Language) -> tuple[Modality, ...]:
    """Every modality for which the text has a cue, by precedence; a fact if it has none."""
    lower = " ".join(text.lower().split())
    return tuple(kind for kind, cues in _cues(language).items() if cues.search(lower)) or (Modality.FACT,)


def modality(text: str, language: Language) -> Modality:
    return modalities(text, language)[0]


@cache
def _cues(language: Language) -> dict[Modality, re.Pattern[str]]:
    cues = knowledge(language, "modality")
    return {kind: re.compile(rf"\b(?:{'|'.join(cues[kind])})\b") for kind in Modality if kind in cues}
