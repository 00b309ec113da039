"""From pairs to proofs: try every kind of working both ways, ask the model, weigh."""

import re
from collections.abc import Sequence
from dataclasses import replace

from belie.core.verdicts import Label
from belie.inference.arithmetic.deriving import derived
from belie.inference.arithmetic.matching import in_unit_of
from belie.inference.arithmetic.proofs import Attempt, Family, Proof
from belie.inference.arithmetic.relations import relate_amounts
from belie.inference.arithmetic.restating import incomparables, restatements
from belie.inference.arithmetic.scenes import tallies
from belie.inference.arithmetic.sides import Mention, Side, side
from belie.inference.arithmetic.timing import timed
from belie.inference.arithmetic.weighing import Entry, Pair, ask, decide
from belie.language.knowledge import Language
from belie.models.protocol import PairModel

_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_STEM = 5
MOST_QUANTITIES = 24  # on one side; beyond that, pass sentences


def prove_all(
    pairs: Sequence[Pair], languages: Sequence[tuple[Language, Language]], model: PairModel
) -> list[Proof | None]:
    """A proof for each pair, or None where arithmetic has nothing to say.

    A pair and its reverse get a proof together, and are contradictions together.
    """
    tried = [try_pair(pair, spoken) for pair, spoken in zip(pairs, languages, strict=True)]
    answers = ask((entry for entries in tried for entry in entries), model)
    return [decide(entries, answers) if entries else None for entries in tried]


def brings_numeral(pair: Pair, languages: tuple[Language, Language]) -> bool:
    """Whether the hypothesis has an amount in digits for which the premise gives no grounds."""
    premise, hypothesis = side(pair[0], languages[0]), side(pair[1], languages[1])
    written = set(_NUMERAL.findall(premise.text))
    return any(
        not claimed.amount.spelled
        and not claimed.amount.is_bound
        and not written.issuperset(_NUMERAL.findall(claimed.span.text))
        and not any(_may_give(stated, claimed) for stated in premise.mentions)
        for claimed in hypothesis.mentions
    )


def _may_give(stated: Mention, claimed: Mention) -> bool:
    both = in_unit_of(stated, claimed)
    return both is not None and relate_amounts(*both) is not Label.CONTRADICTION


def try_pair(pair: Pair, languages: tuple[Language, Language]) -> list[Entry]:
    first, second = side(pair[0], languages[0]), side(pair[1], languages[1])
    if not 0 < max(len(first.quantities.spans), len(second.quantities.spans)) <= MOST_QUANTITIES:
        return []
    entries = []
    for forward, (premise, hypothesis) in ((True, (first, second)), (False, (second, first))):
        if attempts := _attempts(premise, hypothesis):
            texts, overlap = (premise.text, hypothesis.text), _overlap(premise, hypothesis)
            entries += [Entry(attempt, texts, forward, overlap) for attempt in attempts]
    if any(_works_out(entry.attempt) for entry in entries):
        entries = [
            _rivalled(entry) if entry.attempt.label is Label.CONTRADICTION else entry for entry in entries
        ]
    return entries if any(entry.attempt.reason for entry in entries) else []


def _works_out(attempt: Attempt) -> bool:
    """Whether all the premise's amounts give just the claimed one, which is seldom chance."""
    flawed = any(attempt.signs.get(flaw) for flaw in ("unused", "givens", "bound", "other_asked", "restated"))
    return attempt.family is Family.DERIVED and attempt.label is Label.ENTAILMENT and not flawed


def _rivalled(entry: Entry) -> Entry:
    return entry._replace(attempt=replace(entry.attempt, signs={**entry.attempt.signs, "rivalled": 1}))


def _attempts(premise: Side, hypothesis: Side) -> list[Attempt]:
    restated = list(restatements(premise, hypothesis))
    if restated and restated[0].family is Family.PARALLEL:
        return restated
    return [
        *restated,
        *incomparables(premise, hypothesis),
        *derived(premise, hypothesis),
        *tallies(premise, hypothesis),
        *timed(premise, hypothesis),
    ]


def _overlap(premise: Side, hypothesis: Side) -> float:
    """Words match by their first letters, which also finds them inside compounds."""
    claimed = [
        word.stem for word in hypothesis.words if word.is_content and not hypothesis.is_quantity(word.span)
    ]
    if premise.language is not hypothesis.language or not claimed:
        return 0
    stated = premise.stems()
    shared = sum(any(one[:_STEM] in other or other[:_STEM] in one for other in stated) for one in claimed)
    return 2 * shared / len(claimed) - 1
