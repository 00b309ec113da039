"""Where models run."""

import os
from enum import StrEnum

from belie.core.errors import InputError


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


def chosen_device(device: Device | str | None = None) -> Device:
    """The given one, or else BELIE_DEVICE, or else the processor."""
    name = device or os.environ.get("BELIE_DEVICE") or Device.CPU
    try:
        return Device(name.lower())
    except ValueError:
        raise InputError(f"{name!r} is no device. Choose {' or '.join(Device)}.") from None
