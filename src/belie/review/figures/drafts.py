"""Grouping a sentence's clauses by the measure that they speak of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from belie.quantities.units import PERCENT, comparable
from belie.review.figures.clauses import Clause, preposition
from belie.review.figures.pieces import MOVES, Piece, Sort
from belie.review.figures.series import Role
from belie.review.figures.terms import Term

_LONGEST_COMPARISON = 3
_MOST_TIMES = 20
_ANTECEDENT = 4  # how many terms before a relative pronoun it may stand for


@dataclass(slots=True)
class Draft:
    naming: list[Piece]  # the pieces whose terms name the measure
    stating: list[Clause]
    aside: bool
    amounts: list[Piece] = field(default_factory=list)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for clause in self.stating for piece in clause.pieces]

    @property
    def is_named(self) -> bool:
        return any(piece.terms for piece in self.naming)


def _cut(clause: Clause, role: dict[Piece, Role]) -> Iterator[Clause]:
    """A clause with two levels speaks of two measures. The second begins after the first one's noun."""
    start, last = 0, None
    for index, piece in enumerate(clause.pieces):
        if role.get(piece) is not Role.LEVEL:
            continue
        if last is not None:
            end = next(at for at in range(last + 1, index + 1) if clause.pieces[at].sort is not Sort.TERM)
            yield Clause(clause.openers if not start else [], clause.bracketed, clause.pieces[start:end])
            start = end
        last = index
    yield Clause(clause.openers if not start else [], clause.bracketed, clause.pieces[start:])


def drafts_of(sentence: Sequence[Clause], role: dict[Piece, Role]) -> list[Draft]:
    parts = [cut for clause in sentence for cut in _cut(clause, role)]
    drafts: list[Draft] = []
    waiting: list[Clause] = []  # clauses with no figure, which may hold the next one's subject
    for index, clause in enumerate(parts):
        last = drafts[-1] if drafts else None
        if not clause.states:
            if last and not last.is_named and not clause.opened_by(Sort.CAUSE):
                last.naming += clause.pieces
            else:
                waiting.append(clause)
            continue
        if last and _continues(last, clause, waiting, role):
            last.naming += clause.pieces if not last.is_named else []
            last.stating.append(clause)
        else:
            lead = lead_of(clause, waiting, parts[:index])
            aside = any(part.opened_by(Sort.CAUSE, Sort.SOME_PARTS) for part in (clause, *waiting[-1:]))
            drafts.append(Draft([*lead, *clause.pieces], [clause], aside))
        drafts[-1].amounts += clause.amounts
        waiting = []
    return drafts


def _continues(draft: Draft, clause: Clause, waiting: Sequence[Clause], role: dict[Piece, Role]) -> bool:
    """Whether a clause only adds a comparison or a change to the measure before it."""
    if clause.opened_by(Sort.CAUSE, Sort.SOME_PARTS, Sort.ALL_PARTS):
        return False
    if clause.opened_by(Sort.RELATIVE) and waiting and waiting[-1].opened_by(Sort.CAUSE):
        return False
    named_since = any(
        part.has(Sort.TERM) and not part.bracketed and not part.opened_by(Sort.RELATIVE, Sort.CAUSE)
        for part in waiting
    )
    if draft.is_named and (clause.has_subject or (named_since and not clause.bracketed)):
        return False
    for piece in clause.amounts:
        rivals = [other for other in draft.amounts if role[other] is role[piece]]
        if role[piece] is Role.LEVEL and rivals:
            if not _is_comparison(clause) or not _alike(piece, rivals[-1]) or not draft.is_named:
                return False
        elif role[piece] is Role.LEVEL and draft.is_named and clause.has(Sort.TERM):
            return "to" in preposition(clause.pieces[: clause.pieces.index(piece)][::-1])
        elif role[piece] is Role.CHANGE and any(_is_second_change(piece, other) for other in rivals):
            return False
    return bool(clause.amounts) or not clause.has(Sort.TERM) or not draft.is_named


def _is_comparison(clause: Clause) -> bool:
    """A level with its period, or alone in brackets, and with few words of its own."""
    terms = sum(piece.sort is Sort.TERM for piece in clause.pieces)
    if clause.has(Sort.PERIOD, Sort.EARLIER, Sort.PLAN):
        return terms <= _LONGEST_COMPARISON
    return clause.bracketed and terms <= 1 and not clause.has(*MOVES)


def _is_second_change(first: Piece, second: Piece) -> bool:
    """ "By 80, or a fifth" is one change."""
    assert first.amount and second.amount
    return (first.amount.unit == PERCENT) == (second.amount.unit == PERCENT) and _alike(first, second)


def _alike(first: Piece, second: Piece) -> bool:
    assert first.amount and second.amount
    one, other = first.amount, second.amount
    if bool(one.unit) == bool(other.unit):
        return comparable(one.unit, other.unit)
    # A bare number may leave out its fellow's unit and scale, if it is written about as large.
    sizes = [
        sorted((abs(one.value) / scale, abs(other.value) / rival))
        for scale, rival in ((1, 1), (one.scale, other.scale))
    ]
    return any(large <= _MOST_TIMES * max(small, Fraction(1)) for small, large in sizes)


def lead_of(clause: Clause, waiting: Sequence[Clause], earlier_clauses: Sequence[Clause]) -> list[Piece]:
    """The words outside a clause that belong to its subject."""
    previous = next((part for part in reversed(earlier_clauses) if part.has(Sort.TERM)), None)
    if clause.opened_by(Sort.CAUSE) or previous is None:
        return []
    # A clause with no opener is the rest of one that was cut.
    if clause.opened_by(Sort.RELATIVE) or (
        (clause.bracketed or not clause.openers) and not clause.has_subject
    ):
        terms = [index for index, piece in enumerate(previous.pieces) if piece.terms]
        return previous.pieces[terms[-_ANTECEDENT:][0] :] if terms else []
    lead: list[Piece] = []
    for earlier in reversed(waiting):
        is_verbless = not any(piece.verb for piece in earlier.pieces) and len(earlier.pieces) <= 6
        joined = clause.opened_by(Sort.JOINER) and len(clause.openers) == 1 and is_verbless
        if clause.has_subject and not joined and not earlier.bracketed:
            break
        if not earlier.opened_by(Sort.RELATIVE, Sort.CAUSE):
            lead[:0] = earlier.pieces
            clause = earlier if earlier.has(Sort.TERM) and not earlier.bracketed else clause
    return lead


def phrases(naming: Sequence[Piece]) -> tuple[tuple[Term, ...], ...]:
    runs = [list(run) for is_term, run in groupby(naming, lambda piece: bool(piece.terms)) if is_term]
    return tuple(
        tuple(term._replace(minor=piece.verb and piece is run[-1]) for piece in run for term in piece.terms)
        for run in runs
    )
