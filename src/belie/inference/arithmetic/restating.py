"""Attempts in which the hypothesis restates quantities of the premise.

The probe is the hypothesis with the premise's wording for each quantity.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from belie.core.verdicts import Label
from belie.inference.arithmetic.matching import Match, Role, in_unit_of, matches
from belie.inference.arithmetic.proofs import Attempt, Family
from belie.inference.arithmetic.sides import Side
from belie.language.directions import directions
from belie.quantities.periods import Clock

_OPERATION_CUES = ("total", "remainder", "comparison", "each")
_DIGITS = re.compile(r"\d+")
_BEAM = 3
_OPENING_WORDS = 2


class Outcome(NamedTuple):
    label: Label
    deciding: list[Match]
    reason: str  # empty if the quantities are literally the same
    family: Family = Family.RESTATED


def restatements(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    options = matches(premise, hypothesis)
    parallel = _between(premise) == _between(hypothesis) and _in_place(premise, hypothesis, options)
    assignments = [parallel] if parallel else _assignments(options)
    best = max((_affinity(chosen) for chosen in assignments), default=0)
    for chosen in assignments:
        outcome = _outcome(chosen, premise, hypothesis)
        if outcome is None:
            continue
        label, deciding, reason, family = outcome
        if family is Family.APART and not (
            chosen is assignments[0] and _is_scope(deciding[0], premise, hypothesis)
        ):
            family = Family.RESTATED
        claims_left = len(hypothesis.mentions) > sum(match.role is Role.AMOUNT for match in chosen)
        if claims_left and not reason:
            continue
        edits = [
            match.edit
            or (hypothesis.with_preposition(match.claimed), premise.with_preposition(match.stated).text)
            for match in chosen
            if match.stated.text.casefold() != match.claimed.text.casefold() or _swaps_noun(match)
        ]
        yield Attempt(
            Family.PARALLEL if parallel else family,
            label,
            reason,
            tuple(match.stated for match in deciding),
            tuple(match.claimed for match in deciding),
            (premise.text, hypothesis.rewritten(edits)),
            {
                "worse_context": best - _affinity(chosen),
                "same_noun": any(match.same_noun for match in deciding),
                "same_value": all(match.same for match in chosen),
                "converted": any(match.note for match in deciding),
                "dated": any(match.role is Role.DATE for match in deciding),
                "amounts_left": min(2, len(premise.mentions) - sum(m.role is Role.AMOUNT for m in chosen)),
                "claims_left": claims_left,
                "worked_out": any(hypothesis.says(cue) != premise.says(cue) for cue in _OPERATION_CUES),
                "open": premise.says("open") != hypothesis.says("open"),
            },
        )


def incomparables(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    """A share and a count, or two currencies, neither prove nor refute each other."""
    if len(premise.mentions) != 1 or len(hypothesis.mentions) != 1:
        return
    (stated,), (claimed,) = premise.mentions, hypothesis.mentions
    if in_unit_of(stated, claimed) is None and not (stated.is_bare_one or claimed.is_bare_one):
        yield Attempt(
            Family.RESTATED,
            Label.NEUTRAL,
            f'"{stated.phrase.text}" and "{claimed.phrase.text}" are not in comparable units.',
            (stated.span,),
            (claimed.span,),
            (premise.text, hypothesis.rewritten([(claimed.span, premise.inline(stated.span))])),
            {"incomparable": 1},
        )


def _between(side: Side) -> list[list[str]]:
    """The words between the quantities."""
    ends = [0, *(end for span in side.quantities.spans for end in (span.start, span.end)), len(side.text)]
    return [side.text[start:end].casefold().rstrip(" .").split() for start, end in list(pairwise(ends))[::2]]


def _in_place(premise: Side, hypothesis: Side, options: Sequence[Sequence[Match]]) -> list[Match]:
    """Each quantity with the one that stands in its place, if all of them can be compared."""
    places = set(zip(premise.quantities.spans, hypothesis.quantities.spans, strict=True))
    chosen = [match for partners in options for match in partners if (match.stated, match.claimed) in places]
    return chosen if len(chosen) == len(places) else []


def _assignments(options: Sequence[Sequence[Match]]) -> list[list[Match]]:
    """The likeliest ways to give each claimed quantity a partner of its own."""
    beam: list[list[Match]] = [[]]
    for partners in sorted(options, key=lambda partners: not any(match.same for match in partners)):
        if same := [match for match in partners if match.same]:
            # An equal partner yields only to an amount whose context fits better.
            fit = max(match.affinity for match in same)
            partners = [max(same, key=lambda m: m.affinity), *(m for m in partners if m.affinity > fit)]
        grown = []
        for chosen in beam:
            taken = {match.stated for match in chosen}
            grown += [[*chosen, match] for match in partners if match.stated not in taken] or [chosen]
        grown.sort(key=lambda chosen: -_affinity(chosen) - sum(m.label is Label.ENTAILMENT for m in chosen))
        beam = grown[:_BEAM]
    return [chosen for chosen in beam if chosen]


def _affinity(chosen: Sequence[Match]) -> float:
    return sum(match.affinity for match in chosen)


def _outcome(chosen: Sequence[Match], premise: Side, hypothesis: Side) -> Outcome | None:
    """None where the model knows better."""
    differing = [match for match in chosen if not match.same]
    values = [match for match in chosen if match.role in (Role.AMOUNT, Role.CLOCK)]
    if names := [match for match in differing if match.role is Role.NAME]:
        opens = len(premise.text[: names[0].stated.start].split()) < _OPENING_WORDS
        owns_values = bool(values) and names[0].stated < max(match.stated for match in values)
        return (
            _apart(names, "thing") if owns_values or (opens and not names[0].stated.text.isalpha()) else None
        )
    dates = [match for match in differing if match.role is Role.DATE]
    once = premise.says("once") or hypothesis.says("once")
    agreed = all(match.label is Label.ENTAILMENT for match in values)
    if values and not (once and agreed) and (others := [match for match in dates if not match.nested]):
        # "12% in 2024 and 9% the year before": a value may belong to a period that is not named.
        return (
            None if agreed and len(premise.mentions) != len(hypothesis.mentions) else _apart(others, "period")
        )
    if clashes := [match for match in differing if match.label is Label.CONTRADICTION]:
        recurs = not once and (clashes[0].alike or directions(premise.text, premise.language))
        if (clashes[0].role is Role.DATE and recurs) or (
            premise.negated and hypothesis.negated and _denied(clashes[0], premise)
        ):
            return None
        return Outcome(Label.CONTRADICTION, clashes, _reason(clashes[0], "rules out"))
    if open_ones := [match for match in differing if match.label is Label.NEUTRAL]:
        return Outcome(Label.NEUTRAL, open_ones, _reason(open_ones[0], "neither proves nor rules out"))
    reworded = differing or [match for match in chosen if _is_reworded(match)]
    if not reworded:
        return Outcome(Label.ENTAILMENT, [], "")
    if differing and premise.negated and _denied(differing[0], premise):
        return None
    return Outcome(Label.ENTAILMENT, reworded, _reason(reworded[0], "equals" if reworded[0].same else "fits"))


def _is_reworded(match: Match) -> bool:
    """Whether the model could miss that the two are equal. It knows "25 per cent" for "25%"."""
    texts = match.stated.text.casefold(), match.claimed.text.casefold()
    digits = [_DIGITS.findall(text) for text in texts]
    if match.role is not Role.AMOUNT or any(digits):
        return bool(match.note) or digits[0] != digits[1] or _swaps_noun(match)
    return bool(match.note) or _swaps_noun(match) or texts[0][:2] != texts[1][:2]


def _swaps_noun(match: Match) -> bool:
    return match.edit is not None and match.edit[0].end > match.claimed.end


def _is_scope(match: Match, premise: Side, hypothesis: Side) -> bool:
    """Whether the two sides name one period or identifier each. With more, any may belong to the values."""
    if match.role is Role.NAME:
        return True
    dates = [sum(not isinstance(moment, Clock) for moment in side.moments) for side in (premise, hypothesis)]
    return dates == [1, 1]


def _denied(match: Match, premise: Side) -> bool:
    """Whether a negation may govern the quantity: "did not cost $5" leaves "did not cost $6" open."""
    mention = next((mention for mention in premise.mentions if mention.span == match.stated), None)
    return mention is None or (not mention.amount.is_bound and premise.denies(mention.clause))


def _apart(differing: list[Match], what: str) -> Outcome:
    first = differing[0]
    return Outcome(
        Label.NEUTRAL,
        differing,
        f'"{first.claimed.text}" is another {what} than "{first.stated.text}".',
        Family.APART,
    )


def _reason(match: Match, verb: str) -> str:
    note = f" ({match.note})" if match.note and not match.same else ""
    return f'"{match.stated.text}"{note} {verb} "{match.claimed.text}".'
