"""What an audit finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from belie.core.records import Record
from belie.core.verdicts import Label, Reading
from belie.corpus.pairs import Pair, notation
from belie.language.knowledge import Language

FORMAT_VERSION = 1  # of an audit's JSON, and of a repair's log
LIKELY = 0.5  # from this score on, a label is likelier wrong than right


class Kind(StrEnum):
    LABEL = "label"
    ASYMMETRIC = "asymmetric"
    DUPLICATE = "duplicate"
    LEAK = "leak"


class Cause(StrEnum):
    UNGRAMMATICAL = "ungrammatical"
    NONSENSICAL = "nonsensical"
    PLAIN_ERROR = "plain error"
    NO_COMMON_REFERENT = "no common referent"


class Backward(StrEnum):
    """Where a pair's second direction comes from."""

    CORPUS = "corpus"
    REVERSED_PAIR = "reversed pair"
    JUDGE = "judge"


@dataclass(frozen=True, slots=True)
class Problem(Record):
    id: str
    kind: Kind
    score: float
    reason: str
    line: int | None
    premise: str
    hypothesis: str
    label: str | None
    suggestion: Label | None = None
    directions: str | None = None
    causes: tuple[Cause, ...] = ()

    @classmethod
    def of(
        cls,
        pair: Pair,
        kind: Kind,
        score: float,
        reason: str,
        *,
        suggestion: Label | None = None,
        directions: tuple[Label, Label] | None = None,
        causes: tuple[Cause, ...] = (),
    ) -> Problem:
        both = directions or pair.directions
        shown = notation(both) if both else None
        texts = pair.premise, pair.hypothesis
        return cls(
            pair.id, kind, score, reason, pair.line, *texts, label_name(pair), suggestion, shown, causes
        )


@dataclass(frozen=True, slots=True)
class OneWordPair(Record):
    id: str
    rule: str
    premise_word: str
    hypothesis_word: str
    expected: Label  # by the rule
    label: str | None  # in the corpus


@dataclass(frozen=True, slots=True)
class Giveaway(Record):
    """A word whose presence in the hypothesis predicts the label."""

    word: str
    label: str
    pairs: int
    share: float  # of those pairs that have the label
    usual_share: float  # of all pairs


@dataclass(frozen=True, slots=True)
class HypothesisOnly(Record):
    accuracy: float
    majority_accuracy: float
    words: tuple[Giveaway, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Audit(Record):
    format_version: int = FORMAT_VERSION
    corpus: str
    language: Language
    reading: Reading | None  # the judge's; None if it was not asked
    judge_agreement: float | None  # the share of labels that it would give too
    pairs: int
    blank: int  # pairs with an empty text, which no check sees
    labels: Mapping[str, int]
    directions: Mapping[str, int]
    backward_from: Mapping[Backward, int]
    causes: Mapping[Cause, int]
    repeats: int  # pairs that an earlier one states already, whatever the label
    shared_premises: int  # pairs whose premise is a premise in another split too
    hypothesis_only: HypothesisOnly | None
    one_word_apart: tuple[OneWordPair, ...]
    problems: tuple[Problem, ...]  # by kind, and within a kind from the highest score

    def problems_of(self, kind: Kind | str) -> list[Problem]:
        return [problem for problem in self.problems if problem.kind == kind]


def label_name(pair: Pair) -> str | None:
    return str(pair.label) if pair.label else f"not_{pair.ruled_out}" if pair.ruled_out else None
