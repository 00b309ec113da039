"""A claim, taken apart: its terms, amounts, periods and direction."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from belie.documents.statements import Statement
from belie.language.directions import directions
from belie.language.knowledge import Language, knowledge
from belie.language.negation import is_negated
from belie.quantities.amounts import Amount
from belie.quantities.parsing import Quantities, parse_quantities
from belie.quantities.periods import Grain, Period
from belie.review.claims.periods import compared_periods
from belie.review.claims.splitting import without_attribution
from belie.review.claims.wording import in_words
from belie.review.context import Context
from belie.review.figures.pieces import COMPARES, MOVES, SIGNS, Piece, Sort, pieces
from belie.review.figures.prose import read_sentence
from belie.review.figures.series import Figure, Role
from belie.review.figures.terms import Term
from belie.review.timing import Reporting, When


@dataclass(frozen=True, slots=True, eq=False)
class Assertion:
    statement: Statement  # as the model reads it: a table row is put into words
    context: Context
    topic: str  # the text with its opening pronoun resolved

    @classmethod
    def of(cls, statement: Statement, context: Context) -> "Assertion":
        text = (
            in_words(statement) if statement.row else without_attribution(statement.text, statement.language)
        )
        resolved = not statement.row and context.text.split()[:1] != statement.text.split()[:1]
        return cls(replace(statement, text=text, row=None), context, context.text if resolved else text)

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def language(self) -> Language:
        return self.statement.language

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return pieces(self.text, self.language)

    @property
    def quantities(self) -> Quantities:
        return parse_quantities(self.text, self.language)

    @property
    def amounts(self) -> list[Amount]:
        return [piece.amount for piece in self.pieces if piece.amount]

    @property
    def periods(self) -> tuple[Period, ...]:
        return self.quantities.periods

    @property
    def names_day(self) -> bool:
        return any(period.grain in (Grain.DAY, Grain.MONTH) for period in self.periods)

    @property
    def negated(self) -> bool:
        return is_negated(self.text, self.language)

    @property
    def compares(self) -> bool:
        """Whether it has a word for a change or a comparison."""
        cues = (*MOVES, *COMPARES, Sort.VERSUS, Sort.EARLIER)
        return bool(self.sign) or any(piece.sort in cues for piece in self.pieces)

    @property
    def sign(self) -> int:
        """1 where its words say that something rose or is higher, -1 for the opposite, and 0 if in doubt."""
        amounts = [piece.span for piece in self.pieces if piece.amount]
        signs = {SIGNS[piece.sort] for piece in self.pieces if piece.sort in SIGNS} or {
            found.sign
            for found in directions(self.text, self.language)
            if not any(map(found.span.overlaps, amounts))
        }
        return signs.pop() if len(signs) == 1 else 0

    def terms(self, ignored: Collection[str]) -> list[tuple[Term, bool]]:
        """Each once, with whether it is a name."""
        name, found = knowledge(self.language, "frames")["name"], {}
        for piece in pieces(self.topic, self.language):
            is_name = bool(piece.span.start and re.match(name, piece.span.text))
            for term in piece.terms:
                if term.key not in ignored:
                    found[term.key] = term._replace(minor=piece.verb and not is_name), is_name
        return list(found.values())

    @lru_cache(maxsize=64)  # noqa: B019 - holds on to a few short claims
    def figures(self, reporting: Reporting) -> list[Figure]:
        """Its amounts, with periods as a source with this reporting period would mean them."""
        context = replace(self.context, reporting=reporting, periods=(reporting.now,))
        found = [
            figure for series in read_sentence(self.statement, context, None) for figure in series.figures
        ]
        if len(found) == 1 and (len(self.periods) == 1 or found[0].role is not Role.COMPARATIVE):
            return [replace(found[0], when=self.times(reporting)[0])]
        return found

    def placed(self, figure: Figure, reporting: Reporting) -> When:
        """The period of one of its amounts, for another source than the one it was read for."""
        return next(
            (f.when for f in self.figures(reporting) if f.amount.span == figure.amount.span), figure.when
        )

    @lru_cache(maxsize=64)  # noqa: B019
    def times(self, reporting: Reporting) -> tuple[When, When | None]:
        return compared_periods(self.periods, self.language, reporting)
