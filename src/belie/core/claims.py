"""What a check returns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
    def of(cls, passage: Passage, stance: Stance) -> Evidence:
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


@dataclass(frozen=True, slots=True)
class Answer(Record):
    id: str
    chatbot: str  # empty if the file names none
    check: Check


@dataclass(frozen=True, slots=True)
class Tally(Record):
    """One chatbot's answers, summed up."""

    chatbot: str
    answers: int
    fully_supported: int  # answers that make claims, all of them supported
    with_contradiction: int
    claims: Mapping[Standing, int]

    @classmethod
    def of(cls, chatbot: str, checks: Sequence[Check]) -> Tally:
        return cls(
            chatbot,
            len(checks),
            sum(0 < len(check.claims) == check.totals[Standing.SUPPORTED] for check in checks),
            sum(check.contradicted for check in checks),
            {standing: sum(check.totals[standing] for check in checks) for standing in Standing},
        )

    def share(self, standing: Standing) -> float:
        return self.claims[standing] / (sum(self.claims.values()) or 1)


@dataclass(frozen=True, slots=True)
class Batch(Record):
    file: str
    answers: tuple[Answer, ...]  # in the order of the file
    totals: tuple[Tally, ...] = field(init=False)  # the chatbot with the most of its claims supported first

    def __post_init__(self) -> None:
        checks = defaultdict(list)
        for answer in self.answers:
            checks[answer.chatbot].append(answer.check)
        tallies = (Tally.of(chatbot, own) for chatbot, own in checks.items())
        object.__setattr__(self, "totals", tuple(sorted(tallies, key=lambda t: -t.share(Standing.SUPPORTED))))

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(dict.fromkeys(entry for answer in self.answers for entry in answer.check.skipped))

    @property
    def contradicted(self) -> bool:
        return any(tally.with_contradiction for tally in self.totals)
