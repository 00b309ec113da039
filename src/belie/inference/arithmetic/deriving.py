"""Attempts in which the hypothesis states what follows from several amounts of the premise.

The probe adds a sentence that states the result in the hypothesis's own words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf, log

from belie.core.verdicts import Label
from belie.inference.arithmetic.matching import in_unit_of
from belie.inference.arithmetic.operations import Derivation, Operation, changes_rate, derivations
from belie.inference.arithmetic.proofs import VERBS, Attempt
from belie.inference.arithmetic.relations import relate, relate_amounts
from belie.inference.arithmetic.sides import Mention, Side, counts_as
from belie.inference.arithmetic.terms import Term
from belie.language.directions import directions
from belie.quantities.amounts import Amount
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.units import PERCENT, POINTS, TIMES, comparable

MOST_OPERANDS = 5  # among more, any number turns up by chance
_KEPT = 2  # of those that agree with the claim, and of those that do not
_RESULT_CUES = ("total", "remainder", "comparison")
_PLAIN = (Operation.SUM, Operation.SHARE, Operation.PORTION)
_GLOSSES = {
    Operation.SUM: "sum",
    Operation.PRODUCT: "sum",
    Operation.DIFFERENCE: "remainder",
    Operation.QUOTIENT: "quotient",
    Operation.SHARE: "share",
    Operation.REST: "remainder",
}


def derived(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    new = [claimed for claimed in hypothesis.mentions if not _is_stated(claimed, premise)]
    asks = any(hypothesis.says(cue) and not premise.says(cue) for cue in _RESULT_CUES)
    if not premise.mentions or (premise.negated and hypothesis.negated):
        return
    for claimed in (
        new or hypothesis.mentions[: asks or len(hypothesis.mentions) < len(premise.mentions) <= 3]
    )[:3]:
        givens = [other for other in new if other is not claimed]
        operands = [*_nearest(premise, hypothesis, MOST_OPERANDS - len(givens)), *givens]
        claimed = _with_unit(claimed, premise)
        if claimed.amount.unit.base not in (PERCENT, TIMES) and not any(
            m.amount.unit or m.noun for m in operands
        ):
            # "Lena is 34 and her brother 29"
            operands = [replace(m, amount=replace(m.amount, unit=claimed.amount.unit)) for m in operands]
        claim = Claim(premise, hypothesis, claimed, operands, givens)
        yield from claim.attempts(restated=not new, asks=asks)


def _is_stated(claimed: Mention, premise: Side) -> bool:
    pairs = (
        in_unit_of(m, claimed)
        for m in premise.mentions
        if not changes_rate(m.amount.unit, claimed.amount.unit)
    )
    return any(
        both and not claimed.amount.is_bound and relate_amounts(*both) is Label.ENTAILMENT for both in pairs
    )


def _nearest(premise: Side, hypothesis: Side, count: int) -> list[Mention]:
    context = hypothesis.stems()
    ranked = sorted(premise.mentions, key=lambda mention: -len(context & premise.stems(mention.clause)))
    return sorted(ranked[: max(count, 0)], key=lambda mention: mention.span)


def _with_unit(claimed: Mention, premise: Side) -> Mention:
    """A bare number is in the premise's unit, and "points" beside percentages are percentage points."""
    units = {mention.amount.unit.base for mention in premise.mentions}
    if claimed.amount.unit or len(units) > 1 or (claimed.noun and units != {PERCENT}):
        return claimed
    unit = units.pop()
    return replace(claimed, amount=replace(claimed.amount, unit=POINTS if unit == PERCENT else unit))


