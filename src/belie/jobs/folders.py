"""A model that is a folder on this machine: what tells it from an earlier one, and its copy on a worker."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from belie.core.files import cache_folder


def model_files(model: object) -> list[Path]:
    """None for a hub name."""
    if not (isinstance(model, str | os.PathLike) and Path(model).is_dir()):
        return []
    return sorted(path for path in Path(model).resolve().iterdir() if path.is_file())


def model_identity(model: object) -> object:
    """A folder that was trained again is another model."""
    if files := model_files(model):
        return [(str(file), file.stat().st_mtime_ns) for file in files]
    return str(getattr(getattr(model, "model", model), "name", model))


def received_folder(name: str) -> str:
    return str(cache_folder() / "received" / name)


def receive(name: str, contents: dict[str, bytes]) -> None:
    """The folder appears whole or not at all."""
    folder = Path(received_folder(name))
    if folder.exists():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        for file, content in contents.items():
            Path(scratch, file).write_bytes(content)
        with suppress(OSError):  # another worker on this machine was quicker
            Path(scratch).rename(folder)
