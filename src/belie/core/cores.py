"""How much of the processor belie may use."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from belie.core.errors import InputError


@cache
def allowed_cores() -> int:
    """BELIE_THREADS, or else the processor affinity and a container's quota, whichever is less."""
    if setting := os.environ.get("BELIE_THREADS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise InputError(f"BELIE_THREADS is {setting!r}. Set it to a whole number from 1, or unset it.")
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no control group, or a quota of "max"
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores
