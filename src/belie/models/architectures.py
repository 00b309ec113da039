"""The encoder families that the tuned runtime covers, and where each keeps its weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from belie.core.errors import ModelError
from belie.models.protocol import Floats


@dataclass(frozen=True, slots=True)
class Family:
    projections: tuple[str, str, str]  # query, key and value
    pooler: str
    pooler_activation: str
    classifier: str
    positions_follow_padding: bool = False  # RoBERTa numbers positions from after its padding id


_BERT = Family(("query", "key", "value"), "pooler.dense", "tanh", "classifier")
_ROBERTA = Family(_BERT.projections, "classifier.dense", "tanh", "classifier.out_proj", True)
_DEBERTA = Family(("query_proj", "key_proj", "value_proj"), "pooler.dense", "gelu", "classifier")
FAMILIES = {"bert": _BERT, "roberta": _ROBERTA, "xlm-roberta": _ROBERTA, "deberta-v2": _DEBERTA}

# Settings that change the computation, and the one value of each that the graph implements.
_IMPLEMENTED = {
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "conv_groups": 1,
    "is_decoder": False,
}


def is_covered(config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") in FAMILIES
        and all(config.get(setting, value) == value for setting, value in _IMPLEMENTED.items())
        and config.get("embedding_size", config.get("hidden_size")) == config.get("hidden_size")
    )


class Weights:
    """A checkpoint's tensors, read on demand and named without the family's prefix.

    An adapter holds two thin factors, `NAME.down` and `NAME.up`, whose product is added to a layer's weight.
    """

    def __init__(self, folder: Path, adapter: Path | None = None) -> None:
        import ml_dtypes  # noqa: F401  (teaches NumPy to read bfloat16)

        self._folder = folder
        self._factors = load_file(adapter) if adapter else {}
        self._homes: dict[str, tuple[Path, str]] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            try:
                with safe_open(path, "np") as file:
                    keys = file.keys()
            except SafetensorError as error:
                raise ModelError(f"{path}: is damaged ({error}). Download or save it again.") from error
            for key in keys:
                prefix, _, rest = key.partition(".")
                name = rest if prefix in ("bert", "roberta", "deberta") else key
                self._homes[name.replace(".gamma", ".weight").replace(".beta", ".bias")] = (path, key)

    def __contains__(self, name: str) -> bool:
        return name in self._homes

    def stored(self, name: str) -> np.ndarray:
        if name not in self._homes:
            raise ModelError(
                f"{self._folder}: lacks the weights {name}. Name a model that was trained for this job."
            )
        path, key = self._homes[name]
        with safe_open(path, "np") as file:
            tensor: np.ndarray = file.get_tensor(key)
        return tensor if tensor.dtype == np.float16 else tensor.astype(np.float32, copy=False)

    def __getitem__(self, name: str) -> Floats:
        return self.stored(name).astype(np.float32, copy=False)

    def affine(self, name: str) -> tuple[Floats, Floats]:
        """The weight, as (inputs, outputs), and bias of a dense layer or a layer norm."""
        weight = self[f"{name}.weight"].T
        if f"{name}.down" in self._factors:
            weight = weight + np.matmul(
                self._factors[f"{name}.down"], self._factors[f"{name}.up"], dtype=np.float32
            )
        return weight, self[f"{name}.bias"]
