"""Starting the service."""

import socket
import sys

import uvicorn

from belie.core.errors import InputError
from belie.server.access import is_loopback
from belie.server.app import create_app

_SHORTEST_TOKEN = 16


def serve(host: str, port: int, *, token: str | None = None, model: str | None = None) -> None:
    if not is_loopback(host) and len(token or "") < _SHORTEST_TOKEN:
        raise InputError(
            f"{host}: other machines could reach the service there. Set BELIE_TOKEN to a secret of "
            f"{_SHORTEST_TOKEN} characters or more, or leave out --host."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # so that Nagle is off
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        raise InputError(
            f"{host}, port {port}: cannot be used ({error.strerror}). Choose another with --host or --port."
        ) from error
    shown = f"[{host}]" if family == socket.AF_INET6 else host
    print(f"belie is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl-C stops it)", file=sys.stderr)
    app = create_app(token=token, model=model)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)).run([listener])
