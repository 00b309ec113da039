"""What the judge says about one pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from belie.core.records import Record, Span


class Label(StrEnum):
    """Declared in the column order of every probability array."""

    ENTAILMENT = "entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"


LABELS = tuple(Label)
ENTAILMENT, NEUTRAL, CONTRADICTION = range(len(LABELS))


class Reading(StrEnum):
    STRICT = "strict"  # the sentences may be about different things
    SCENE = "scene"  # the sentences describe one photograph


class Relation(StrEnum):
    GENERALIZATION = "generalization"
    SIMILAR = "similar"
    EXCLUSION = "exclusion"
    SPECIFICATION = "specification"
    INDEPENDENCE = "independence"


PLAUSIBILITY_NAMES = ("nonsense", "impossible", "technically possible", "plausible", "likely", "very likely")


@dataclass(frozen=True, slots=True)
class Link(Record):
    """Ties a premise span to a hypothesis span, or marks a span on one side only."""

    relation: Relation | None
    premise: Span | None
    hypothesis: Span | None


@dataclass(frozen=True, slots=True)
class Verdict(Record):
    label: Label
    probabilities: Mapping[Label, float]
    reason: str
    plausibility: float
    plausibility_name: str
    links: tuple[Link, ...] = ()
