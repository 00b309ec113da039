"""What arithmetic says about a pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from belie.core.records import Span
from belie.core.verdicts import Label


@dataclass(frozen=True, slots=True)
class Proof:
    label: Label
    reason: str  # in English, with the working
    premise: tuple[Span, ...]  # the quantities that decide it, on each side
    hypothesis: tuple[Span, ...]
    confidence: float  # above 0.5: how sure it is that both sides count the same thing


class Family(StrEnum):
    """Attempts of one family share their weights."""

    PARALLEL = "parallel"  # the two sides differ in nothing but their quantities
    APART = "apart"  # they give values for different periods or identifiers
    RESTATED = "restated"
    DERIVED = "derived"
    TALLY = "tally"
    TIMED = "timed"
    ORDERED = "ordered"


@dataclass(frozen=True, slots=True)
class Attempt:
    """A proof that holds if the hypothesis speaks of what the working speaks of. The probe asks that."""

    family: Family
    label: Label
    reason: str
    premise: tuple[Span, ...]
    hypothesis: tuple[Span, ...]
    probe: tuple[str, str]  # a pair that needs no arithmetic and is an entailment if the attempt is apt
    signs: Mapping[str, float]  # what else speaks for or against it


_VERBS = {Label.ENTAILMENT: "fits", Label.NEUTRAL: "leaves open", Label.CONTRADICTION: "rules out"}


def concluded(working: str, label: Label, claim: Span) -> str:
    return f'{working}, which {_VERBS[label]} "{claim.text}".'
