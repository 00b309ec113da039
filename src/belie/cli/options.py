"""Options and output that several commands share."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from belie.core.verdicts import Reading
from belie.language.knowledge import Language
from belie.models.devices import Device

JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
HtmlOption = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a self-contained HTML page.")
]
LanguageOption = Annotated[
    Language | None, typer.Option("--language", case_sensitive=False, help="Detected when not given.")
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="A three-way checkpoint: a hub name or a folder."),
]
DeviceOption = Annotated[
    Device | None,
    typer.Option(
        "--device",
        case_sensitive=False,
        callback=lambda device: device and os.environ.update(BELIE_DEVICE=Device(device).value),
        help="cuda runs the models on a GPU, and needs the train extra.",
    ),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        help="A Dask scheduler, whose workers then get the text; or local, for a process on each core.",
    ),
]
ReadingOption = Annotated[
    Reading,
    typer.Option(
        "--reading",
        case_sensitive=False,
        help="strict: the sentences may be about different things. scene: they describe one photograph.",
    ),
]


def print_json(value: object, *, indent: int | None = 2) -> None:
    """Pass `indent=None` for JSON Lines."""
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    print(json.dumps(value, ensure_ascii=not is_utf8, indent=indent, allow_nan=False))
