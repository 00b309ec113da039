"""Reading text and writing output safely."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from belie.core.errors import InputError

StrPath = str | os.PathLike[str]


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("BELIE_CACHE") or user_cache_path("belie"))


def refuse_to_overwrite(target: StrPath, inputs: Iterable[StrPath]) -> None:
    path = Path(target)
    if path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{target}: this is one of the inputs. Choose another name for the output.")


def check_output(target: StrPath, inputs: Iterable[StrPath]) -> None:
    """Fail before a long job, not after it."""
    refuse_to_overwrite(target, inputs)
    if Path(target).is_dir() or not os.access(Path(target).parent, os.W_OK):
        raise InputError(f"{target}: cannot be written. Name a file in a folder that exists and is writable.")


@contextmanager
def atomic_path(target: StrPath, *, inputs: Iterable[StrPath] = ()) -> Iterator[Path]:
    """Yield a scratch path that takes the place of ``target`` only if the block ends well."""
    refuse_to_overwrite(target, inputs)
    path = Path(target)
    scratch = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise InputError(
            f"{target}: cannot be written ({error.strerror}). Check the folder and its free space."
        ) from error
    finally:
        if scratch.exists():
            scratch.unlink()
