"""Arrays, with the JSON values that belong to them, in one safetensors file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from belie.core.errors import InputError, ModelError
from belie.core.files import atomic_path
from belie.models.trained.card import FORMAT_VERSION

WEIGHTS = "weights.safetensors"

type Arrays = Mapping[str, np.ndarray]


def write_arrays(path: Path, arrays: Arrays, notes: object = None) -> None:
    # One entry, since safetensors writes several in an order that changes from run to run.
    metadata = {"belie": json.dumps({"format_version": FORMAT_VERSION, "notes": notes})}
    with atomic_path(path) as scratch:
        mode = scratch.stat().st_mode
        try:
            save_file(
                {name: np.require(array, requirements="C") for name, array in arrays.items()},
                scratch,
                metadata,
            )
        except SafetensorError as error:
            raise InputError(
                f"{path}: cannot be written ({error}). Free some space and run the command again."
            ) from error
        scratch.chmod(mode)  # safetensors leaves a file that only its owner can read


def read_arrays(path: Path) -> tuple[Arrays, Any]:
    try:
        with safe_open(path, "numpy") as file:
            names = file.keys()
            return {name: file.get_tensor(name) for name in names}, json.loads(file.metadata()["belie"])[
                "notes"
            ]
    except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path}: cannot be read ({error}). Restore the file, or train again.") from error
