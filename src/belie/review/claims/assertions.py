"""A claim, taken apart: its terms, amounts, periods and direction."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from belie.documents.statements import Statement
from belie.language.directions import directions
from belie.language.knowledge import Language, knowledge
from belie.language.negation import is_negated
from belie.language.words import words
from belie.quantities.amounts import Amount
from belie.quantities.parsing import Quantities, parse_quantities
from belie.quantities.periods import Grain, Period
from belie.review.claims.periods import compared_periods
from belie.review.claims.splitting import without_attribution
from belie.review.claims.wording import in_words, swapped
from belie.review.context import Context
from belie.review.figures.pieces import COMPARES, MOVES, SIGNS, Piece, Sort, pieces
from belie.review.figures.prose import read_sentence
from belie.review.figures.series import Figure, Role
from belie.review.figures.terms import Term
from belie.review.timing import Reporting, When

_A_YEAR = ((Fraction(12), "month"), (Fraction(1), "year"))


@dataclass(frozen=True, slots=True, eq=False)
class Assertion:
    statement: Statement  # as the model reads it: a table row is put into words
    context: Context
    topic: str  # the text with its opening pronoun resolved

    @classmethod
    def of(cls, statement: Statement, context: Context) -> Assertion:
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
        """Without the "twelve months" of a comparison with the year before."""
        found = (piece.amount for piece in self.pieces if piece.amount)
        return [
            amount for amount in found if not (self.compares and (amount.value, amount.unit.name) in _A_YEAR)
        ]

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
    def compares_things(self) -> bool:
        """Whether it sets one thing against another, not against its own past."""
        sorts = [piece.sort for piece in self.pieces]
        after = sorts[sorts.index(Sort.VERSUS) :] if Sort.VERSUS in sorts else []
        dated = Sort.EARLIER in sorts or len(self.periods) > 1 or Sort.AMOUNT in after
        return Sort.TERM in after and not dated and MOVES.isdisjoint(sorts)

    @property
    def sign(self) -> int:
        """1 where its words say that something rose or is higher, -1 for the opposite, and 0 if in doubt."""
        if any(piece.sort is Sort.SHIFT for piece in self.pieces):
            return 0  # a cost improves by falling
        amounts = [piece.span for piece in self.pieces if piece.amount]
        signs = {SIGNS[piece.sort] for piece in self.pieces if piece.sort in SIGNS} or {
            found.sign
            for found in directions(self.text, self.language)
            if not any(map(found.span.overlaps, amounts))
        }
        return signs.pop() if len(signs) == 1 else 0

    def without(self, stems: Collection[str]) -> str:
        """Its topic without these words. Whoever wrote the sources is seldom named in them."""
        text = self.topic
        for word in reversed(words(text, self.language)):
            text = swapped(text, word.span, "") if word.stem in stems else text
        return text

    @property
    def adds_up(self) -> bool:
        """Whether it says "together" or "in total" of things that it joins."""
        return {Sort.TOTAL, Sort.JOINER} <= {piece.sort for piece in self.pieces}

    def terms(self, ignored: Collection[str]) -> list[tuple[Term, bool]]:
        """Each once, with whether it is a name."""
        found = {}
        for piece in pieces(self.topic, self.language):
            is_name = bool(piece.terms) and _is_name(self.topic, piece, self.language)
            for term in piece.terms:
                if term.key not in ignored:
                    found[term.key] = term._replace(minor=piece.verb and not is_name), is_name
        return list(found.values())

    @lru_cache(maxsize=64)  # noqa: B019 - holds on to a few short claims
    def figures(self, reporting: Reporting) -> list[Figure]:
        """Its amounts, with periods as a source with this reporting period would mean them."""
        context = replace(self.context, reporting=reporting, periods=(reporting.now,))
        found = [
            figure
            for series in read_sentence(self.statement, context, None)
            for figure in series.figures
            if any(figure.amount.span == amount.span for amount in self.amounts)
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


def _is_name(text: str, piece: Piece, language: Language) -> bool:
    """By its capitals. Where a capital may have another cause, by the dictionary or by the word before it."""
    import simplemma

    word = piece.span.text
    if not word[0].isupper():
        return False
    if re.match(knowledge(language, "frames")["name"], word) and (
        piece.span.start or word[1:] != word[1:].lower()
    ):
        return True
    if knowledge(language, "numbers")["capitalises_nouns"]:
        if re.search(knowledge(language, "claims")["before_a_name"], text[: piece.span.start]):
            return True
        return len(piece.terms) == 1 and not simplemma.is_known(word, language.value, low_memory=True)
    return simplemma.lemmatize(word, language.value, low_memory=True)[0].isupper() and not piece.verb
