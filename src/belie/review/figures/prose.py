"""Reading the series in a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from belie.documents.statements import Statement
from belie.language.knowledge import knowledge
from belie.language.modality import Modality
from belie.language.words import fold
from belie.quantities.periods import Anchor
from belie.quantities.units import MONEY, PERCENT
from belie.review.context import Context
from belie.review.figures.clauses import Clause, clauses, roles
from belie.review.figures.drafts import Draft, drafts_of, phrases
from belie.review.figures.pieces import COMPARES, MOVES, SIGNS, Piece, Sort, pieces
from belie.review.figures.series import Figure, Role, Series, Trend
from belie.review.figures.terms import keys, terms_in
from belie.review.timing import When

_SIGNED = re.compile(r"(?:\(\s*[-–−]|\+)\s*\d")


def read_sentence(statement: Statement, context: Context, before: Statement | None) -> Iterator[Series]:
    every = pieces(statement.text, statement.language)
    if not any(piece.amount or piece.sort in SIGNS for piece in every):
        return
    parts = clauses(every)
    role = roles(parts)
    role |= {piece: Role.CHANGE for piece in role if _is_signed_percentage(piece, statement.text)}
    reader = _Reader(statement, context, parts, role, setting_of(statement, context, before))
    if parallel := reader.in_parallel(every):
        yield parallel
    else:
        found = map(reader.series, drafts_of(parts, role))
        yield from (series for series in found if series.figures or series.trend)


def setting_of(statement: Statement, context: Context, before: Statement | None) -> frozenset[str]:
    around = (context.text, *statement.block.headings[-2:], *([before.text] if before else ()))
    return keys(term for text in around for term in terms_in(text, statement.language))


def _is_signed_percentage(piece: Piece, text: str) -> bool:
    """ "(-3%)" and "+3%" are changes."""
    signed = _SIGNED.search(text, max(0, piece.span.start - 3), piece.span.start + 2)
    return bool(signed and piece.amount and piece.amount.unit == PERCENT)


@dataclass(frozen=True, slots=True)
class _Reader:
    statement: Statement
    context: Context
    parts: list[Clause]
    role: dict[Piece, Role]
    setting: frozenset[str]

    def in_parallel(self, every: Sequence[Piece]) -> Series | None:
        """ "Costs were 5, 4 and 3 in 2023, 2022 and 2021, respectively": one amount for each period."""
        amounts = [piece for piece in every if piece.amount]
        whens = [self._place(piece) for piece in every if piece.period]
        if len(amounts) < 2 or len(amounts) != len(set(whens)) or len(amounts) != len(whens):
            return None
        if not _is_plain_list(every, Sort.AMOUNT) or any(piece.sort in MOVES for piece in every):
            return None
        if not any(piece.sort is Sort.RESPECTIVELY for piece in every) and not _is_plain_list(
            every, Sort.PERIOD
        ):
            return None
        figures = tuple(
            # A bare year takes the first period's days: "June 30, 2023 and 2022".
            Figure(
                self.statement,
                piece.amount,
                Role.LEVEL,
                when if when.stretch else replace(whens[0], years=when.years),
            )
            for piece, when in zip(amounts, whens, strict=True)
            if piece.amount
        )
        return Series(
            statement=self.statement,
            name=self.statement.text,
            phrases=phrases(every),
            setting=self.setting,
            scope=self.context.scope,
            modality=self.context.modality,
            when=figures[0].when,
            figures=figures,
        )

    def series(self, draft: Draft) -> Series:
        own, bases = self._periods(draft.stating[0])
        bases += [base for clause in draft.stating[1:] for base in self._periods(clause)[1]]
        when = self._place(own[-1]) if own else self._default(draft)
        base = self._place(bases[0], when) if bases else None
        figures: list[Figure] = []
        for clause in draft.stating:
            figures += [self._figure(piece, clause, when, base, figures) for piece in clause.amounts]
        current = next((figure.when for figure in figures if figure.role is Role.LEVEL), when)
        every = [*draft.naming, *draft.pieces]
        start, end = min(piece.span.start for piece in every), max(piece.span.end for piece in every)
        denied = any(clause.has(Sort.DENIAL) for clause in draft.stating)
        listed = any(clause.has(Sort.RESPECTIVELY) for clause in self.parts) or self._lists_periods()
        return Series(
            statement=self.statement,
            name=self.statement.text[start:end],
            phrases=phrases(draft.naming),
            setting=self.setting,
            scope=self.context.scope,
            modality=self.context.modality,
            when=current,
            figures=_with_one_unit(figures),
            trend=self._trend(
                draft, compared=base is not None or any(f.role is not Role.LEVEL for f in figures)
            ),
            base=base,
            aside=draft.aside,
            vague=denied or listed,
            denied=denied and not listed,
        )

    def _figure(
        self, piece: Piece, clause: Clause, when: When, base: When | None, earlier: Sequence[Figure]
    ) -> Figure:
        assert piece.amount
        role = self.role[piece]
        at = clause.pieces.index(piece)
        beside = _period_beside(clause.pieces, at)
        level = next((figure for figure in earlier if figure.role is Role.LEVEL), None)
        if level and role is not Role.CHANGE:
            role = Role.COMPARATIVE
        if role is Role.COMPARATIVE:
            now = level.when if level else when
            when = self._place(beside, now) if beside else base or now.year_before()
            role = Role.LEVEL if level and level.when.precedes(when) else role
        elif beside and role is Role.LEVEL and beside in self._periods(clause)[0]:
            when = self._place(beside)
        planned = clause.has(Sort.PLAN) or (not earlier and self._is_plan(clause))
        noun = takewhile(lambda after: after.terms and not after.verb, clause.pieces[at + 1 :])
        counted = keys(term for word in noun for term in word.terms if not piece.amount.unit)
        return Figure(self.statement, piece.amount, Role.PLAN if planned else role, when, counted=counted)

    def _is_plan(self, clause: Clause) -> bool:
        """A plan reaches from its cue to the end of the sentence, but not into a relative clause."""
        reach = clause.pieces[-1].span.end
        cued = any(p.sort is Sort.PLAN and p.span.start < reach for part in self.parts for p in part.pieces)
        return cued and self.context.modality is Modality.PLAN and not clause.opened_by(Sort.RELATIVE)

    def _periods(self, clause: Clause) -> tuple[list[Piece], list[Piece]]:
        """Those that date the clause, and those that it compares with."""
        own: list[Piece] = []
        bases: list[Piece] = []
        comparing = False
        moves = any(part.has(*MOVES, *COMPARES) for part in self.parts)
        for index, piece in enumerate(clause.pieces):
            comparing = comparing or piece.sort is Sort.VERSUS or self.role.get(piece) is Role.COMPARATIVE
            comparing = comparing and self.role.get(piece) is not Role.LEVEL
            after_comparison = any(p.sort in COMPARES for p in clause.pieces[max(0, index - 3) : index])
            if piece.period:
                since = moves and piece.period.anchor is Anchor.SINCE
                past = after_comparison and self._place(piece, self.context.reporting.now).precedes(
                    self.context.reporting.now
                )
                (bases if comparing or since or past else own).append(piece)
            elif piece.sort is Sort.EARLIER:
                (bases if moves or comparing else own).append(piece)
        return own, bases

    def _default(self, draft: Draft) -> When:
        """A period holds until the sentence names another, but one in a comparison holds for that alone."""
        start, found = draft.pieces[0].span.start, None
        for clause in self.parts:
            own = self._periods(clause)[0]
            lends = not clause.bracketed and not clause.opened_by(Sort.RELATIVE, Sort.CAUSE)
            before = clause.pieces[0].span.start < start
            if own and lends and (clause is self.parts[0] or not clause.amounts):
                found = own[-1] if before or (found is None and not clause.has(Sort.TERM)) else found
        if found:
            return self._place(found)
        inherited = self.context.periods[0]
        names_own = any(clause.has(Sort.PERIOD) for clause in self.parts)
        return self.context.reporting.now if names_own else inherited

    def _place(self, piece: Piece, compared_with: When | None = None) -> When:
        reporting = self.context.reporting
        if piece.period is None or (compared_with and piece.period.years_ahead == -1):
            now = compared_with or reporting.now
            return replace(now, years=frozenset(sorted(now.years)[-1:])).year_before()
        return reporting.place(piece.period, self.statement.language, compared=compared_with is not None)

    def _lists_periods(self) -> bool:
        """ "In 2022 and 2021": a clause that is nothing but a period, joined to one before it."""
        return any(
            clause.pieces[0].period and clause.opened_by(Sort.JOINER) and before.pieces[-1].period
            for before, clause in zip(self.parts, self.parts[1:], strict=False)
        )

    def _trend(self, draft: Draft, *, compared: bool) -> Trend | None:
        cues = [
            piece
            for clause in draft.stating
            for piece in clause.pieces
            if piece.sort in MOVES
            or (piece.sort in COMPARES and self._compares(piece, clause, compared=compared))
        ]
        signs = {SIGNS.get(piece.sort, 0) for piece in cues}
        if len(signs) != 1 or 0 in signs or any(clause.has(Sort.PLAN) for clause in draft.stating):
            return None
        return Trend(signs.pop(), cues[0].span)

    def _compares(self, cue: Piece, clause: Clause, *, compared: bool) -> bool:
        """A comparative is a trend in "more than before" and "higher costs", but not in "loans less cash"."""
        after = clause.pieces[clause.pieces.index(cue) + 1 :]
        if clause.bracketed and not clause.has(Sort.VERSUS, Sort.PERIOD, Sort.EARLIER, Sort.AMOUNT):
            return False
        if compared or clause.amounts:
            return compared
        graded = re.fullmatch(knowledge(self.statement.language, "figures")["graded"], fold(cue.span.text))
        later = (piece for part in self.parts for piece in part.pieces if piece.span.start > cue.span.start)
        return bool(graded and after and after[0].terms) or any(piece.sort is Sort.VERSUS for piece in later)


def _is_plain_list(every: Sequence[Piece], sort: Sort) -> bool:
    """Whether nothing but commas and joiners stands between the pieces of this sort."""
    places = [place for place, piece in enumerate(every) if piece.sort is sort]
    between = every[places[0] : places[-1]]
    return all(piece.sort in (sort, Sort.JOINER) or piece.span.text in ",;" for piece in between)


def _period_beside(clause: Sequence[Piece], at: int) -> Piece | None:
    """The period after an amount and before the next, or else the one before it."""
    for run in (clause[at + 1 :], clause[:at][::-1]):
        for piece in run:
            if piece.amount or piece.sort is Sort.VERSUS:
                break
            if piece.sort in (Sort.PERIOD, Sort.EARLIER):
                return piece
    return None


def _with_one_unit(figures: Sequence[Figure]) -> tuple[Figure, ...]:
    """A bare level takes the unit and scale of its fellow: "4.2 million euros (previous year: 3.9)"."""
    model = next((figure.amount for figure in figures if figure.is_level and figure.amount.unit), None)

    def completed(figure: Figure) -> Figure:
        amount = figure.amount
        if model is None or not figure.is_level or amount.unit:
            return figure
        if amount.spelled and not model.spelled and model.unit.dimension == MONEY:
            return figure
        scale = model.scale if amount.scale == 1 and amount.value**2 * model.scale < model.value**2 else 1
        scaled = replace(
            amount, value=amount.value * scale, step=amount.step * scale, scale=amount.scale * scale
        )
        return replace(figure, amount=replace(scaled, unit=model.unit))

    return tuple(map(completed, figures))
