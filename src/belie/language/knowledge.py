"""The languages on offer, and what is known about each: ``data/<language>/<topic>.toml``."""

import tomllib
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"


class Language(StrEnum):
    ENGLISH = "en"
    GERMAN = "de"
    CZECH = "cs"


@cache
def knowledge(language: Language, topic: str) -> dict[str, Any]:
    return tomllib.loads((DATA / language / f"{topic}.toml").read_text(encoding="utf-8"))
