"""The checkpoints that read candidate pairs, adapted to sentences from one document.

A stock checkpoint assumes that two sentences are about one thing. The adapters unlearn that.
"""

from dataclasses import dataclass
from pathlib import Path

from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_model
from belie.models.protocol import PairModel

WEIGHTS = Path(__file__).parent / "weights"


@dataclass(frozen=True, slots=True)
class Reader:
    checkpoint: str
    adapter: Path

    def load(self) -> PairModel:
        return load_model(self.checkpoint, adapter=self.adapter)


ENGLISH_READER = Reader(ENGLISH, WEIGHTS / "english.safetensors")
MULTILINGUAL_READER = Reader(MULTILINGUAL, WEIGHTS / "multilingual.safetensors")
