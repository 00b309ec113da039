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
from belie.models.recipes import Recipe
from belie.models.tokenizing import Windows


def load_model(name: StrPath, *, quantize: bool = True, adapter: Path | None = None) -> PairModel:
    """Load a three-way NLI checkpoint by its hub name or folder. `quantize=False` keeps it in fp32."""
    recipe = Recipe(str(name), classify=True, quantize=quantize, adapter=adapter)
    return _classifier(recipe, build_folder(recipe))


def load_embedder(name: StrPath = EMBEDDER) -> Embedder:
    """Load a sentence embedder that averages its tokens' states."""
    recipe = Recipe(str(name), classify=False)
    return _embedder(recipe, build_folder(recipe))


@lru_cache(maxsize=8)
def _classifier(recipe: Recipe, built: Path) -> PairModel:
    folder = built if built.exists() else fetch(recipe.name)
    config = read_config(folder)
    columns = label_columns(recipe.name, config)
    if is_covered(config):
        windows, runner = _tuned(recipe, folder, config, built)
    else:
        from belie.models.fallback import transformers_runner

        runner = transformers_runner(recipe.name, folder, config)
        windows = Windows(folder, token_limit(config))
    return Classifier(
        recipe.name,
        windows,
        runner,
        columns,
        config.get("hidden_size") or config.get("d_model") or config.get("dim", 0),
    )


@lru_cache(maxsize=2)
def _embedder(recipe: Recipe, built: Path) -> Embedder:
    folder = built if built.exists() else fetch(recipe.name)
    config = read_config(folder)
    if not is_covered(config):
        raise ModelError(
            f"{recipe.name}: is a {config.get('model_type')} model. Use a BERT, RoBERTa or XLM-R embedder."
        )
    return Embedder(recipe.name, *_tuned(recipe, folder, config, built), config["hidden_size"])


def _tuned(recipe: Recipe, source: Path, config: dict[str, Any], built: Path) -> tuple[Windows, Runner]:
    if not built.exists():
        from belie.models.building import build

        build_once(built, lambda target: build(recipe, source, config, target))
    return Windows(built, token_limit(config)), Engine(next(built.glob("*.onnx")), config).run
