"""Joins the lines of a paragraph, and decides whether a hyphen at a line's end belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from belie.documents.vocabulary import layout_words

COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BROKEN = re.compile(r"([^\W\d_]+)-\n([^\W\d_]+)")
SOFT_HYPHEN = "\xad"


class LineJoiner:
    """Goes by how the document spells the same word elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).lower()
        self._spellings: Counter[str] = Counter()
        for compound, count in Counter(COMPOUND.findall(BROKEN.sub(" ", text))).items():
            parts = compound.split("-")
            for spelling in (*parts, *map("-".join, pairwise(parts))):
                self._spellings[spelling] += count
        votes = [self._closed_up(first, second) for first, second in BROKEN.findall(text)]
        self._breaks_words = votes.count(True) >= votes.count(False)

    def _closed_up(self, first: str, second: str) -> bool | None:
        closed, hyphenated = self._spellings[first + second], self._spellings[f"{first}-{second}"]
        return closed >= hyphenated if closed or hyphenated else None

    def __call__(self, text: str, line: str) -> str:
        if not text or not line:
            return text or line
        if text.endswith(SOFT_HYPHEN):
            return text[:-1] + line
        if not text.endswith(("-", "/")) or text[-2:-1] in (" ", ""):
            return f"{text} {line}"
        broken = BROKEN.search(f"{text[-40:]}\n{line[:40]}")
        if not broken:
            return text + line.removeprefix("-")  # some typesetters repeat a word's own hyphen
        first, second = broken[1], broken[2]
        closed = self._closed_up(first.lower(), second.lower())
        if second in layout_words("after_suspended_hyphen") and not closed:
            return f"{text} {line}"
        if closed is None or second.istitle():
            closed = self._breaks_words and (second.islower() != first.isupper()) and not second.istitle()
        return (text[:-1] if closed else text) + line
