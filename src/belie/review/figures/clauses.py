"""Cutting a sentence into clauses, and telling what part each amount plays in its clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from belie.quantities.units import POINTS
from belie.review.figures.pieces import COMPARES, MOVES, Piece, Sort
from belie.review.figures.series import Role

_OPENS_CLAUSE = frozenset({Sort.JOINER, Sort.CAUSE, Sort.RELATIVE, Sort.SOME_PARTS, Sort.ALL_PARTS})
_SKIPPED = frozenset({Sort.FILLER, Sort.ARTICLE, Sort.TOTAL, Sort.HENCE, Sort.PERIOD, Sort.EARLIER})
_LONGEST_COUNTED = 3


@dataclass(slots=True)
class Clause:
    openers: list[Piece]  # the marks and joiners before it
    bracketed: bool
    pieces: list[Piece] = field(default_factory=list)

    def opened_by(self, *sorts: Sort) -> bool:
        return any(piece.sort in sorts for piece in self.openers)

    def has(self, *sorts: Sort) -> bool:
        return any(piece.sort in sorts for piece in self.pieces)

    @property
    def amounts(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.amount]

    @property
    def states(self) -> bool:
        return self.has(Sort.AMOUNT, *MOVES, *COMPARES)

    @property
    def has_subject(self) -> bool:
        """Whether it names something before its first amount or change."""
        telling = (Sort.TERM, Sort.AMOUNT, *MOVES, *COMPARES)
        return next((p.sort for p in self.pieces if p.sort in telling and not p.verb), None) is Sort.TERM


def clauses(sentence: Sequence[Piece]) -> list[Clause]:
    found, depth = [Clause([], False)], 0
    for index, piece in enumerate(sentence):
        mark = piece.span.text if piece.sort is Sort.MARK else ""
        depth = max(0, depth + (mark in ("(", "[")) - (mark in (")", "]")))
        labels_value = (
            mark == ":" and index and sentence[index - 1].sort in (Sort.PERIOD, Sort.EARLIER, Sort.PLAN)
        )
        if labels_value and depth:
            continue
        if not mark and piece.sort not in _OPENS_CLAUSE:
            found[-1].pieces.append(piece)
        elif found[-1].pieces:
            found.append(Clause([piece], depth > 0))
        else:
            found[-1].openers.append(piece)
            found[-1].bracketed = depth > 0
    return [clause for clause in found if clause.pieces]


def roles(sentence: Sequence[Clause]) -> dict[Piece, Role]:
    found: dict[Piece, Role] = {}
    moves = any(clause.has(*MOVES, *COMPARES) for clause in sentence)
    last: Piece | None = None
    for clause in sentence:
        for index, piece in enumerate(clause.pieces):
            if piece.amount:
                before = [*clause.openers, *clause.pieces[:index]][::-1]
                found[piece] = _role(piece, before, clause.pieces[index + 1 :], moves=moves)
                if last and found[last] is Role.CHANGE and _restates(piece, last, before, clause):
                    found[piece] = Role.CHANGE
                last = piece
    return found


def preposition(before: Sequence[Piece]) -> frozenset[str]:
    """What the word that governs an amount can mean. ``before`` runs backwards from the amount."""
    for index, piece in enumerate(before):
        is_a_total_of = "of" in piece.governs and any(
            p.sort is Sort.TOTAL for p in before[index + 1 : index + 2]
        )
        if piece.governs and not is_a_total_of:
            return piece.governs
        if piece.sort not in _SKIPPED or index > 2:
            break
    return frozenset()


def _role(piece: Piece, before: Sequence[Piece], after: Sequence[Piece], *, moves: bool) -> Role:
    assert piece.amount
    governs = preposition(before)
    nearest = next((p.sort for p in before if p.sort not in _SKIPPED), None)
    if piece.amount.unit == POINTS or ("by" in governs and moves):
        return Role.CHANGE
    if "of" in governs and _is_counted_from(before):
        return Role.LEVEL
    if "from" in governs and any("to" in other for other in _later_prepositions(after)):
        return Role.COMPARATIVE
    if nearest in MOVES and _follows_directly(before):
        return Role.CHANGE
    if "to" not in governs and _leads_to_comparison(before, after):
        return Role.CHANGE
    if nearest is Sort.VERSUS and "to" not in governs:
        return Role.COMPARATIVE
    follows_amount = len(before) > 1 and before[1].amount is not None
    if (
        moves
        and "from" in governs
        and (len(governs) == 1 or (follows_amount and "to" in preposition(before[2:])))
    ):
        return Role.COMPARATIVE
    return Role.LEVEL


def _is_counted_from(before: Sequence[Piece]) -> bool:
    """The 5 in "3 of 5", where one word can mean both "of" and "from"."""
    return len(before) > 1 and bool(before[1].amount) and not preposition(before[2:]) & {"to", "by"}


def _restates(piece: Piece, last: Piece, before: Sequence[Piece], clause: Clause) -> bool:
    """A bare amount in another unit than the one before it: "by 3.9 million, or 4.9%"."""
    assert piece.amount and last.amount
    alone = clause.bracketed and len(clause.pieces) == 1
    return piece.amount.unit != last.amount.unit and (alone or "or" in preposition(before))


def _follows_directly(before: Sequence[Piece]) -> bool:
    """ "Rose 5%" and "an increase of 5%", but not "rose to 5%" or "fell in 2023 at 5 sites"."""
    between = []
    for piece in before:
        if piece.sort in MOVES:
            break
        between.append(piece)
    return not between or (len(between) == 1 and "of" in between[0].governs)


def _leads_to_comparison(before: Sequence[Piece], after: Sequence[Piece]) -> bool:
    """ "3,000 tonnes lower", "fourteen more", "a 5% increase"."""
    if after and after[0].sort in MOVES:
        return bool(before) and before[0].sort is Sort.ARTICLE
    for piece in after[:_LONGEST_COUNTED]:
        if piece.sort is not Sort.TERM:
            return piece.sort in COMPARES
    return False


def _later_prepositions(after: Sequence[Piece]) -> Iterator[frozenset[str]]:
    for index, piece in enumerate(after):
        if piece.amount:
            yield preposition(after[:index][::-1])
