"""The statements of the sources, to be looked up by what a claim says."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from belie.documents.blocks import Block
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.knowledge import Language
from belie.models.protocol import Floats
from belie.review.authors import author
from belie.review.claims.assertions import Assertion
from belie.review.claims.vocabulary import Need, Vocabulary
from belie.review.claims.wording import in_words, titles, under
from belie.review.context import Context, contexts
from belie.review.figures.reading import read_series
from belie.review.figures.series import Series
from belie.review.figures.terms import Term, terms_in
from belie.review.similarity import Space

_AROUND = 0.75  # what a term counts for when only a heading or a neighbour has it
_WORDING, _MEANING = 0.4, 0.4
_LONGEST_CAPTION = 300


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A statement of a source, with what surrounds it."""

    number: int  # its place in the index
    statement: Statement
    context: Context
    series: tuple[Series, ...]
    before: "Entry | None"  # the sentence before it, or the one that leads into its list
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
    def setting(self) -> list[Term]:
        """The terms of its headings, its table's caption and headers, and the sentence before."""
        table, row = self.statement.block.table, self.statement.row
        texts = [*sorted(self.context.scope), *self.statement.block.headings[-2:]]
        if table and row:
            texts += [table.caption[-_LONGEST_CAPTION:], table.corner, row.group, *table.headers]
        elif self.before:
            texts.append(self.before.text)
        return [term for text in texts for term in terms_in(text, self.language)]


class Index:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.entries: list[Entry] = []
        self.blocks: defaultdict[Block, list[Entry]] = defaultdict(list)
        for document in documents:
            self._add(document)
        self.languages = {document.language for document in documents}
        self.authors = frozenset(stem for document in documents for stem in author(document))
        self.vocabulary = Vocabulary(
            [entry.terms for entry in self.entries], [entry.setting for entry in self.entries]
        )
        self._space = Space([(_described(entry), entry.language) for entry in self.entries])

    def _add(self, document: Document) -> None:
        series = defaultdict(list)
        for one in read_series(document):
            series[one.statement].append(one)
        before = None
        for statement, context in zip(document.statements, contexts(document), strict=True):
            if statement.row or (before and before.statement.block.headings != statement.block.headings):
                before = None
            entry = Entry(
                len(self.entries), statement, context, tuple(series[statement]), before, author(document)
            )
            self.entries.append(entry)
            self.blocks[statement.block].append(entry)
            leads_list = statement.block.marker and before and before.text.endswith(":")
            before = None if statement.row else before if leads_list else entry

    def search(self, assertions: Sequence[Assertion]) -> Iterable["Search"]:
        asked = self._space.place([(assertion.topic, assertion.language) for assertion in assertions])
        known = self._space.vectors
        self.vocabulary.learn(term for assertion in assertions for term, _ in assertion.terms(self.authors))
        for row, assertion in enumerate(assertions):
            needs = self.vocabulary.needs(
                assertion.terms(self.authors), translated=self.languages != {assertion.language}
            )
            wording = (known.wording @ asked.wording[row].T).toarray().ravel()
            meaning = known.meaning @ asked.meaning[row]
            yield Search(self, assertion, needs, *self.vocabulary.meet(needs), wording, meaning)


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
        return np.asarray(self.met @ self.weights + _WORDING * self.wording + _MEANING * self.meaning)

    def nearest(self, count: int) -> list[Entry]:
        return [self.index.entries[row] for row in np.argsort(-self.nearness, kind="stable")[:count]]


def _described(entry: Entry) -> str:
    return under(entry.titles[-2:], entry.statement.text) if entry.statement.row else entry.text
