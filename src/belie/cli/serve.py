"""belie serve"""

import os
from typing import Annotated

import typer

from belie.cli.options import DeviceOption, ModelOption
from belie.core.errors import needs_extra


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token in BELIE_TOKEN.")
    ] = "127.0.0.1",
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Serve judge, scan and check over HTTP, with a page for the browser.

    Example: belie serve --port 8000
    """
    with needs_extra("server", "belie serve"):
        from belie.server.running import serve

    serve(host, port, token=os.environ.get("BELIE_TOKEN") or None, model=model)
