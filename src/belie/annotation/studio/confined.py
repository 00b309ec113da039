"""Label Studio, kept to this machine. Its own Python runs this file, and belie never imports it."""

import os
import sys
import threading
from importlib import import_module

_LOOPBACK = ("127.0.0.1", "localhost")


def _refuse_other_hosts(event: str, arguments: tuple[object, ...]) -> None:
    """No setting stops every call: the home page's tips, for one, are always fetched from GitHub."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _LOOPBACK:
        raise PermissionError(f"belie keeps Label Studio from calling {host}")


def _leave_with_parent() -> None:
    """The pipe closes however belie ends, so that no server is left behind."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _main() -> None:
    sys.addaudithook(_refuse_other_hosts)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    os.umask(0o077)
    server = import_module("label_studio.server")
    sys.path.insert(0, server.LS_PATH)
    settings = import_module("core.settings.base")  # the settings in use start as a copy of these
    # Without these, two annotators who submit at once can meet "database is locked".
    settings.DATABASES_ALL["sqlite"]["OPTIONS"] = {
        "timeout": 60,
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL",
    }
    # The pages may load nothing from elsewhere but a corpus's pictures.
    vars(settings).update(
        CSP_REPORT_ONLY=False,
        CSP_INCLUDE_NONCE_IN=[],
        CSP_DEFAULT_SRC=("'self'", "data:", "blob:"),
        CSP_CONNECT_SRC=("'self'", "data:", "blob:"),
        CSP_SCRIPT_SRC=("'self'", "'unsafe-inline'", "'unsafe-eval'", "blob:"),
        CSP_IMG_SRC=("'self'", "data:", "blob:", "http:", "https:"),
    )
    server.main()


if __name__ == "__main__":
    _main()
