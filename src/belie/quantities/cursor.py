"""One text under parse: its tokens, and the questions that every grammar asks of them."""

from belie.core.records import Span
from belie.language.knowledge import Language
from belie.quantities.phrases import END, Token
from belie.quantities.vocabulary import vocabulary

DASHES = frozenset("-‐‑‒–—−")


class Text:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.vocabulary = vocabulary(language)
        self.tokens = self.vocabulary.tokens(text)

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else END

    def span(self, first: int, end: int) -> Span:
        return Span.of(self.text, self[first].start, self[end - 1].end)

    def written(self, index: int) -> str:
        return self.text[self[index].start : self[index].end]

    def skip(self, words: str, index: int) -> int:
        """The index after a phrase from the list named ``words``, or ``index`` if none starts there."""
        return self.vocabulary.words[words].skip(self.tokens, index)

    def has(self, words: str, index: int) -> bool:
        return self.vocabulary.words[words].skip(self.tokens, index) > index

    def follows(self, words: str, index: int) -> bool:
        return self.vocabulary.words[words].before(self.tokens, index) is not None

    def skip_range_mark(self, index: int) -> int | None:
        """The index after a dash or a word such as "to"."""
        if self[index].hyphen:
            return index
        end = index + 1 if self[index].text in DASHES else self.skip("to", index)
        return end if end > index else None

    def may_be_counted(self, index: int) -> bool:
        """Whether the word here could be, or lead up to, the thing that a number before it counts."""
        return self[index].text.isalpha() and not self.has("function_words", index)

    def is_noun(self, index: int) -> bool:
        """Whether spelling alone marks the word here as a counted noun."""
        if self.vocabulary.capitalises_nouns:
            return self.written(index)[:1].isupper()
        return self.may_be_counted(index) and self.vocabulary.plural.search(self[index].text) is not None
