"""What a trained folder says about itself."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from belie.core.errors import ModelError
from belie.core.files import StrPath
from belie.core.records import Record
from belie.core.verdicts import LABELS, Label

CARD = "training.json"
UNFINISHED = "unfinished"  # the subfolder in which a run keeps what it needs to resume
FORMAT_VERSION = 1


class Architecture(StrEnum):
    TFIDF = "tfidf"
    MEAN = "mean"
    RNN = "rnn"
    ATTENTION = "attention"
    ESIM = "esim"
    ORDINAL = "ordinal"
    SVM = "svm"
    HEAD = "head"
    TRANSFORMER = "transformer"

    @property
    def rates(self) -> bool:
        """Whether it gives a plausibility rating in place of a label."""
        return self in (Architecture.ORDINAL, Architecture.SVM)


@dataclass(frozen=True, slots=True, kw_only=True)
class Card(Record):
    format_version: int = FORMAT_VERSION
    model: Architecture
    labels: tuple[str, ...]  # the classes that it tells apart; none for a model of ratings
    data: Mapping[str, Any]  # the corpus's name, checksum and counts
    settings: Mapping[str, Any]
    scores: Mapping[str, Any]  # on the validation pairs
    history: tuple[Mapping[str, float], ...]  # the points of the learning curve

    @property
    def singled_out(self) -> Label | None:
        """The label that a two-class model tells from the rest."""
        return Label(self.labels[0]) if 0 < len(self.labels) < len(LABELS) else None


def read_card(folder: StrPath) -> Card | None:
    """None for a name that is no trained folder."""
    path = Path(folder) / CARD
    if not path.is_file():
        if (Path(folder) / UNFINISHED).is_dir():
            raise ModelError(
                f"{folder}: its training has not finished. Run the same belie train to resume it."
            )
        return None
    try:
        fields = dict(json.loads(path.read_bytes()))
        if (version := fields.get("format_version")) != FORMAT_VERSION:
            raise ValueError(f"its format_version is {version}, and this belie reads {FORMAT_VERSION}")
        for name, kind in (("model", Architecture), ("labels", tuple), ("history", tuple)):
            fields[name] = kind(fields[name])
        return Card(**fields)
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise ModelError(f"{path}: cannot be read ({error}). Upgrade belie, or train again.") from error
