"""Reading the series in a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from belie.documents.statements import Statement
from belie.language.modality import Modality
from belie.quantities.periods import Anchor
from belie.quantities.units import comparable
from belie.review.context import Context
from belie.review.figures.clauses import Clause, clauses, preposition, roles
from belie.review.figures.pieces import COMPARES, MOVES, SIGNS, Piece, Sort, pieces
from belie.review.figures.series import Figure, Role, Series, Trend
from belie.review.figures.terms import Term, keys, terms_in
from belie.review.timing import When

_SIGNED = re.compile(r"\(\s*[-+–−]\s*\Z|\+\s*\Z")
_ANTECEDENT = 4  # how many terms before a relative pronoun it may stand for


@dataclass(slots=True)
class _Draft:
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


def read_sentence(statement: Statement, context: Context, before: Statement | None) -> Iterator[Series]:
    every = pieces(statement.text, statement.language)
    if not any(piece.amount or piece.sort in SIGNS for piece in every):
        return
    parts = clauses(every)
    role = roles(parts)
    for piece in role:
        if _SIGNED.search(
            statement.text[max(0, piece.span.start - 3) : piece.span.start + 1].rstrip("0123456789")
        ):
            role[piece] = (
                Role.CHANGE if piece.amount and piece.amount.unit.dimension == "percent" else role[piece]
            )
    around = (*statement.block.headings[-2:], *([before.text] if before else ()))
    setting = keys(term for text in (context.text, *around) for term in terms_in(text, statement.language))
    reader = _Reader(statement, context, parts, role, setting)
    drafts = _drafts([cut for clause in parts for cut in _cut(clause, role)], role)
    yield from (series for series in map(reader.series, drafts) if series.figures or series.trend)


def _cut(clause: Clause, role: dict[Piece, Role]) -> Iterator[Clause]:
    """A clause with two levels speaks of two measures. The second begins after the words that the first counts."""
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


def _drafts(parts: Sequence[Clause], role: dict[Piece, Role]) -> list[_Draft]:
    drafts: list[_Draft] = []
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
            lead = _lead(clause, waiting, parts[index - 1] if index else None)
            aside = any(part.opened_by(Sort.CAUSE, Sort.SOME_PARTS) for part in (clause, *waiting[-1:]))
            drafts.append(_Draft([*lead, *clause.pieces], [clause], aside))
        drafts[-1].amounts += clause.amounts
        waiting = []
    return drafts


def _continues(draft: _Draft, clause: Clause, waiting: Sequence[Clause], role: dict[Piece, Role]) -> bool:
    """Whether a clause only adds a comparison or a change to the measure before it."""
    if clause.opened_by(Sort.CAUSE, Sort.SOME_PARTS, Sort.ALL_PARTS):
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
            dated = clause.has(Sort.PERIOD, Sort.EARLIER, Sort.PLAN) or clause.bracketed
            if not dated or not _alike(piece, rivals[-1]) or not draft.is_named:
                return False
        elif role[piece] is Role.LEVEL and draft.is_named and clause.has(Sort.TERM):
            return "to" in preposition(clause.pieces[: clause.pieces.index(piece)][::-1])
        elif role[piece] is Role.CHANGE and any(_alike(piece, other) for other in rivals):
            return False
    return bool(clause.amounts) or not clause.has(Sort.TERM) or not draft.is_named


def _alike(first: Piece, second: Piece) -> bool:
    assert first.amount and second.amount
    return comparable(first.amount.unit, second.amount.unit) or not (first.amount.unit and second.amount.unit)


def _lead(clause: Clause, waiting: Sequence[Clause], previous: Clause | None) -> list[Piece]:
    """The words outside a clause that belong to its subject."""
    if clause.opened_by(Sort.CAUSE) or previous is None:
        return []
    if clause.opened_by(Sort.RELATIVE) or (clause.bracketed and not clause.has_subject):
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


@dataclass(frozen=True, slots=True)
class _Reader:
    statement: Statement
    context: Context
    parts: list[Clause]
    role: dict[Piece, Role]
    setting: frozenset[str]

    def series(self, draft: _Draft) -> Series:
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
        return Series(
            statement=self.statement,
            name=self.statement.text[start:end],
            phrases=_phrases(draft.naming),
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
            vague=any(clause.has(Sort.RESPECTIVELY) for clause in self.parts)
            or any(clause.has(Sort.DENIAL) for clause in draft.stating)
            or self._lists_periods(),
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
        """A plan reaches from its cue to the end of the sentence, and back to a relative clause's antecedent."""
        reach = clause.pieces[-1].span.end
        cued = any(p.sort is Sort.PLAN and p.span.start < reach for part in self.parts for p in part.pieces)
        return cued and self.context.modality is Modality.PLAN and not clause.opened_by(Sort.RELATIVE)

    def _periods(self, clause: Clause) -> tuple[list[Piece], list[Piece]]:
        """Those that date the clause, and those that it compares with."""
        own, bases, comparing = [], [], False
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

    def _default(self, draft: _Draft) -> When:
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

    def _trend(self, draft: _Draft, *, compared: bool) -> Trend | None:
        """A comparative such as "higher" is a trend only against an earlier period."""
        cues = [
            piece for piece in draft.pieces if piece.sort in MOVES or (compared and piece.sort in COMPARES)
        ]
        signs = {SIGNS.get(piece.sort, 0) for piece in cues}
        if len(signs) != 1 or 0 in signs or any(clause.has(Sort.PLAN) for clause in draft.stating):
            return None
        return Trend(signs.pop(), cues[0].span)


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
        scale = model.scale if amount.scale == 1 and amount.value**2 * model.scale < model.value**2 else 1
        scaled = replace(
            amount, value=amount.value * scale, step=amount.step * scale, scale=amount.scale * scale
        )
        return replace(figure, amount=replace(scaled, unit=model.unit))

    return tuple(map(completed, figures))


def _phrases(naming: Sequence[Piece]) -> tuple[tuple[Term, ...], ...]:
    runs = [list(run) for is_term, run in groupby(naming, lambda piece: bool(piece.terms)) if is_term]
    return tuple(
        tuple(term._replace(minor=piece.verb and piece is run[-1]) for piece in run for term in piece.terms)
        for run in runs
    )
