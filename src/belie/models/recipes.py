"""What is built from a checkpoint."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Recipe:
    name: str  # a hub name or a folder
    classify: bool  # or else embed
    quantize: bool = True
    adapter: Path | None = None
