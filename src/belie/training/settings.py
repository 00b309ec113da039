"""What can be set for a model, and what it gets when nothing is said."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from belie.core.errors import InputError
from belie.core.records import Record
from belie.core.verdicts import Reading
from belie.inference.panels import default_checkpoint
from belie.language.knowledge import Language
from belie.models.catalog import EMBEDDER
from belie.models.trained.card import Architecture, read_card

_NETWORK = {
    "vectors": EMBEDDER,
    "number_aware": False,
    "epochs": 30,
    "patience": 4,
    "batch_size": 32,
    "learning_rate": 1e-3,
    "hidden": 128,
    "dropout": 0.3,
}
_BY_LANGUAGE = ""  # stands for the checkpoint that the judge would pick
_DEFAULTS: Mapping[Architecture, Mapping[str, Any]] = {
    Architecture.TFIDF: {},
    Architecture.MEAN: _NETWORK,
    Architecture.RNN: _NETWORK | {"hidden": 256},
    Architecture.ATTENTION: _NETWORK,
    Architecture.ESIM: _NETWORK,
    Architecture.ORDINAL: {"vectors": EMBEDDER},
    Architecture.SVM: {"vectors": EMBEDDER},
    Architecture.HEAD: {"checkpoint": _BY_LANGUAGE},
    Architecture.TRANSFORMER: {
        "checkpoint": _BY_LANGUAGE,
        "epochs": 3,
        "patience": 1,
        "batch_size": 32,
        "learning_rate": 3e-5,
    },
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings(Record):
    """Those that the model does not have keep these empty values."""

    model: Architecture
    language: Language
    binary: bool
    seed: int
    vectors: str = ""
    number_aware: bool = False
    checkpoint: str = ""
    epochs: int = 0
    patience: int = 0
    batch_size: int = 0
    learning_rate: float = 0
    hidden: int = 0
    dropout: float = 0

    def to_dict(self) -> dict[str, Any]:
        plain = Record.to_dict(self)
        return {name: plain[name] for name in ("language", "binary", "seed", *_DEFAULTS[self.model])}


def architecture(name: Architecture | str) -> Architecture:
    try:
        return Architecture(str(name).lower())
    except ValueError:
        raise InputError(f"--model {name}: is unknown. Choose from {', '.join(Architecture)}.") from None


def settle(model: Architecture, language: Language, binary: bool, seed: int, **options: Any) -> Settings:
    """Check the options that are not None, and fill in the rest."""
    given = {name: value for name, value in options.items() if value is not None}
    if binary and model.rates:
        raise InputError(f"--binary: {model} learns ratings, not labels. Leave it out.")
    if not 0 <= seed < 2**32:
        raise InputError(f"--seed {seed}: give a whole number from 0 to {2**32 - 1}.")
    for name, value in given.items():
        _check(model, name, value)
    chosen = {**_DEFAULTS[model], **given}
    if chosen.get("checkpoint") == _BY_LANGUAGE:
        chosen["checkpoint"] = default_checkpoint(Reading.STRICT, language, language)
    for name in chosen.keys() & {"vectors", "checkpoint"}:
        path = Path(chosen[name])  # the trained folder may be used from anywhere
        chosen[name] = str(path.resolve() if path.exists() else chosen[name])
    return Settings(model=model, language=language, binary=binary, seed=seed, **chosen)


def _check(model: Architecture, name: str, value: Any) -> None:
    option = f"--{name.replace('_', '-')}"
    if name not in _DEFAULTS[model]:
        users = ", ".join(other for other in Architecture if name in _DEFAULTS[other])
        raise InputError(f"{option}: {model} has no such setting. It is for {users}.")
    if name == "checkpoint" and (card := read_card(value)) and card.model is not Architecture.TRANSFORMER:
        raise InputError(f"{option} {value}: was trained as {card.model}. Name a transformer's folder.")
    if name == "dropout" and not 0 <= value < 1:
        raise InputError(f"{option} {value}: give a share from 0 to below 1.")
    if name in ("epochs", "patience", "batch_size", "learning_rate", "hidden") and not 0 < value < math.inf:
        raise InputError(f"{option} {value}: give a number above 0.")
