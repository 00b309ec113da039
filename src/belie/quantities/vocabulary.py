"""Each language's words for numbers, units and the calendar, ready for look-up."""

import re
import tomllib
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from belie.language.knowledge import Language, knowledge
from belie.quantities.amounts import Hedge
from belie.quantities.periods import Anchor
from belie.quantities.phrases import WORD, Phrases, Token, fold
from belie.quantities.units import Unit

_HYPHENS = "-‐‑"


@cache
def symbols() -> dict[str, Any]:
    """What is written alike in every language: currency codes and unit symbols."""
    return tomllib.loads((Path(__file__).parent / "symbols.toml").read_text(encoding="utf-8"))


@cache
def unit_named(name: str) -> Unit:
    """``name`` is a key of ``symbols.toml``, or two of them around a slash."""
    top, _, bottom = name.partition("/")
    dimension = next((kind for kind, units in symbols().items() if top in units), "count")
    return Unit("" if dimension == "count" else top, dimension, unit_named(bottom) if bottom else None)


class Vocabulary:
    def __init__(self, language: Language) -> None:
        numbers, calendar = knowledge(language, "numbers"), knowledge(language, "calendar")
        self._data = {**numbers, **calendar, **knowledge(language, "units")}
        self.decimal_mark: str = numbers["decimal_mark"]
        self.group_mark: str = numbers["group_mark"]
        self.capitalises_nouns: bool = numbers["capitalises_nouns"]
        self.dotted_ordinals: bool = numbers["dotted_ordinals"]
        self.month_first: bool = calendar["month_first"]
        self.plural = re.compile(numbers["plural"])
        space = f"[{numbers['group_spaces']}]"
        number = rf"(?<![^\W\d])\d{{1,3}}(?:{space}\d{{3}}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*"
        if self.decimal_mark == ".":
            number += r"|(?<![^\s($€£])\.\d+"  # ".82"
        self._pieces = re.compile(rf"({number})|{WORD}|\S")

        self.cardinals = self._table("cardinals", int)
        self.scales = self._table("scales", int)
        self.money_scales = self._table("money_scales", int)
        self.ordinals = self._table("ordinals", int)
        self.denominators = self._table("denominators", int)
        self.fractions = self._table("fractions", Fraction)
        self.factors = self._table("factors", Fraction)
        self.vague = self._table("vague", lambda key: tuple(map(int, key.split("-"))))
        self.hedges = self._table("hedges", Hedge)
        self.trailing_hedges = self._table("trailing_hedges", Hedge)
        self.rates = self._table("rates", unit_named)
        self.subunits = self._table("subunits", unit_named)
        self.suffixes = self._table("suffixes", unit_named)
        self.singles = self._table("singles", unit_named)
        self.months = self._table("months", int)
        self.seasons = self._table("seasons", int)
        self.weekdays = self._table("weekdays", int)
        self.year_parts = self._table("year_parts", int)
        self.year_part_codes = self._table("year_part_codes", int)
        self.relative_years = self._table("relative_years", int)
        self.decades = self._table("decades", int)
        self.anchors = self._table("anchors", Anchor)
        self.clock_offsets = self._table("clock_offsets", int)
        self.clock_names = self._table("clock_names", int)
        self.day_halves = self._table("day_halves", int)
        international = [(name, forms) for units in symbols().values() for name, forms in units.items()]
        self.units = Phrases(
            (
                (form, unit_named(name))
                for name, forms in (*international, *self._data["units"].items())
                for form in forms
            ),
            self._data["endings"],
        )
        self.words = {
            name: Phrases(((form, True) for form in forms), self._data["endings"])
            for name, forms in (numbers["words"] | calendar["words"]).items()
        }
        self._split = lru_cache(maxsize=1 << 16)(self._split_compound)

    def _table[T](self, name: str, convert: Callable[[str], T]) -> Phrases[T]:
        entries = ((form, convert(key)) for key, forms in self._data[name].items() for form in forms)
        return Phrases(entries, self._data["endings"])

    @cached_property
    def openers(self) -> frozenset[str]:
        """Every word that can open a quantity. The parser passes over all others."""
        return frozenset(word for table in self._opening_tables for word in table.first_words)

    @cached_property
    def after_article(self) -> frozenset[str]:
        """The words that can make a quantity of an article before them: "an hour", "a few hundred"."""
        tables = self.units, self.subunits, self.words["unit_adjectives"], self.words["oclock"]
        phrases = (table.words_after(self.words["articles"]) for table in self._opening_tables)
        return self.openers.union(*phrases, *(table.first_words for table in tables))

    @property
    def _opening_tables(self) -> list[Phrases[Any]]:
        return [
            *(self.cardinals, self.scales, self.ordinals, self.denominators, self.fractions, self.factors),
            *(self.vague, self.singles, self.months, self.seasons, self.weekdays, self.year_parts),
            *(self.year_part_codes, self.relative_years, self.clock_offsets, self.clock_names),
            self.decades,
            *(self.words[name] for name in ("articles", "idioms", "fiscal", "every", "last", "opening")),
        ]

    def tokens(self, text: str) -> list[Token]:
        """Words, numbers and signs. A numeral compound such as "zweihundertmal" comes apart."""
        tokens: list[Token] = []
        previous_end, hyphen = -1, False
        for piece in self._pieces.finditer(text):
            (start, end), word = piece.span(), piece[0]
            glued = start == previous_end
            previous_end = end
            if word in _HYPHENS and glued and text[start - 1].isalnum() and text[end : end + 1].isalpha():
                hyphen = True
                continue
            if piece[1]:
                tokens.append(Token(word, start, end, True, glued))
            else:
                *parts, last = self._split(word)
                for part in parts:
                    tokens.append(Token(part, start, start + len(part), False, glued, hyphen))
                    start, glued, hyphen = start + len(part), True, False
                tokens.append(Token(last, start, end, False, glued, hyphen))
            hyphen = False
        return tokens

    def _split_compound(self, word: str) -> tuple[str, ...]:
        folded = fold(word)
        if len(folded) > 80 or folded in self.openers or folded in self.words["not_numbers"]:
            return (folded,)
        return next(self._segmentations(folded, opening=True), (folded,))

    def _segmentations(self, rest: str, *, opening: bool) -> Iterator[tuple[str, ...]]:
        numerals = self.cardinals, self.scales, self.fractions, self.denominators, self.words["articles"]
        if not opening and any(rest in table for table in (*numerals[:4], self.ordinals, self.suffixes)):
            yield (rest,)
        for size in range(min(len(rest) - 1, 14), 0 if not opening else 2, -1):
            head = rest[:size]
            if head in self.scales and rest[size:] in self.words["articles"]:  # "hunderteine Millionen"
                yield head, rest[size:]
            if any(head in table for table in numerals) or (not opening and head in self.words["and"]):
                for tail in self._segmentations(rest[size:], opening=False):
                    yield head, *tail


@cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language)
