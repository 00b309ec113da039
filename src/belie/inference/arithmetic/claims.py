"""An amount that the hypothesis claims, and the signs of which operation it is the result of."""

from collections.abc import Sequence
from functools import cached_property

from belie.inference.arithmetic.operations import Derivation, Operation
from belie.inference.arithmetic.sides import Mention, Side, counts_as
from belie.language.directions import directions
from belie.quantities.units import PERCENT, TIMES, comparable

_TOTALS = {Operation.SUM, Operation.PRODUCT, Operation.RAISED}
_ADDITIVE = (Operation.SUM, Operation.DIFFERENCE)


class Claim:
    def __init__(
        self,
        premise: Side,
        hypothesis: Side,
        claimed: Mention,
        operands: Sequence[Mention],
        givens: Sequence[Mention],
    ) -> None:
        """The givens are the operands that the hypothesis itself supplies: "in ten minutes"."""
        self.premise, self.hypothesis, self.claimed = premise, hypothesis, claimed
        self.operands, self.givens = operands, givens
        moves = {move.sign for move in directions(hypothesis.text, hypothesis.language)}
        self.move = moves.pop() if len(moves) == 1 and not hypothesis.follows("level", claimed.span) else 0
        self.compares = bool(self.move) or hypothesis.says("comparison")

    def signs(self, derivation: Derivation) -> dict[str, float]:
        operation, used = derivation.operation, derivation.term.operands
        relevant = self._addends if operation in _ADDITIVE else self.operands
        told = self._told(used)
        return {
            f"is_{operation}": 1,
            "asked": operation in self._asked,
            "other_asked": bool(self._asked) and operation not in self._asked,
            "told": operation in told,
            "other_told": bool(told) and operation not in told,
            "unused": min(2, sum(mention not in used for mention in relevant)),
            "foreign": any(mention not in relevant for mention in used),
            "wrong_way": self._wrong_ways(derivation),
            "bound": self.claimed.amount.is_bound,
            "open": self.premise.says("open"),
            "partial_total": operation is Operation.SUM
            and self._asked == _TOTALS
            and len(used) < len(relevant),
            "each": self.hypothesis.says("each"),
            "givens": len(self.givens),
        }

    def actual_move(self, derivation: Derivation) -> int:
        """Up or down from the older operand to the newer, where the premise shows which is which."""
        used = derivation.term.operands
        if derivation.operation not in (Operation.CHANGE, Operation.DIFFERENCE) or len(used) != 2:
            return 0
        if (old := self._older(used)) is None or not comparable(*(mention.amount.unit for mention in used)):
            return 0
        new = used[used[0] == old]
        return 1 if new.amount.to(old.amount.unit).value > old.amount.value else -1

    def is_reversed(self, derivation: Derivation) -> bool:
        """Whether it calls a rise a fall, or the smaller of two things the greater."""
        if move := self.actual_move(derivation):
            return move == -self.move
        greater, lesser = self.hypothesis.says("greater"), self.hypothesis.says("lesser")
        if (
            derivation.operation is not Operation.DIFFERENCE
            or len(derivation.term.operands) != 2
            or self.givens
        ):
            return False
        larger, smaller = (self.premise.stems(mention.clause) for mention in derivation.term.operands)
        named = [w.stem in larger for w in self.hypothesis.words if w.stem in larger ^ smaller]
        return (
            greater != lesser
            and len(set(named)) == 2
            and named[0] == lesser
            and self.hypothesis.says("comparison")
        )

    def repeats(self, derivation: Derivation) -> bool:
        """Whether the hypothesis gives an operand too, and not as a whole: it claims something else."""
        others = (m for m in self.hypothesis.mentions if m.span != self.claimed.span and m not in self.givens)
        repeated = {m.amount.value for m in others if not self.hypothesis.follows("whole", m.span)}
        return any(mention.amount.value in repeated for mention in derivation.term.operands)

    def leaves_room(self, derivation: Derivation) -> bool:
        """Whether a sum may be only part of the whole: lions and tigers are not all of a zoo's animals."""
        if derivation.operation is not Operation.SUM or self.premise.says("closed"):
            return False
        kind, parts = self.claimed.noun, derivation.term.operands
        sorts = kind is not None and all(part.noun and part.noun.stem != kind.stem for part in parts)
        may_miss_sorts = sorts and not self.claimed.amount.unit and not self.hypothesis.says("total")
        return may_miss_sorts or self.premise.says("open")

    @cached_property
    def _addends(self) -> list[Mention]:
        """Where several amounts count the very thing claimed, those; pears do not add to apples."""
        unit, kind = self.claimed.amount.unit, self.claimed.noun
        alike = [mention for mention in self.operands if comparable(mention.amount.unit, unit)]
        named = [mention for mention in alike if counts_as(mention.noun, kind, self.premise.language)]
        stems = self.hypothesis.stems()
        if len(named) < 2 or unit:
            return alike or list(self.operands)
        return [m for m in alike if m in named or m.noun is None or m.noun.stem in stems]

    def _wrong_ways(self, derivation: Derivation) -> int:
        """How many operands are added though they are lost, or the reverse; or a change from the new base."""
        used = derivation.term.operands
        in_order = sorted(used, key=lambda mention: mention.span)
        if derivation.operation in _ADDITIVE and len(used) > 2 and self._asked != _TOTALS:
            return sum((m in derivation.taken) != self._says("loss", m) for m in in_order[1:])
        if derivation.operation is Operation.CHANGE and len(used) == 2:
            return 2 * ((self._older(used) or in_order[0]) != used[0])
        return 0

    def _older(self, pair: Sequence[Mention]) -> Mention | None:
        marked = [mention for mention in pair if self.premise.follows("old", mention.span)]
        periods = self.premise.quantities.periods
        if self.givens:
            return None
        if len(marked) == 1:
            return marked[0]
        if len(periods) == len(self.operands) == 2 and not periods[0].overlaps(periods[1]):
            return self.operands[periods[1].precedes(periods[0])]
        return None

    def _says(self, cue: str, mention: Mention) -> bool:
        return (self.hypothesis if mention in self.givens else self.premise).says(cue, mention.clause)

    @cached_property
    def _asked(self) -> set[Operation]:
        """The operations whose result the hypothesis seems to give."""
        says, unit = self.hypothesis.says, self.claimed.amount.unit
        if unit == TIMES:
            return {Operation.SHARE}
        if self.compares:
            return {Operation.CHANGE} if unit == PERCENT else {Operation.DIFFERENCE, Operation.PORTION}
        asked: set[Operation] = set()
        if says("total"):
            asked |= _TOTALS
        if says("remainder"):
            asked |= {Operation.DIFFERENCE, Operation.REST, Operation.LOWERED}
        if says("each") or unit.per:
            asked |= {Operation.QUOTIENT}
        return asked

    def _told(self, used: Sequence[Mention]) -> set[Operation]:
        """The operations that the premise's wording suggests."""
        premise, later = self.premise, sorted(used, key=lambda mention: mention.span)[1:]
        told: set[Operation] = set()
        if premise.says("each") or any(mention.amount.unit.per for mention in used):
            told |= {Operation.PRODUCT, Operation.QUOTIENT, Operation.CHAIN}
        if any(premise.follows("whole", mention.span) for mention in used):
            told |= {Operation.DIFFERENCE, Operation.SHARE, Operation.PORTION}
        if any(premise.follows("old", mention.span) for mention in used):
            told |= {Operation.DIFFERENCE, Operation.CHANGE}
        if any(self._says("loss", mention) for mention in later):
            told |= {Operation.DIFFERENCE, Operation.LOWERED}
        if any(self._says("gain", mention) for mention in later):
            told |= {Operation.SUM, Operation.RAISED}
        return told
