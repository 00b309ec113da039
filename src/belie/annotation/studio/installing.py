"""Label Studio gets an environment of its own, as it pins libraries that belie uses too."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from uv import find_uv_bin

from belie.annotation.studio.client import StudioError
from belie.core.files import cache_folder

_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def installed_python() -> Path:
    """The Python of that environment, which is installed first if need be."""
    digest = hashlib.sha256(_REQUIREMENTS.read_bytes() + sys.version.encode()).hexdigest()[:12]
    folder = cache_folder().absolute() / f"label-studio-{digest}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "installed"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (finished.exists() and python.exists()):
            print(f"Installing Label Studio (750 MB) into {folder}. This happens once.", file=sys.stderr)
            _uv("venv", "--quiet", "--clear", "--python", sys.executable, folder)
            quiet = [] if sys.stderr.isatty() else ["--quiet"]  # uv draws its own progress bars
            _uv("pip", "sync", *quiet, "--python", python, _REQUIREMENTS)
            finished.touch()
    return python


def _uv(*arguments: str | Path) -> None:
    # Started in the root folder, uv takes the user's settings but those of no project.
    if subprocess.run([find_uv_bin(), *arguments], cwd=_REQUIREMENTS.anchor, check=False).returncode:
        raise StudioError(
            "Label Studio could not be installed; the cause is printed above. Check the network and the "
            "free space, and run the command again. For a package mirror, set UV_DEFAULT_INDEX."
        )
