"""The one record that every corpus is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from belie.core.records import Record
from belie.core.verdicts import Label, Link

Directions = tuple[Label, Label]  # premise to hypothesis, then hypothesis to premise

FORMAT_VERSION = 1  # of the corpus files that belie writes
ASSIGNED = "assigned"  # the extra column that lists who was asked for an answer


def notation(directions: Directions) -> str:
    """As in "AeBBnA": A entails B, and B is neutral to A."""
    return f"A{directions[0][0]}BB{directions[1][0]}A"


@dataclass(frozen=True, slots=True)
class Vote(Record):
    """One annotator's answer."""

    label: Label | None = None
    rating: float | None = None
    annotator: str | None = None
    backward: Label | None = None  # from hypothesis to premise
    links: tuple[Link, ...] = ()
    seconds: float | None = None
    bad_translation: bool = False  # given in place of a label
    deciding: bool = False  # settles a tie, so it is no independent opinion

    def to_dict(self) -> dict[str, Any]:
        """Most corpora have only the first three fields, so the others are left out while empty."""
        plain = Record.to_dict(self)
        return {name: plain[name] for place, name in enumerate(plain) if place < 3 or plain[name]}


@dataclass(frozen=True, slots=True)
class Pair(Record):
    """Two texts, exactly as the file has them, and all that the file says about them."""

    id: str  # the file's own, or else the pair's position, counted from 1
    premise: str
    hypothesis: str
    label: Label | None = None
    ruled_out: Label | None = None  # a two-class label such as "not_entailment" says only this much
    directions: Directions | None = None  # the first may differ from `label`, which can merge the two
    rating: float | None = None  # plausibility from 1 to 5, or 0 for nonsense
    votes: tuple[Vote, ...] = ()
    split: str | None = None  # in lower case
    extra: Mapping[str, object] = field(default_factory=dict)  # every other column, under its own name
    line: int | None = field(default=None, compare=False, repr=False)  # or the row of a sheet

    @property
    def texts(self) -> tuple[str, str]:
        return self.premise, self.hypothesis

    @property
    def blank(self) -> bool:
        """One side has no text, so there is nothing to judge."""
        return not (self.premise.strip() and self.hypothesis.strip())
