"""Attempts in which the hypothesis states what follows from several amounts of the premise.

The probe adds a sentence that states the result in the hypothesis's own words.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

from belie.core.verdicts import Label
from belie.inference.arithmetic.claims import Claim
from belie.inference.arithmetic.matching import has_unknown_step, in_unit_of
from belie.inference.arithmetic.operations import Derivation, Operation, changes_rate, derivations
from belie.inference.arithmetic.proofs import Attempt, Family, concluded
from belie.inference.arithmetic.relations import relate, relate_amounts, relate_result
from belie.inference.arithmetic.sides import Mention, Side
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.units import PERCENT, POINTS, TIMES, Unit

MOST_OPERANDS = 5  # among more, any number turns up by chance
_MOST_CLAIMS = 3
_KEPT = 2  # of the derivations that agree with a claim, and of those that do not
_FARTHEST = 12
_NEAR_MISS = 100  # within a hundredth, the operation is surely the one that was meant
_SCALING = (Operation.PRODUCT, Operation.QUOTIENT)
_NEED_NO_CUE = (Operation.SUM, Operation.SHARE, Operation.PORTION)
_GLOSSES = {
    Operation.SUM: "sum",
    Operation.PRODUCT: "sum",
    Operation.DIFFERENCE: "remainder",
    Operation.QUOTIENT: "quotient",
    Operation.SHARE: "share",
    Operation.REST: "remainder",
}
# Only to choose which derivations are worth a probe.
_RANKING = {
    "asked": 2,
    "other_asked": -1,
    "told": 1.5,
    "unused": -1.5,
    "wrong_way": -1.5,
    "is_sum": 0.3,
    "is_share": 0.3,
    "is_chain": -1,
}


class Candidate(NamedTuple):
    derivation: Derivation
    label: Label
    signs: Mapping[str, float]


def derived(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    if not premise.mentions or (premise.negated and hypothesis.negated):
        return
    new = [
        claimed
        for claimed in hypothesis.mentions
        if not _is_stated(claimed, premise)
        and not (hypothesis.follows("definite", claimed.span) and _numbers_a_list(claimed, premise))
    ]
    asks = any(hypothesis.says(cue) and not premise.says(cue) for cue in ("total", "remainder", "comparison"))
    # A result may happen to equal an operand: of six, three are left.
    may_coincide = len(hypothesis.mentions) == 1 and (asks or 1 < len(premise.mentions) <= 3)
    repeated = hypothesis.mentions if may_coincide else []
    if len(new) > _MOST_CLAIMS:
        return
    for claimed in new or repeated:
        if claimed.amount.spelled and claimed.amount.value == 1 and len(new) > 1:
            continue  # "a month" is a given
        claim = _claim(premise, hypothesis, claimed, [other for other in new if other is not claimed])
        found = [
            derivation
            for derivation in derivations(claim.operands, claim.claimed.amount.unit)
            if set(claim.givens) < set(derivation.term.operands)
        ]
        shared = {
            "choices": log(1 + len({derivation.term.value for derivation in found})),
            "restated": not new,
            "digits": min(4, len(str(claimed.amount.value.numerator).strip("0"))),
        }
        for derivation, label, signs in _shortlist(claim, found, may_refute=bool(new) or asks):
            yield _attempt(claim, derivation, label, {**signs, **shared})


def _is_stated(claimed: Mention, premise: Side) -> bool:
    for stated in premise.mentions:
        if (both := in_unit_of(stated, claimed)) and not changes_rate(both[0].unit, both[1].unit):
            fits = not claimed.amount.is_bound and relate_amounts(*both) is Label.ENTAILMENT
            if fits or (both[0].value, both[0].hedge) == (both[1].value, both[1].hedge):
                return True
    return False


def _numbers_a_list(count: Mention, premise: Side, unlike: Unit | None = None) -> bool:
    """ "Two parts, of $3 and $5": the two is no operand."""
    items = [mention.amount.unit for mention in premise.mentions if mention is not count]
    return count.amount.value == len(items) > 1 and len(set(items)) == 1 and items[0] != unlike


def _claim(premise: Side, hypothesis: Side, claimed: Mention, givens: list[Mention]) -> Claim:
    """With the likeliest operands. Bare numbers on one side take the unit of the other."""
    context = hypothesis.stems()
    stated = [m for m in premise.mentions if m.amount.unit or not _numbers_a_list(m, premise, m.amount.unit)]
    ranked = sorted(stated, key=lambda mention: -len(context & premise.stems(mention.clause)))
    operands = sorted(ranked[: MOST_OPERANDS - len(givens)], key=lambda mention: mention.span)
    units, unit = {mention.amount.unit.base for mention in operands}, claimed.amount.unit
    if not unit and units == {PERCENT}:
        claimed = _in(claimed, POINTS)
    elif not unit and len(units) == 1 and not claimed.noun:
        claimed = _in(claimed, units.pop())
    elif unit.base not in (PERCENT, TIMES) and not any(m.amount.unit or m.noun for m in operands):
        operands = [_in(mention, unit) for mention in operands]
    return Claim(premise, hypothesis, claimed, [*operands, *givens], givens)


def _in(mention: Mention, unit: Unit) -> Mention:
    return replace(mention, amount=replace(mention.amount, unit=unit))


def _shortlist(claim: Claim, found: list[Derivation], *, may_refute: bool) -> list[Candidate]:
    is_bound = claim.claimed.amount.is_bound
    agreeing: list[Candidate] = []
    others: list[Candidate] = []
    for derivation in found:
        label = _label(claim, derivation)
        agrees = label is Label.ENTAILMENT and not is_bound
        if _is_idle(derivation) or not (agrees or (may_refute and _could_refute(claim, derivation))):
            continue
        candidate = Candidate(derivation, label, claim.signs(derivation))
        if candidate.signs["foreign"] or not _is_called_for(claim, candidate, agrees=agrees):
            continue
        (agreeing if agrees else others).append(candidate)
    if any(not candidate.signs["unused"] for candidate in agreeing):
        others = [candidate for candidate in others if not candidate.signs["unused"]]
    return [*_best(agreeing)[:_KEPT], *_best(others)[: 1 if is_bound else _KEPT]]


def _could_refute(claim: Claim, derivation: Derivation) -> bool:
    """A result of quite another size than the claim is a sign of the wrong operation, not of an error."""
    term, claimed = derivation.term, abs(claim.claimed.amount.value)
    if derivation.operation is Operation.CHAIN or any(mention.is_bare_one for mention in term.operands):
        return False
    if derivation.operation is Operation.SUM and claimed == term.value + 1 and claim.premise.lists_one_more:
        return False
    near = not claimed or claimed / _FARTHEST <= term.value <= claimed * _FARTHEST
    return (near or claim.claimed.amount.unit in (PERCENT, POINTS)) and not claim.repeats(derivation)


def _is_called_for(claim: Claim, candidate: Candidate, *, agrees: bool) -> bool:
    """A result that agrees mostly speaks for itself. One that does not must be what the wording suggests."""
    (operation, term, _), _, signs = candidate
    near_miss = abs(term.value - claim.claimed.amount.value) * _NEAR_MISS < term.value
    cued = bool(signs["asked"] or signs["told"] or near_miss)
    if agrees and operation in (*_SCALING, Operation.CHAIN):
        measured = operation is not Operation.CHAIN and any(mention.amount.unit for mention in term.operands)
        return bool(signs["told"] or signs["each"] or claim.givens or measured)
    if agrees or signs["unused"] > 1:
        return agrees
    return (
        operation in _SCALING and len(claim.givens) == 1
        if claim.givens
        else cued or operation in _NEED_NO_CUE
    )


def _is_idle(derivation: Derivation) -> bool:
    """Multiplying or dividing by one."""
    values = [mention.amount.value for mention in derivation.term.operands]
    return (
        derivation.operation in _SCALING
        and len(values) == 2
        and 1 in values
        and derivation.term.value in values
    )


def _best(candidates: list[Candidate]) -> list[Candidate]:
    """The likeliest first, and one for each value."""
    candidates.sort(
        key=lambda found: -sum(weight * found.signs.get(name, 0) for name, weight in _RANKING.items())
    )
    by_value: dict[object, Candidate] = {}
    for candidate in candidates:
        by_value.setdefault(candidate.derivation.term.value, candidate)
    return list(by_value.values())


def _label(claim: Claim, derivation: Derivation) -> Label:
    term, claimed = derivation.term, claim.claimed.amount
    if claim.is_reversed(derivation):
        return Label.CONTRADICTION
    label = relate_result(term.value, term.interval, claimed)
    if label is Label.CONTRADICTION and has_unknown_step(claim.premise):
        return Label.NEUTRAL
    if label is Label.CONTRADICTION and claim.leaves_room(derivation):
        return relate(Interval(term.interval.low, inf), claimed.interval)
    return label


def _attempt(claim: Claim, derivation: Derivation, label: Label, signs: Mapping[str, float]) -> Attempt:
    term, claimed, hypothesis = derivation.term, claim.claimed, claim.hypothesis
    gloss = _GLOSSES.get(derivation.operation, "result")
    if claim.compares and derivation.operation in (Operation.DIFFERENCE, Operation.CHANGE):
        gloss = ("gap", "rise", "fall")[claim.move]
    shown, (wording, unhedged) = term.working, hypothesis.unhedged(claimed)
    if term.interval.bounded:
        shown += f" = {format_value(term.value, claimed.amount.unit, scale=claimed.amount.scale)}"
    if claim.move and (move := claim.actual_move(derivation)):
        shown += ", a rise" if move > 0 else ", a fall"
    elif claim.is_reversed(derivation):
        shown += " the other way round"
    return Attempt(
        Family.DERIVED,
        label,
        concluded(shown, label, claimed.span),
        tuple(sorted(mention.span for mention in term.operands if mention not in claim.givens)),
        (claimed.span,),
        (f"{claim.premise.text} {hypothesis.gloss(gloss, wording)}", unhedged),
        signs,
    )
