"""One sentence with its figures, and the questions that its checks ask of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from belie.core.findings import Comparison, Kind, Passage
from belie.documents.statements import Statement
from belie.quantities.amounts import Amount
from belie.quantities.formatting import format_value
from belie.quantities.units import PERCENT
from belie.review.figures.clauses import Clause, clauses
from belie.review.figures.pieces import Piece, Sort, pieces
from belie.review.figures.series import Figure, Series


@dataclass(frozen=True, slots=True)
class Sentence:
    statement: Statement
    series: Sequence[Series]
    figures: list[Figure]
    pieces: tuple[Piece, ...]
    clauses: list[Clause]

    @classmethod
    def of(cls, statement: Statement, series: Sequence[Series]) -> Sentence:
        figures = sorted((figure for one in series for figure in one.figures), key=position)
        every = pieces(statement.text, statement.language)
        return cls(statement, series, figures, every, clauses(every))

    def before(self, figure: Figure) -> list[Piece]:
        """Nearest first."""
        return [piece for piece in reversed(self.pieces) if piece.span.start < position(figure)]

    def after(self, figure: Figure) -> list[Piece]:
        return [piece for piece in self.pieces if piece.span.start > position(figure)]

    def between(self, first: Figure, second: Figure) -> list[Piece]:
        start, end = sorted((position(first), position(second)))
        return [piece for piece in self.pieces if start < piece.span.start < end]

    def clause(self, figure: Figure) -> Clause:
        return next(c for c in self.clauses if any(p.span.start == position(figure) for p in c.pieces))

    def has(self, *sorts: Sort) -> bool:
        return any(piece.sort in sorts for piece in self.pieces)


def position(figure: Figure) -> int:
    return figure.amount.span.start


def passages(figures: Iterable[Figure]) -> tuple[Passage, ...]:
    """Each statement once, with its figures marked."""
    marked: dict[Statement, list[Figure]] = {}
    for figure in figures:
        marked.setdefault(figure.statement, []).append(figure)
    return tuple(statement.passage(f.amount.span for f in found) for statement, found in marked.items())


def outcome(
    kind: Kind, figures: Iterable[Figure], working: str, stated: Figure, *, doubt: float
) -> Comparison:
    """A calculation that gives the stated figure if ``doubt`` is 0, and else is wrong with that chance."""
    reason = f"{working}, but the text says {stated.shown}." if doubt else f"{working}, as stated."
    return Comparison(
        kind, not doubt, doubt or 1.0, reason[0].upper() + reason[1:], passages((*figures, stated))
    )


def written_like(value: Fraction, model: Amount) -> str:
    step = min(model.step or Fraction(1), Fraction(1, 10)) if model.unit == PERCENT else model.step
    return format_value(value, model.unit.base, step=step or None, scale=model.scale)
