"""From a hub name or a folder to a model that is ready to run."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from belie.core.errors import ModelError
from belie.core.files import StrPath
from belie.models.architectures import is_covered
from belie.models.batches import token_limit
from belie.models.cache import build_folder, build_once
from belie.models.catalog import EMBEDDER
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.classifier import Classifier, Runner
from belie.models.embedder import Embedder
from belie.models.engine import Engine
from belie.models.protocol import PairModel
from belie.models.tokenizing import Windows


def load_model(name: StrPath, *, quantize: bool = True) -> PairModel:
    """Load a three-way NLI checkpoint by its hub name or folder. `quantize=False` keeps it in fp32."""
    return _classifier(str(name), build_folder(str(name), f"classify {quantize}"), quantize)


def load_embedder(name: StrPath = EMBEDDER) -> Embedder:
    """Load a sentence embedder that averages its tokens' states."""
    return _embedder(str(name), build_folder(str(name), "embed"))


@lru_cache(maxsize=8)
def _classifier(name: str, built: Path, quantize: bool) -> PairModel:
    folder = built if built.exists() else fetch(name)
    config = read_config(folder)
    columns = label_columns(name, config)
    if is_covered(config):
        windows, runner = _tuned(name, folder, config, built, classify=True, quantize=quantize)
    else:
        from belie.models.fallback import transformers_runner

        runner = transformers_runner(name, folder, config)
        windows = Windows(folder, token_limit(config))
    return Classifier(
        name,
        windows,
        runner,
        columns,
        config.get("hidden_size") or config.get("d_model") or config.get("dim", 0),
    )


@lru_cache(maxsize=2)
def _embedder(name: str, built: Path) -> Embedder:
    folder = built if built.exists() else fetch(name)
    config = read_config(folder)
    if not is_covered(config):
        raise ModelError(
            f"{name}: is a {config.get('model_type')} model. Use a BERT, RoBERTa or XLM-R embedder."
        )
    return Embedder(
        name, *_tuned(name, folder, config, built, classify=False, quantize=True), config["hidden_size"]
    )


def _tuned(
    name: str, source: Path, config: dict[str, Any], built: Path, *, classify: bool, quantize: bool
) -> tuple[Windows, Runner]:
    if not built.exists():
        from belie.models.building import build

        build_once(
            built, lambda target: build(name, source, config, target, classify=classify, quantize=quantize)
        )
    return Windows(built, token_limit(config)), Engine(next(built.glob("*.onnx")), config).run
