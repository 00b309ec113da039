"""The statements of the sources, to be looked up by what a claim says."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from belie.documents.blocks import Block
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.knowledge import Language
from belie.models.protocol import Floats, Integers
from belie.quantities.intervals import Interval
from belie.review.claims.assertions import Assertion
from belie.review.claims.values import with_usual_scale
from belie.review.claims.vocabulary import Need, Vocabulary
from belie.review.claims.wording import author_name, in_words, titles, under
from belie.review.context import Context, contexts
from belie.review.figures.reading import read_series
from belie.review.figures.series import Series
from belie.review.figures.terms import Term, terms_in
from belie.review.similarity import Space

_AROUND = 0.75  # what a term counts for when only a heading or a neighbour has it
_WORDING, _MEANING, _NUMERALS = 0.4, 0.4, 0.2
_NUMERAL = re.compile(r"\d[\d.,]*\d")
_TRANSLATION = 0.7  # the cosine of a sentence and its translation
_LONGEST_CAPTION = 300


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A statement of a source, with what surrounds it."""

    number: int  # its place in the index
    statement: Statement
    context: Context
    series: tuple[Series, ...]
    before: Entry | None  # the sentence before it, or the one that leads into its list
    author: frozenset[str]

    @property
    def language(self) -> Language:
        return self.statement.language

    @property
    def text(self) -> str:
        return in_words(self.statement) if self.statement.row else self.context.text

    @property
    def titles(self) -> list[str]:
        return titles(self.statement, self.context.scope)

    @property
    def terms(self) -> tuple[Term, ...]:
        return terms_in(self.statement.text if self.statement.row else self.text, self.language)

    @property
    def columns(self) -> list[Term]:
        table = self.statement.block.table
        headers = table.headers if table and self.statement.row else ()
        return [term for header in headers for term in terms_in(header, self.language)]

    @property
    def setting(self) -> list[Term]:
        """The terms of its headings, its table's caption, its footnotes and the sentence before."""
        table, row = self.statement.block.table, self.statement.row
        headings = self.statement.block.headings
        texts = [*sorted(self.context.scope), *headings[:1], *headings[-2:]]
        if table and row:
            texts += [table.caption[-_LONGEST_CAPTION:], table.corner, row.group]
            texts += [note for note in table.notes if row.marks and note.startswith(row.marks)]
        elif self.before:
            texts.append(self.before.text)
        return [term for text in texts for term in terms_in(text, self.language)]


class Index:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.entries: list[Entry] = []
        self.blocks: defaultdict[Block, list[Entry]] = defaultdict(list)
        for document in documents:
            self._add(document)
        self._languages = np.array([entry.language for entry in self.entries])
        self.with_figures = [entry.number for entry in self.entries if any(s.figures for s in entry.series)]
        self.authors = frozenset().union(*{entry.author for entry in self.entries})
        self.vocabulary = Vocabulary(
            [entry.terms for entry in self.entries],
            [[*entry.setting, *entry.columns] for entry in self.entries],
        )
        self._sizes = sorted(
            (float(abs(figure.amount.value)), entry.number)
            for entry in self.entries
            for series in entry.series
            for figure in series.figures
        )
        self._numerals = defaultdict(list)
        for entry in self.entries:
            for numeral in set(_NUMERAL.findall(entry.statement.text)):
                self._numerals[numeral].append(entry.number)
        self._space = Space([(_described(entry), entry.language) for entry in self.entries])

    def _add(self, document: Document) -> None:
        series = defaultdict(list)
        for one in with_usual_scale(read_series(document)):
            series[one.statement].append(one)
        before, author = None, author_name(document)
        for statement, context in zip(document.statements, contexts(document), strict=True):
            if statement.row or (before and before.statement.block.headings != statement.block.headings):
                before = None
            entry = Entry(len(self.entries), statement, context, tuple(series[statement]), before, author)
            self.entries.append(entry)
            self.blocks[statement.block].append(entry)
            leads_list = statement.block.marker and before and before.text.endswith(":")
            before = None if statement.row else before if leads_list else entry

    def giving(self, size: Interval) -> list[int]:
        """The numbers of the entries with a figure of this size."""
        first = bisect_left(self._sizes, (float(size.low), 0))
        last = bisect_right(self._sizes, (float(size.high), len(self.entries)))
        return [number for _, number in self._sizes[first:last]]

    def search(self, assertions: Sequence[Assertion]) -> Iterable[Search]:
        asked = self._space.place(
            [(assertion.without(self.authors), assertion.language) for assertion in assertions]
        )
        known = self._space.vectors
        self.vocabulary.learn(term for assertion in assertions for term, _ in assertion.terms(self.authors))
        for row, assertion in enumerate(assertions):
            needs = self.vocabulary.needs(
                assertion.terms(self.authors), translated=bool((self._languages != assertion.language).any())
            )
            wording = (known.wording @ asked.wording[row].T).toarray().ravel()
            meaning = known.meaning @ asked.meaning[row]
            own, around = self.vocabulary.meet(needs)
            # Words translate badly one by one, so across languages the whole meaning stands in for them.
            foreign = (self._languages != assertion.language)[:, None] & np.array(
                [not need.is_name for need in needs], bool
            )
            own = np.maximum(own, foreign * translation(meaning)[:, None], dtype=np.float32)
            yield Search(
                self, assertion, needs, own, around, wording, meaning, self._repeating(assertion.text)
            )

    def _repeating(self, text: str) -> Floats:
        """For each entry, how rare the rarest number is that it shares with the text."""
        rarity = np.zeros(len(self.entries), np.float32)
        for rows in (self._numerals.get(numeral, []) for numeral in _NUMERAL.findall(text)):
            rarity[rows] = np.maximum(rarity[rows], 1 / max(1, len(rows) - 1))
        return rarity


@dataclass(frozen=True, eq=False)
class Search:
    """How near each entry of the index is to one claim. Arrays have one row an entry."""

    index: Index
    assertion: Assertion
    needs: list[Need]
    own: Floats  # how well it meets each need by itself
    around: Floats  # and by its setting
    wording: Floats
    meaning: Floats
    numerals: Floats

    @cached_property
    def weights(self) -> Floats:
        """Each need's share of the claim."""
        weights = np.array([need.weight for need in self.needs], np.float32)
        return np.asarray(weights / (weights.sum() or 1))

    @cached_property
    def stand_ins(self) -> dict[str, float]:
        """The sources' terms that the claim names, and how surely."""
        pairs = (pair for need in self.needs for pair in need.stand_ins.items())
        return dict(sorted(pairs, key=lambda pair: pair[1]))

    @cached_property
    def met(self) -> Floats:
        return np.asarray(np.maximum(self.own, _AROUND * self.around))

    @cached_property
    def nearness(self) -> Floats:
        likeness = _WORDING * self.wording + _MEANING * self.meaning + _NUMERALS * self.numerals
        return np.asarray(self.met @ self.weights + likeness)

    def nearest(self, count: int, among: Sequence[int] | None = None) -> list[Entry]:
        rows = self._ranked if among is None else self._ranked[np.isin(self._ranked, among)]
        return [self.index.entries[row] for row in rows[:count]]

    @cached_property
    def _ranked(self) -> Integers:
        return np.argsort(-self.nearness, kind="stable")


def translation(meaning: Floats) -> Floats:
    """From 0 to 1: how fully a text in another language says the same."""
    return np.asarray(np.clip(meaning / _TRANSLATION, 0, 1))


def _described(entry: Entry) -> str:
    return under(entry.titles[-2:], entry.statement.text) if entry.statement.row else entry.text
