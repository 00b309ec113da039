"""Text as the models read it, with the way back to the text as given."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from belie.core.records import Span
from belie.inference.frames import Sentence
from belie.language.knowledge import Language
from belie.language.sentences import split_sentences

# Zero-width spaces and byte-order marks count as space too.
TOKEN = re.compile(r"[^\s\u200b\ufeff]+")
# In words. Text with no full stops is read in pieces, as the work on a sentence grows faster than it does.
_LONGEST_SENTENCE = 150


@dataclass(frozen=True)
class Excerpt:
    """Some sentences of ``source``, with single spaces between their words."""

    source: str
    language: Language
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, source: str, language: Language) -> Excerpt:
        spans = []
        for sentence in split_sentences(source, language):
            tokens = list(TOKEN.finditer(source, sentence.start, sentence.end))
            for first in range(0, len(tokens), _LONGEST_SENTENCE):
                piece = tokens[first : first + _LONGEST_SENTENCE]
                spans.append(Span.of(source, piece[0].start(), piece[-1].end()))
        return cls(source, language, tuple(spans))

    @cached_property
    def wording(self) -> Sentence:
        return Sentence(" ".join(token[0] for token in self._tokens), self.language)

    @property
    def size(self) -> int:
        """In words."""
        return len(self._tokens)

    @cached_property
    def sentences(self) -> list[Excerpt]:
        return [self] if len(self.spans) == 1 else [self.with_only([span]) for span in self.spans]

    def with_only(self, spans: Iterable[Span]) -> Excerpt:
        return Excerpt(self.source, self.language, tuple(sorted(spans)))

    def in_source(self, span: Span) -> Span:
        """Where a span of the wording lies in the source."""
        return Span.of(self.source, self._source_offset(span.start), self._source_offset(span.end - 1) + 1)

    @cached_property
    def _tokens(self) -> list[re.Match[str]]:
        return [token for span in self.spans for token in TOKEN.finditer(self.source, span.start, span.end)]

    def _source_offset(self, offset: int) -> int:
        starts = [0, *accumulate(len(token[0]) + 1 for token in self._tokens)]
        index = bisect_right(starts, offset) - 1
        return self._tokens[index].start() + offset - starts[index]