class Claim:
    """One amount of the hypothesis, and the amounts that it may be worked out from."""

    def __init__(
        self,
        premise: Side,
        hypothesis: Side,
        claimed: Mention,
        operands: Sequence[Mention],
        givens: Sequence[Mention],
    ) -> None:
        self.premise, self.hypothesis, self.claimed = premise, hypothesis, claimed
        self.operands, self.givens = operands, givens
        moves = {move.sign for move in directions(hypothesis.text, hypothesis.language)}
        is_level = hypothesis.follows("level", claimed.span)
        self.move = moves.pop() if len(moves) == 1 and not is_level else 0
        self.compares = bool(self.move) or hypothesis.says("comparison")

    def attempts(self, *, restated: bool, asks: bool) -> Iterator[Attempt]:
        found = [
            found
            for found in derivations(self.operands, self.claimed.amount.unit)
            if set(self.givens) < set(found.term.operands)
        ]
        choices = log(1 + len({derivation.term.value for derivation in found}))
        agreeing: list[tuple[Derivation, Label]] = []
        others: list[tuple[Derivation, Label]] = []
        for derivation in found:
            label = self._label(derivation)
            if label is Label.ENTAILMENT and not self.claimed.amount.is_bound:
                agreeing.append((derivation, label))
            elif derivation.operation is not Operation.CHAIN and (asks or not restated):
                others.append((derivation, label))
        for group in (agreeing, others):
            weighed = [(self._signs(derivation), derivation, label) for derivation, label in group]
            weighed.sort(
                key=lambda entry: -sum(_RANKING.get(name, 0) * size for name, size in entry[0].items())
            )
            if group is others:  # sums and shares go without saying; other operations need a cue
                weighed = [
                    entry
                    for entry in weighed
                    if entry[0]["asked"] or entry[0]["told"] or entry[1].operation in _PLAIN
                ]
            for signs, derivation, label in weighed[: 1 if self.claimed.amount.is_bound else _KEPT]:
                digits = len(str(self.claimed.amount.value.numerator).strip("0"))
                signs |= {"choices": choices, "restated": restated, "digits": min(digits, 4)}
                yield self._attempt(derivation, label, signs)

    def _label(self, derivation: Derivation) -> Label:
        term, claimed = derivation.term, self.claimed.amount
        if self.move and self._actual_move(derivation) == -self.move:
            return Label.CONTRADICTION
        if not term.interval.bounded:
            return relate(term.interval, claimed.interval)
        label = _relate_result(term, claimed)
        is_open = derivation.operation is Operation.SUM and self._leaves_room(term)
        if is_open and label is Label.CONTRADICTION:
            return relate(Interval(term.interval.low, inf), claimed.interval)
        return label

    def _leaves_room(self, term: Term) -> bool:
        """Whether the parts may be only some of the whole: lions and tigers are not all of a zoo's animals."""
        if self.premise.says("closed"):
            return False
        kind = self.claimed.noun
        sorts = (
            kind
            and not self.claimed.amount.unit
            and all(m.noun and m.noun.stem != kind.stem for m in term.operands)
        )
        return self.premise.says("open") or bool(sorts and not self.hypothesis.says("total"))

    def _actual_move(self, derivation: Derivation) -> int:
        """Up or down from the older operand to the newer, where the premise shows which is which."""
        operands = derivation.term.operands
        if derivation.operation not in (Operation.CHANGE, Operation.DIFFERENCE) or len(operands) != 2:
            return 0
        old = self._older(operands)
        if old is None:
            return 0
        new = operands[operands[0] == old]
        return 1 if new.amount.to(old.amount.unit).value > old.amount.value else -1

    def _older(self, pair: Sequence[Mention]) -> Mention | None:
        marked = [mention for mention in pair if self.premise.follows("old", mention.span)]
        periods = self.premise.quantities.periods
        if len(marked) == 1 and not self.givens:
            return marked[0]
        if len(periods) == 2 and not periods[0].overlaps(periods[1]) and not self.givens:
            return sorted(pair, key=lambda mention: mention.span)[periods[1].precedes(periods[0])]
        return None

    def _signs(self, derivation: Derivation) -> dict[str, float]:
        operation, term, taken = derivation
        unit, kind = self.claimed.amount.unit, self.claimed.noun
        named = [m for m in self.operands if counts_as(m.noun, kind, self.premise.language)]
        additive = operation in (Operation.SUM, Operation.DIFFERENCE)
        relevant = [
            m
            for m in (named if len(named) > 1 else self.operands)
            if not additive or comparable(m.amount.unit, unit)
        ]
        asked, told = self._asked(), self._told(term.operands)
        signs: dict[str, float] = {
            f"is_{operation}": 1,
            "asked": operation in asked,
            "other_asked": bool(asked) and operation not in asked,
            "told": operation in told,
            "other_told": bool(told) and operation not in told,
            "unused": min(2, sum(mention not in term.operands for mention in relevant)),
            "foreign": additive and bool(named) and any(m.noun and m not in named for m in term.operands),
            "bound": self.claimed.amount.is_bound,
            "open": self.premise.says("open"),
        }
        if additive and len(term.operands) > 2:
            signs["wrong_signs"] = sum(
                (m in taken) != self._says("loss", m) for m in sorted(term.operands, key=lambda m: m.span)[1:]
            )
        if operation is Operation.CHANGE and len(term.operands) == 2:
            old = self._older(term.operands) or min(term.operands, key=lambda mention: mention.span)
            signs["wrong_signs"] = 2 * (old != term.operands[0])
        return signs

    def _says(self, cue: str, mention: Mention) -> bool:
        return (self.hypothesis if mention in self.givens else self.premise).says(cue, mention.clause)

    def _asked(self) -> set[Operation]:
        """The operations whose result the hypothesis seems to give."""
        says, asked = self.hypothesis.says, set()
        if self.claimed.amount.unit == TIMES:
            return {Operation.SHARE}
        if self.compares:
            return (
                {Operation.CHANGE}
                if self.claimed.amount.unit == PERCENT
                else {Operation.DIFFERENCE, Operation.PORTION}
            )
        if says("total"):
            asked |= {Operation.SUM, Operation.PRODUCT, Operation.RAISED}
        if says("remainder"):
            asked |= {Operation.DIFFERENCE, Operation.REST, Operation.LOWERED}
        if says("each") or self.claimed.amount.unit.per:
            asked |= {Operation.QUOTIENT}
        return asked

    def _told(self, operands: Sequence[Mention]) -> set[Operation]:
        """The operations that the premise's wording suggests."""
        premise, told = self.premise, set()
        if any(
            self._says("each", mention) or mention.amount.unit.per for mention in operands
        ) or premise.says("each"):
            told |= {Operation.PRODUCT, Operation.QUOTIENT, Operation.CHAIN}
        if any(premise.follows("whole", mention.span) for mention in operands):
            told |= {Operation.DIFFERENCE, Operation.SHARE, Operation.PORTION}
        if any(premise.follows("old", mention.span) for mention in operands):
            told |= {Operation.DIFFERENCE, Operation.CHANGE}
        if any(self._says("loss", mention) for mention in sorted(operands, key=lambda m: m.span)[1:]):
            told |= {Operation.DIFFERENCE, Operation.LOWERED}
        if any(self._says("gain", mention) for mention in sorted(operands, key=lambda m: m.span)[1:]):
            told |= {Operation.SUM, Operation.RAISED}
        return told

    def _attempt(self, derivation: Derivation, label: Label, signs: dict[str, float]) -> Attempt:
        term, claimed = derivation.term, self.claimed
        gloss = _GLOSSES.get(derivation.operation, "result")
        if self.compares and derivation.operation in (Operation.DIFFERENCE, Operation.CHANGE):
            gloss = ("gap", "rise", "fall")[self.move]
        shown = (
            f"{term.working} = {format_value(term.value, claimed.amount.unit, scale=claimed.amount.scale)}"
        )
        if not term.interval.bounded:
            shown = term.working
        if self.move and (move := self._actual_move(derivation)):
            shown += ", a rise" if move > 0 else ", a fall"
        return Attempt(
            "derived",
            label,
            f'{shown}, which {VERBS[label]} "{claimed.span.text}".',
            tuple(sorted(mention.span for mention in term.operands if mention not in self.givens)),
            (claimed.span,),
            (
                f"{self.premise.text} {self.hypothesis.gloss(gloss, self.hypothesis.inline(claimed.phrase))}",
                self.hypothesis.text,
            ),
            signs,
        )


# Only to choose which derivations are worth a probe.
_RANKING = {
    "asked": 2,
    "other_asked": -1,
    "told": 1.5,
    "unused": -1.5,
    "foreign": -2,
    "wrong_signs": -1.5,
    "is_sum": 0.3,
    "is_share": 0.3,
    "is_chain": -1,
}


def _relate_result(term: Term, claimed: Amount) -> Label:
    """The claim may be rounded, and may stray as far as the rounding of the operands allows."""
    is_whole = term.value.denominator == 1 and bool(claimed.step)
    if term.value in (claimed.interval if is_whole or claimed.is_bound else claimed.loose):
        return Label.ENTAILMENT
    inside = term.interval.low < claimed.value < term.interval.high
    return Label.NEUTRAL if inside else Label.CONTRADICTION
