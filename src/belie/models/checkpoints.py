"""Finding a checkpoint's files, on disk or on the hub, and reading its settings."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from belie.core.errors import ModelError
from belie.core.verdicts import LABELS

# Data only: pickled weights and a repository's own code are never fetched.
_FILES = ["*.json", "model*.safetensors", "*.model", "vocab.txt", "merges.txt"]
_NEEDED = ("config.json", "model.safetensors", "tokenizer.json")
_OTHER_FORMATS = ["onnx/*", "openvino/*"]


def fetch(name: str) -> Path:
    """The folder of a checkpoint, downloaded if it is a hub name that is not yet on disk."""
    folder = Path(name) if Path(name).is_dir() else download(name, _FILES, _NEEDED)
    if not any(folder.glob("model*.safetensors")):
        raise ModelError(
            f"{name}: has no model.safetensors, and belie never loads pickled weights. "
            "Save the model with transformers' save_pretrained and name that folder."
        )
    return folder


def download(name: str, files: list[str], needed: Sequence[str]) -> Path:
    """Fetch the files that match the patterns, unless the `needed` ones are on disk already."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import snapshot_download

    def snapshot(*, offline: bool) -> Path:
        return Path(
            snapshot_download(
                name, allow_patterns=files, ignore_patterns=_OTHER_FORMATS, local_files_only=offline
            )
        )

    try:
        try:
            folder = snapshot(offline=True)
            if all((folder / file).exists() for file in needed):
                return folder
        except FileNotFoundError:
            print(f"Downloading {name}. This happens once.", file=sys.stderr)
        return snapshot(offline=False)
    except Exception as error:  # the hub client passes on those of its HTTP library too
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"{name}: is no folder, and could not be downloaded from huggingface.co ({cause}) "
            "Check the name and the connection, or name a folder that holds the model."
        ) from error


def read_config(folder: Path) -> dict[str, Any]:
    path = folder / "config.json"
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(
            f"{path}: cannot be read ({error}). Name a folder that holds a whole checkpoint."
        ) from error


def label_columns(name: str, config: dict[str, Any]) -> list[int]:
    """The checkpoint's output column for each of entailment, neutral and contradiction."""
    names = {int(column): str(label) for column, label in config.get("id2label", {}).items()}
    # Stems, because checkpoints also say "ENTAILS" and "contradictory".
    columns = [
        [column for column in names if names[column].lower().startswith(label[:6])] for label in LABELS
    ]
    if len(names) != len(LABELS) or any(len(found) != 1 for found in columns):
        raise ModelError(
            f"{name}: its labels ({', '.join(names.values()) or 'none'}) do not say which output is "
            "entailment, neutral and contradiction. In a folder with the model, put the mapping in "
            'config.json, such as "id2label": {"0": "entailment", "1": "neutral", "2": "contradiction"}.'
        )
    return [found[0] for found in columns]
