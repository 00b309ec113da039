"""Where built models are kept. A build appears whole or not at all."""

import hashlib
import platform
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from belie.core.errors import ModelError
from belie.core.files import cache_folder
from belie.models.recipes import Recipe

_BUILD_FORMAT = 2  # raise it when the graph or its inputs change


def build_folder(recipe: Recipe) -> Path:
    source = Path(recipe.name)
    identity: object = recipe.name
    if source.is_dir():
        files = sorted(
            path for path in source.resolve().iterdir() if path.suffix in (".json", ".safetensors")
        )
        identity = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    purpose = f"classify {recipe.quantize}" if recipe.classify else "embed"
    if recipe.adapter:
        purpose += hashlib.sha256(recipe.adapter.read_bytes()).hexdigest()
    digest = hashlib.sha256(repr((_BUILD_FORMAT, purpose, identity, _processor())).encode()).hexdigest()
    return cache_folder() / "models" / f"{source.resolve().name[:80]}-{digest[:16]}"


def _processor() -> str:
    """int8 is checked per processor, and a home folder may be shared between machines."""
    with suppress(OSError, StopIteration), Path("/proc/cpuinfo").open() as lines:
        features = next(line for line in lines if line.startswith(("flags", "Features"))).split()
        return " ".join(sorted(name for name in features if name.startswith(("avx", "amx", "asimd", "i8mm"))))
    return platform.machine()


def build_once(folder: Path, build: Callable[[Path], None]) -> None:
    from filelock import FileLock

    scratch = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if folder.exists():
                return
            shutil.rmtree(scratch, ignore_errors=True)  # left by a build that was killed
            scratch.mkdir()
            try:
                build(scratch)
                scratch.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"{folder.parent}: the model cannot be built there ({error.strerror or error}). "
            "Free some space, or set BELIE_CACHE to another folder."
        ) from error
