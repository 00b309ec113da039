"""Words that say which way a figure moved."""

import re
from functools import cache
from typing import NamedTuple

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge


class Direction(NamedTuple):
    span: Span
    sign: int  # 1 for "rose" and "higher", -1 for "fell" and "cheaper"


def directions(text: str, language: Language) -> list[Direction]:
    """Words of worth, such as "improved", are left out: a cost improves by falling."""
    return [
        Direction(Span(found.start(), found.end(), found[0]), 1 if found["up"] else -1)
        for found in _pattern(language).finditer(text)
    ]


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    up, down = ("|".join(knowledge(language, "directions")[way]) for way in ("up", "down"))
    return re.compile(rf"\b(?:(?P<up>{up})|{down})\b", re.IGNORECASE)
