"""Tokens, and looking up phrases of one or more tokens.

In the data, ``milion{,u,y}`` stands for three forms, and ``{ADJ}`` for a list under ``[endings]``.
Look-ups ignore letter case and diacritics.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

WORD = r"[^\W\d_²³½¼¾⅓⅔]+(?:[\u0300-\u036f]+[^\W\d_]*)*"
_PIECES = re.compile(rf"{WORD}|\d+|\S")
_BRACES = re.compile(r"\{([^{}]*)\}")


class Token(NamedTuple):
    text: str  # folded
    start: int
    end: int
    digits: bool = False
    glued: bool = False  # no space stands before it
    hyphen: bool = False  # a hyphen ties it to the token before


END = Token("", 0, 0)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def expand(pattern: str, endings: Mapping[str, str]) -> Iterator[str]:
    choice = _BRACES.search(pattern)
    if choice is None:
        yield pattern
        return
    for option in endings.get(choice[1], choice[1]).split(","):
        yield from expand(pattern[: choice.start()] + option + pattern[choice.end() :], endings)


class Phrases[T]:
    """Maps phrases to values. The longest phrase wins, and among equal ones the last."""

    def __init__(self, entries: Iterable[tuple[str, T]], endings: Mapping[str, str]) -> None:
        self._values = {
            tuple(_PIECES.findall(form)): value
            for pattern, value in entries
            for form in expand(pattern, endings)
            for form in [fold(form)]
        }
        self._starting: dict[str, int] = {}
        self._ending: dict[str, int] = {}
        for phrase in sorted(self._values, key=len):
            self._starting[phrase[0]] = self._ending[phrase[-1]] = len(phrase)

    @property
    def first_words(self) -> Iterable[str]:
        return self._starting.keys()

    def words_after(self, first: Container[str]) -> set[str]:
        """The second words of the phrases that start with one of ``first``."""
        return {phrase[1] for phrase in self._values if len(phrase) > 1 and phrase[0] in first}

    def __contains__(self, word: object) -> bool:
        return (word,) in self._values

    def at(self, tokens: Sequence[Token], index: int) -> tuple[T, int] | None:
        """The value of the phrase that starts at ``index``, and the index after it."""
        longest = self._starting.get(tokens[index].text) if 0 <= index < len(tokens) else None
        if longest is None:
            return None
        words = tuple([token.text for token in tokens[index : index + longest]])
        for size in range(len(words), 0, -1):
            if (phrase := words[:size]) in self._values:
                return self._values[phrase], index + size
        return None

    def before(self, tokens: Sequence[Token], index: int) -> tuple[T, int] | None:
        """The value of the phrase that ends just before ``index``, and the index where it starts."""
        if not 0 < index <= len(tokens):
            return None
        for start in range(max(index - self._ending.get(tokens[index - 1].text, 0), 0), index):
            if (phrase := tuple([token.text for token in tokens[start:index]])) in self._values:
                return self._values[phrase], start
        return None

    def skip(self, tokens: Sequence[Token], index: int) -> int:
        """The index after the phrase at ``index``, or ``index`` itself if there is none."""
        if not 0 <= index < len(tokens) or tokens[index].text not in self._starting:
            return index
        found = self.at(tokens, index)
        return found[1] if found else index
