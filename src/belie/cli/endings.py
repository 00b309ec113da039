"""How a command ends when something goes wrong. Status 1 always means that a contradiction was found."""

import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from typer.core import TyperGroup

from belie.core.errors import BelieError

ERROR = 2
CLOSED_PIPE = 141  # what a shell reports for SIGPIPE


def run(command: Callable[[], object]) -> None:
    # Exiting by an exception lets half-written output be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        command()
    except BelieError as error:
        _fail(str(error))
    except MemoryError:
        _fail("there is not enough memory. Give it fewer or smaller files at a time.")
    except Exception:  # a fault of belie's own: the traceback helps to report it
        sys.excepthook(*sys.exc_info())
        sys.exit(ERROR)


class GuardedOutput(TyperGroup):
    """Meets a failed write before typer does, which would exit with 1."""

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except OSError as error:
            # Python flushes once more as it exits, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if isinstance(error, BrokenPipeError):
                sys.exit(CLOSED_PIPE)
            place = error.filename or "the output"
            _fail(f"{place}: {error.strerror or error}. Check the free space and the permissions.")


def _fail(message: str) -> NoReturn:
    print(f"belie: {message}", file=sys.stderr)
    sys.exit(ERROR)
