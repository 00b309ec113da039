"""Headings that only their type and wording mark as such, as in a PDF or a filing's HTML."""

import re

from belie.documents.vocabulary import division_ranks, is_unit, runs_on

LONGEST = 160  # characters
NUMBERED = re.compile(r"(?:([^\W\d_]+)\s)?(\d{1,2}[A-Z]?(?:\.\d{1,2})*|[IVX]{1,4})[.:)]?(?:\s|$)")
BY_TYPE = 100  # every level that is read from type is above this, and every declared one below
UNNUMBERED = 6  # ranks below every numbered heading of the same size


def looks_like_heading(text: str, *, emphasised: bool) -> bool:
    if not 1 < len(text) <= LONGEST or not re.search(r"[^\W\d_]{2}", text) or is_unit(text):
        return False
    if text.partition(" ")[0].islower() and not text[0].isdigit():
        return False
    rank = _rank(text)
    if text.endswith((".", "!", ";")) and not (emphasised and (rank < 3 or text.count(" ") < 3)):
        return False
    return not runs_on(text) and (
        emphasised or (text.isupper() and len(text) > 5 and not re.search(r"\d{3}", text))
    )


def heading_level(text: str, *, size: float, bold: bool, italic: bool) -> int:
    """Larger type stands further out. In one size, numbering, capitals, bold and italics tell in turn."""
    weight = 0 if bold and not italic else 1 if bold else 2 if italic else 3
    return (
        100 * (400 - round(2 * min(size, 199)))
        + 10 * _rank(text)
        + 4 * (not text.isupper() and _rank(text) == UNNUMBERED)
        + weight
    )


def _rank(text: str) -> int:
    found = NUMBERED.match(text)
    if not found:
        return UNNUMBERED
    if found[1]:
        return division_ranks().get(found[1].lower(), UNNUMBERED)
    return min(3 + found[2].count("."), UNNUMBERED - 1)
