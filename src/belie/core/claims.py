"""What a check returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum

from belie.core.findings import Passage, Skipped
from belie.core.records import Record


class Standing(StrEnum):
    """A claim's verdict. Declared in the order of the judge's labels."""

    SUPPORTED = "supported"
    UNVERIFIED = "unverified"
    CONTRADICTED = "contradicted"


class Stance(StrEnum):
    SUPPORTS = "supports"
    RELATED = "related"  # on the claim's topic, and settles nothing
    CONTRADICTS = "contradicts"


@dataclass(frozen=True, slots=True)
class Evidence(Passage):
    stance: Stance = Stance.RELATED

    @classmethod
    def of(cls, passage: Passage, stance: Stance) -> "Evidence":
        return cls(**{part.name: getattr(passage, part.name) for part in fields(Passage)}, stance=stance)


@dataclass(frozen=True, slots=True)
class Claim(Record):
    text: str  # ``Check.text`` from start to end, unchanged
    start: int
    end: int
    verdict: Standing
    confidence: float
    reason: str
    evidence: tuple[Evidence, ...] = ()  # the best first


@dataclass(frozen=True, slots=True)
class Check(Record):
    claims: tuple[Claim, ...]  # in the order of the text; no two overlap
    skipped: tuple[Skipped, ...]
    file: str
    text: str  # a plain or Markdown text as given; for other formats, the text that was read from the file
    sources: tuple[str, ...]
    totals: Mapping[Standing, int] = field(init=False)

    def __post_init__(self) -> None:
        verdicts = [claim.verdict for claim in self.claims]
        object.__setattr__(self, "totals", {standing: verdicts.count(standing) for standing in Standing})

    @property
    def contradicted(self) -> bool:
        return self.totals[Standing.CONTRADICTED] > 0
