"""What a campaign asks for. Its projects and tasks carry this, so the server is the only state."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from belie.core.errors import InputError
from belie.core.records import Record
from belie.core.verdicts import Label, Relation

BAD_TRANSLATION = "bad translation"
PACKAGE_SIZE = 1500
SIDES = ("premise", "hypothesis")
FITTING_LABEL = {
    Relation.GENERALIZATION: Label.ENTAILMENT,
    Relation.SIMILAR: Label.ENTAILMENT,
    Relation.EXCLUSION: Label.CONTRADICTION,
    Relation.SPECIFICATION: Label.NEUTRAL,
    Relation.INDEPENDENCE: Label.NEUTRAL,
}

_FORMAT_VERSION = 1


class Task(StrEnum):
    LABEL = "label"
    PLAUSIBILITY = "plausibility"
    COMPLETE = "complete"


class Purpose(StrEnum):
    WORK = "work"
    PRACTICE = "practice"
    TIES = "ties"


@dataclass(frozen=True, slots=True)
class Design(Record):
    campaign: str
    task: Task = Task.LABEL
    both_directions: bool = False
    suggested: bool = False
    purpose: Purpose = Purpose.WORK
    annotator: str | None = None  # whose package it is
    format_version: int = _FORMAT_VERSION

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Design:
        if stored["format_version"] != _FORMAT_VERSION:
            raise InputError(f"The campaign {stored.get('campaign')!r} was pushed by a newer belie. Upgrade.")
        return cls(
            campaign=str(stored["campaign"]),
            task=Task(stored["task"]),
            both_directions=bool(stored["both_directions"]),
            suggested=bool(stored["suggested"]),
            purpose=Purpose(stored["purpose"]),
            annotator=str(stored["annotator"]) if stored["annotator"] else None,
        )

    @property
    def options(self) -> str:
        """As they are given to `belie annotate push`."""
        return (
            f"--task {self.task}"
            + " --both-directions" * self.both_directions
            + " --suggest" * self.suggested
        )
