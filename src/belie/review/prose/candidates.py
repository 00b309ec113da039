"""The pairs of sentences that are worth a model's time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.negation import is_negated
from belie.language.words import WordClass, content_stems, words
from belie.models.protocol import Floats, Integers
from belie.review.context import Context, can_corefer, contexts
from belie.review.neighbours import nearest
from belie.review.similarity import Space, likeness

_NEIGHBOURS, _CROWD = 16, 8
_SWEEPING_LEAD, _SECTION_LAG = 0.15, 0.05  # in units of prominence
_FEWEST_STEMS = 2


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    statement: Statement
    context: Context
    section: tuple[str, ...]  # the file and headings; empty in a document that has no sections
    repeats: list[Statement] = field(default_factory=list)  # the same words in the same context, later on

    @property
    def sweeping(self) -> bool:
        """Whether it says "no", "only" or "all", and so is refuted by one instance."""
        text, language = self.statement.text, self.statement.language
        classes = {word.word_class for word in words(text, language)}
        return is_negated(text, language) or not classes.isdisjoint(
            (WordClass.EXCLUSIVE, WordClass.UNIVERSAL)
        )


@dataclass(frozen=True, slots=True)
class Candidate:
    first: Sentence
    second: Sentence
    wording: float
    meaning: float
    # How much closer the two are than their other neighbours. Sentences from one template are close to many.
    prominence: float

    @property
    def texts(self) -> tuple[str, str]:
        return self.first.context.text, self.second.context.text


def sentences(document: Document) -> list[Sentence]:
    """The distinct sentences that say enough to be contradicted."""
    distinct: dict[Context, Sentence] = {}
    has_sections = len({statement.block.headings for statement in document.statements}) > 1
    for statement, context in zip(document.statements, contexts(document), strict=True):
        if statement.row or len(content_stems(context.text, statement.language)) < _FEWEST_STEMS:
            continue
        if context in distinct:
            distinct[context].repeats.append(statement)
        else:
            section = (statement.file, *statement.block.headings) if has_sections else ()
            distinct[context] = Sentence(statement, context, section)
    return list(distinct.values())


def budget(count: int) -> int:
    """Short texts can afford a closer look."""
    return min(4 * count, 500 + count // 2)


def candidates_within(found: Sequence[Sentence], limit: int) -> list[Candidate]:
    return candidates_across([[sentence] for sentence in found], limit)


def candidates_across(groups: Sequence[Sequence[Sentence]], limit: int) -> list[Candidate]:
    """The most prominent pairs whose sentences come from two different groups."""
    if sum(map(bool, groups)) < 2:
        return []
    found = [sentence for group in groups for sentence in group]
    vectors = Space([(sentence.context.text, sentence.statement.language) for sentence in found]).vectors
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    rows, scores = nearest(vectors, _NEIGHBOURS, owners)
    own, real = np.broadcast_to(np.arange(len(found))[:, None], rows.shape), np.isfinite(scores)
    # In a short text the missing neighbours count as unrelated.
    crowding = np.where(real, scores, 0)[:, :_CROWD].sum(axis=1) / _CROWD
    ends, once = np.unique(np.sort([own[real], rows[real]], axis=0), axis=1, return_index=True)
    prominence = scores[real][once] - crowding[ends].mean(axis=0)
    chosen: list[int] = []
    for index in np.argsort(-prominence - _lead(found, ends), kind="stable"):
        if len(chosen) == limit:
            break
        if _comparable(found[ends[0, index]], found[ends[1, index]]):
            chosen.append(index)
    firsts, seconds = ends[:, chosen]
    wording, meaning = likeness(vectors[firsts], vectors[seconds])
    return [
        Candidate(found[first], found[second], *map(float, measures))
        for first, second, *measures in zip(
            firsts, seconds, wording, meaning, prominence[chosen], strict=True
        )
    ]


def _lead(found: Sequence[Sentence], ends: Integers) -> Floats:
    """A sweeping statement is refuted by a passing remark, and seldom by the same section."""
    sweeping = np.array([sentence.sweeping for sentence in found])
    numbers: dict[object, int] = {}
    sections = np.array(
        [numbers.setdefault(sentence.section or sentence, len(numbers)) for sentence in found]
    )
    together = sections[ends[0]] == sections[ends[1]]
    return np.asarray(_SWEEPING_LEAD * sweeping[ends].any(axis=0) - _SECTION_LAG * together, np.float32)


def _comparable(first: Sentence, second: Sentence) -> bool:
    return first.statement.text != second.statement.text and can_corefer(
        first.context, second.context, dates_may_differ=True
    )
