"""From a hub name or a folder to a model that is ready to run."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from belie.core.errors import ModelError, needs_extra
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
from belie.models.trained.card import CARD, Architecture, Card, read_card


def load_model(
    name: StrPath, *, quantize: bool = True, device: Device | str | None = None, adapter: Path | None = None
) -> PairModel:
    """Load a three-way NLI checkpoint or trained folder. `quantize=False` keeps a checkpoint in fp32."""
    if (card := read_card(name)) is None:
        return _checkpoint(name, quantize, device, adapter)
    if card.model.rates or card.singled_out:
        answer = "a rating" if card.model.rates else f"{card.singled_out} or not"
        raise ModelError(
            f"{name}: says only {answer}, and this needs all three labels. "
            "Score it with belie eval, or train a three-way model."
        )
    return load_trained(Path(name), card, quantize=quantize, device=device)


def load_trained(
    folder: Path, card: Card, *, quantize: bool = True, device: Device | str | None = None
) -> PairModel:
    """Any trained folder. A two-class model's other two columns mean something only when summed."""
    match card.model:
        case Architecture.TRANSFORMER:
            return _checkpoint(folder, quantize, device)
        case Architecture.HEAD:
            from belie.models.trained.linear import Refitted

            return Refitted(folder, load_model(card.settings["checkpoint"], quantize=quantize, device=device))
    return _small_model(folder, folder.resolve(), (folder / CARD).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _small_model(folder: Path, *_identity: object) -> PairModel:
    card = read_card(folder)
    assert card is not None
    if card.model is Architecture.TFIDF or card.model.rates:
        from belie.models.trained.linear import BagModel

        return BagModel(folder, card)
    with needs_extra("train", str(folder)):
        from belie.models.trained.neural import NetworkModel
    return NetworkModel(folder, card)


def _checkpoint(
    name: StrPath, quantize: bool, device: Device | str | None, adapter: Path | None = None
) -> PairModel:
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
    user = "A GPU" if device is Device.CUDA else f"{recipe.name}, of the type {config.get('model_type')},"
    with needs_extra("train", user):
        from belie.models.pytorch import TorchRunner

    folder = fetch(recipe.name)
    windows, runner = Windows(folder, token_limit(config)), TorchRunner(recipe, folder, device)
    if device is Device.CUDA and recipe.quantize:
        runner.halve(windows)
    return windows, runner
