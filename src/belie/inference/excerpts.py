"""Text as the models read it, with the way back to the text as given."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from belie.core.records import Span
from belie.language.knowledge import Language

# Zero-width spaces and byte-order marks count as space too.
_TOKEN = re.compile(r"[^\s\u200b\ufeff]+")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some stretches of ``source``, joined by single spaces."""

    source: str
    language: Language
    text: str
    starts: tuple[int, ...]  # of each token in ``text``
    source_starts: tuple[int, ...]

    @classmethod
    def of(cls, source: str, language: Language, stretches: Iterable[Span] | None = None) -> "Excerpt":
        bounds = [(0, len(source))] if stretches is None else [(span.start, span.end) for span in stretches]
        tokens = [token for start, end in bounds for token in _TOKEN.finditer(source, start, end)]
        starts, position = [], 0
        for token in tokens:
            starts.append(position)
            position += len(token[0]) + 1
        text = " ".join(token[0] for token in tokens)
        return cls(source, language, text, tuple(starts), tuple(token.start() for token in tokens))

    @property
    def size(self) -> int:
        """In words."""
        return len(self.starts)

    @property
    def rank(self) -> tuple[int, str]:
        """Orders two excerpts the same way, whichever of them is the premise."""
        return len(self.text), self.text

    def in_source(self, span: Span) -> Span:
        return Span.of(self.source, self._source_offset(span.start), self._source_offset(span.end - 1) + 1)

    def _source_offset(self, offset: int) -> int:
        token = bisect_right(self.starts, offset) - 1
        return self.source_starts[token] + offset - self.starts[token]
