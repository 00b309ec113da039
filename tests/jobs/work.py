"""Work that a cluster's workers can import."""

import os
import signal
from pathlib import Path


def stamp(chunk):
    return [(item, os.getpid()) for item in chunk]


def die_once(mark, chunk):
    if 7 in chunk and not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return stamp(chunk)


def read(folder, chunk):
    return [(folder, Path(folder, "config.json").read_text()) for _ in chunk]
