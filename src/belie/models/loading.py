"""From a hub name or a folder to a model that is ready to run."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from belie.core.errors import needs_extra
from belie.core.files import StrPath
from belie.models.architectures import is_covered
from belie.models.batches import token_limit
from belie.models.cache import build_folder, build_once
from belie.models.catalog import EMBEDDER
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.classifier import Classifier, Runner
from belie.models.devices import Device, chosen_device
from belie.models.embedder import Embedder
from belie.models.engine import Engine
from belie.models.protocol import PairModel
from belie.models.recipes import Recipe
from belie.models.tokenizing import Windows


def load_model(
    name: StrPath, *, quantize: bool = True, device: Device | str | None = None, adapter: Path | None = None
) -> PairModel:
    """Load a three-way NLI checkpoint by its hub name or folder. `quantize=False` keeps it in fp32."""
    recipe = Recipe(str(name), classify=True, quantize=quantize, adapter=adapter)
    return _classifier(recipe, build_folder(recipe), chosen_device(device))


def load_embedder(name: StrPath = EMBEDDER) -> Embedder:
    """Load a sentence embedder that averages its tokens' states."""
    recipe = Recipe(str(name), classify=False)
    return _embedder(recipe, build_folder(recipe), chosen_device())


@lru_cache(maxsize=8)
def _classifier(recipe: Recipe, built: Path, device: Device) -> PairModel:
    config = _config(recipe, built)
    columns = label_columns(recipe.name, config)
    return Classifier(recipe.name, *_runtime(recipe, config, built, device), columns, _width(config))


@lru_cache(maxsize=2)
def _embedder(recipe: Recipe, built: Path, device: Device) -> Embedder:
    config = _config(recipe, built)
    return Embedder(recipe.name, *_runtime(recipe, config, built, device), _width(config))


def _config(recipe: Recipe, built: Path) -> dict[str, Any]:
    return read_config(built if built.exists() else fetch(recipe.name))


def _width(config: dict[str, Any]) -> int:
    return int(config.get("hidden_size") or config.get("d_model") or config.get("dim", 0))


def _runtime(recipe: Recipe, config: dict[str, Any], built: Path, device: Device) -> tuple[Windows, Runner]:
    if device is Device.CUDA or not is_covered(config):
        return _through_transformers(recipe, config, device)
    if not built.exists():
        from belie.models.building import build

        build_once(built, lambda target: build(recipe, fetch(recipe.name), config, target))
    return Windows(built, token_limit(config)), Engine(next(built.glob("*.onnx")), config).run


def _through_transformers(recipe: Recipe, config: dict[str, Any], device: Device) -> tuple[Windows, Runner]:
    user = "A GPU" if device is Device.CUDA else f"{recipe.name}, a {config.get('model_type')} model,"
    with needs_extra("train", user):
        from belie.models.pytorch import TorchRunner

    folder = fetch(recipe.name)
    windows, runner = Windows(folder, token_limit(config)), TorchRunner(recipe, folder, device)
    if device is Device.CUDA and recipe.quantize:
        runner.halve(windows)
    return windows, runner
