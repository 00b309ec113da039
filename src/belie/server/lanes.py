"""Long work in a process of its own, where it can neither starve short requests nor crash the service."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from belie.core.errors import BelieError, InputError
from belie.core.progress import Step, reported_to
from belie.server import limits

Answer = dict[str, Any]
_BACKGROUND = 3  # niceness: half a share of a core. With much less, a busy machine never finishes a scan.


class Lane:
    """Runs one task at a time. Its process stays, with its models loaded."""

    def __init__(self, name: str, most_waiting: int) -> None:
        self._name, self._most_waiting = name, most_waiting
        self._turn = asyncio.Lock()
        self._worker: tuple[BaseProcess, Connection] | None = None
        self.waiting = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        if self.waiting >= self._most_waiting:
            raise limits.too_busy(f"{self.waiting} {self._name}")
        self.waiting += 1
        try:
            yield
        finally:
            self.waiting -= 1

    async def run(self, task: Callable[[], Answer]) -> AsyncGenerator[Step | Answer]:
        """The task's steps, then its answer. Closing this early stops the task."""
        async with self._turn:
            line, is_idle = self._line(), False
            try:
                await asyncio.to_thread(line.send, task)
                while isinstance(message := await asyncio.to_thread(line.recv), Step):
                    yield message
                is_idle = True
            except (EOFError, OSError) as error:
                raise InputError(
                    "The work on these files stopped short: one is damaged, or they need more memory "
                    "than there is. Try them one at a time."
                ) from error
            finally:
                if not is_idle:
                    self.stop()
        if isinstance(message, BelieError):
            raise message
        yield message

    def stop(self) -> None:
        if self._worker:
            self._worker[0].kill()
            self._worker[0].join()
            self._worker = None

    def _line(self) -> Connection:
        if self._worker is None or not self._worker[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        return self._worker[1]


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the service decides when this ends
    if hasattr(os, "nice"):
        os.nice(_BACKGROUND)
    with suppress(EOFError, BrokenPipeError), reported_to(line.send):
        while True:
            try:
                line.send(line.recv()())
            except BelieError as error:
                line.send(error)
