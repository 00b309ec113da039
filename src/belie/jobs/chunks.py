"""Mapping a function over chunks, with a journal."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import groupby, tee
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from belie.core.errors import needs_extra
from belie.core.files import cache_folder
from belie.core.progress import progress
from belie.jobs.journal import Journal

if TYPE_CHECKING:
    from distributed import Client

# Anything with the signature of `map` that keeps the order, such as `Executor.map`.
type Backend = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
# A Dask scheduler's address, "local" for a worker process on each core, a Dask client, or a backend.
type Cluster = str | Client | Backend
type Work[Item, Result] = Callable[[Sequence[Item]], list[Result]]

log = logging.getLogger(__name__)


class _Chunk(NamedTuple):
    items: Sequence[Any]
    key: str
    stored: list[Any] | None


@dataclass(frozen=True, slots=True)
class Job:
    backend: Backend = map
    journal: Journal | None = None
    identity: str = ""
    keys: set[str] = field(default_factory=set)

    def map[Item, Result](
        self, step: str, work: Work[Item, Result], items: Sequence[Item], *, size: int, shape: Any = Any
    ) -> list[Result]:
        """One result for each item."""
        results: list[Result] = []
        chunks = (items[start : start + size] for start in range(0, len(items), size))
        with progress(step, len(items)) as advance:
            for part in self.stream(step, work, chunks, shape=shape, total=len(items)):
                results += part
                advance(len(part))
        return results

    def stream[Item, Result](
        self,
        step: str,
        work: Work[Item, Result],
        chunks: Iterable[Sequence[Item]],
        *,
        shape: Any = Any,
        total: int | None = None,
    ) -> Iterator[list[Result]]:
        """The results of each chunk in turn, of which only a few are in memory at a time.

        A chunk is known by its step and its content, so an edited input never gets a stale result. An item
        is a JSON value or has a `fingerprint`. Results come back as JSON values, or as the type `shape`.
        """
        if (journal := self.journal) is None:
            yield from self.backend(work, chunks)
            return
        keyed = ((items, _digest([self.identity, step, items])) for items in chunks)
        looked_up = (_Chunk(items, key, journal.read(key, shape)) for items, key in keyed)
        resumed = 0
        for turn, (is_new, run) in enumerate(groupby(looked_up, lambda chunk: chunk.stored is None)):
            if is_new:
                yield from self._worked(step, work, run, journal, shape)
                continue
            for chunk in run:
                self.keys.add(chunk.key)
                resumed += len(chunk.items)
                yield chunk.stored or []
            if turn == 0:
                log.warning(
                    "%s: resuming after %s%s.", step, f"{resumed:,}", f" of {total:,}" if total else ""
                )

    def sent(self, model: object) -> Any:
        """What to call the model in work for the backend. A folder is copied to workers that lack it."""
        return getattr(self.backend, "sent", lambda same: same)(model)

    def _worked(
        self, step: str, work: Work[Any, Any], chunks: Iterable[_Chunk], journal: Journal, shape: Any
    ) -> Iterator[list[Any]]:
        ours, theirs = tee(chunks)
        for chunk, results in zip(ours, self.backend(work, (chunk.items for chunk in theirs)), strict=True):
            if len(results) != len(chunk.items):
                raise ValueError(f"{step}: {len(results)} results for {len(chunk.items)} items")
            self.keys.add(chunk.key)
            yield journal.write(chunk.key, results, shape)


@contextmanager
def job(name: str, settings: object, *, cluster: Cluster | None = None) -> Iterator[Job]:
    """Results outlive an error or a kill, and go when the block ends well: write output inside it.

    ``settings`` holds all that the results depend on besides the items.
    """
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(cache_folder() / "jobs" / "journal.sqlite")))
        identity = _digest([version("belie"), name, settings])
        running = Job(_backend(cluster, stack), journal, identity)
        yield running
        journal.forget(running.keys)


@contextmanager
def private_job(name: str, settings: object, *, cluster: Cluster | None) -> Iterator[Job]:
    """As `job` on a cluster. Without one there is no journal, so nothing of the text touches the disk."""
    with nullcontext(Job()) if cluster is None else job(name, settings, cluster=cluster) as running:
        yield running


def _backend(cluster: Cluster | None, stack: ExitStack) -> Backend:
    if cluster is None or callable(cluster):
        return cluster or map
    with needs_extra("cluster", "A cluster"):
        from belie.jobs.cluster import connected
    return stack.enter_context(connected(cluster))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=attrgetter("fingerprint")).encode()).hexdigest()
