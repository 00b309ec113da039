"""Mapping a function over chunks, with a journal."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

from belie.core.files import cache_folder
from belie.core.progress import progress
from belie.jobs.journal import Journal

Item = TypeVar("Item")
Result = TypeVar("Result")
# Anything with the signature of `map` that keeps the order, such as `Executor.map`.
Backend = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    journal: Journal
    backend: Backend

    def map(
        self, step: str, function: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], *, size: int
    ) -> list[Result]:
        """One result for each item. Items and results are JSON values, so tuples come back as lists.

        A chunk is known by its step and its content: an edited input never gets a stale result.
        """
        chunks = [items[start : start + size] for start in range(0, len(items), size)]
        keys = [_digest([step, chunk]) for chunk in chunks]
        done = self.journal.keys()
        pending = {key: chunk for key, chunk in zip(keys, chunks, strict=True) if key not in done}
        if resumed := sum(len(chunk) for key, chunk in zip(keys, chunks, strict=True) if key in done):
            log.warning("%s: resuming after %s of %s.", step, f"{resumed:,}", f"{len(items):,}")
        with progress(step, len(items)) as advance:
            advance(resumed)
            for key, results in zip(pending, self.backend(function, pending.values()), strict=True):
                self.journal.write(key, results)
                advance(len(results))
        return [result for key in keys for result in self.journal.read(key)]


@contextmanager
def job(name: str, settings: object, *, backend: Backend = map) -> Iterator[Job]:
    """The journal outlives an error or a kill, and goes when the block ends well: write output inside it.

    ``settings`` holds, as JSON values, all that the results depend on besides the items.
    """
    path = cache_folder() / "jobs" / f"{name}-{_digest([version('belie'), settings])[:16]}.sqlite"
    journal = Journal(path)
    finished = False
    try:
        yield Job(journal, backend)
        finished = True
    finally:
        journal.close(finished=finished)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
