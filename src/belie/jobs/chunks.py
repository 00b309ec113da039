"""Mapping a function over chunks, with a journal."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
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
    identity: str
    backend: Backend
    keys: set[str] = field(default_factory=set)

    def map(
        self,
        step: str,
        function: Callable[[Sequence[Item]], list[Result]],
        items: Sequence[Item],
        *,
        size: int,
    ) -> list[Result]:
        """One result for each item. Items and results are JSON values, so tuples come back as lists.

        A chunk is known by its step and its content: an edited input never gets a stale result.
        """
        chunks = [items[start : start + size] for start in range(0, len(items), size)]
        keys = [_digest([self.identity, step, chunk]) for chunk in chunks]
        self.keys.update(keys)
        done = {key: results for key in keys if (results := self.journal.read(key)) is not None}
        pending = {key: chunk for key, chunk in zip(keys, chunks, strict=True) if key not in done}
        if resumed := sum(len(done.get(key, ())) for key in keys):
            log.warning("%s: resuming after %s of %s.", step, f"{resumed:,}", f"{len(items):,}")
        with progress(step, len(items)) as advance:
            advance(resumed)
            for key, results in zip(pending, self.backend(function, pending.values()), strict=True):
                if len(results) != len(pending[key]):
                    raise ValueError(f"{step}: {len(results)} results for {len(pending[key])} items")
                done[key] = self.journal.write(key, results)
                advance(len(results))
        return [result for key in keys for result in done[key]]


@contextmanager
def job(name: str, settings: object, *, backend: Backend = map) -> Iterator[Job]:
    """Results outlive an error or a kill, and go when the block ends well: write output inside it.

    ``settings`` holds, as JSON values, all that the results depend on besides the items.
    """
    with closing(Journal(cache_folder() / "jobs" / "journal.sqlite")) as journal:
        running = Job(journal, _digest([version("belie"), name, settings]), backend)
        yield running
        journal.forget(running.keys)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
