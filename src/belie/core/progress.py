"""Progress bars on standard error. They show only on a terminal, and vanish when done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


@dataclass(frozen=True, slots=True)
class Step:
    step: str
    done: float
    total: float | None


_display: ContextVar[Progress | None] = ContextVar("display", default=None)
_listener: ContextVar[Callable[[Step], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reported_to(listener: Callable[[Step], None]) -> Iterator[None]:
    """Within the block, progress goes to the listener in place of the terminal."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def progress(
    description: str, total: float | None = None, note: Callable[[], str] = str
) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances the bar. Bars opened inside this one appear beneath it.

    On a terminal, `note` is asked at each advance for words that follow the description.
    """
    if listener := _listener.get():
        done = 0.0

        def report(steps: float) -> None:
            nonlocal done
            done += steps
            listener(Step(description, done, total))

        report(0)
        yield report
    elif sys.stderr.isatty():
        with _shared_display() as display:
            task = display.add_task(description, total=total)
            try:
                yield lambda steps: display.update(task, advance=steps, description=description + note())
            finally:
                display.remove_task(task)
    else:
        yield lambda _: None


@contextmanager
def _shared_display() -> Iterator[Progress]:
    if (running := _display.get()) is not None:
        yield running
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:]
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        token = _display.set(display)
        try:
            yield display
        finally:
            _display.reset(token)
