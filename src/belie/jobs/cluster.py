"""Chunks of work on Dask's workers. A task carries all that it needs, so no disk is shared."""

import hashlib
import logging
import os
import pickle
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, WorkerPlugin, as_completed, get_worker
from distributed.comm import CommClosedError, get_address_host_port

from belie.core.cores import allowed_cores
from belie.core.errors import BelieError, InputError
from belie.core.progress import reported_to
from belie.jobs.folders import model_files, receive, received_folder

LOCAL = "local"
_TASKS_A_THREAD = 2  # one at work, and one that has arrived already
_CONNECT_SECONDS = 10

log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


@contextmanager
def connected(cluster: str | Client) -> Iterator[Workers]:
    with ExitStack() as stack:
        if not isinstance(cluster, Client):
            stack.enter_context(_quiet())
        client = cluster if isinstance(cluster, Client) else _client(cluster, stack)
        workers = Workers(client, share_our_disk=cluster == LOCAL)
        stack.callback(workers.tidy)
        try:
            yield workers
        except KilledWorker as error:
            raise BelieError(
                "One part of the work ended every worker that took it. Give the workers more memory, "
                "and run the command again to resume."
            ) from error
        except (CancelledError, CommClosedError) as error:
            raise BelieError(
                f"{cluster}: the scheduler has gone. Start it, and run the command again to resume."
            ) from error


def _client(address: str, stack: ExitStack) -> Client:
    if address == LOCAL:
        # A worker runs whatever it is sent, so other users of this machine are kept out by a one-off key.
        own = LocalCluster(
            n_workers=allowed_cores(),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            security=True,
            memory_limit=0,
            silence_logs=logging.CRITICAL,
            env={"BELIE_THREADS": "1"},
        )
        return stack.enter_context(Client(stack.enter_context(own), set_as_default=False))
    try:
        # A client that is given a malformed address hangs when it is collected.
        get_address_host_port(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(
            f"{address}: no Dask scheduler answers there ({cause}). Give the address that "
            '"dask scheduler" prints, such as tcp://127.0.0.1:8786, or else "local".'
        ) from error
    stack.callback(client.close)
    return client


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each mishap, also for those that it mends."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


class Workers:
    """Called like `map`. Dask gives the tasks of a worker that dies to another."""

    def __init__(self, client: Client, *, share_our_disk: bool = False) -> None:
        self._client, self._share_our_disk = client, share_our_disk
        self._folders: list[str] = []

    def __call__(self, work: Callable[[Any], Any], chunks: Iterable[Any]) -> Iterator[Any]:
        packed, ours = _packed(work), version("belie")
        unread: deque[Any] = deque()
        running, room = as_completed(loop=self._client.loop), self._room()
        for chunk in chunks:
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # that a document is large
                task = self._client.submit(_run, ours, packed, _packed(chunk), pure=False)
            unread.append(task)
            running.add(task)
            if running.count() >= room:
                room = self._room()  # workers come and go
            if running.count() >= room:
                running.next_batch()
            while unread and unread[0].done():
                yield _unpacked(unread.popleft().result())
        while unread:
            yield _unpacked(unread.popleft().result())

    def sent(self, model: object) -> object:
        if self._share_our_disk or not (files := model_files(model)):
            return model
        contents = {file.name: file.read_bytes() for file in files}
        digests = [(name, hashlib.sha256(content).hexdigest()) for name, content in contents.items()]
        name = f"{files[0].parent.name}-{hashlib.sha256(repr(digests).encode()).hexdigest()[:16]}"
        self._folders.append(plugin := f"belie-{self._client.id}-{name}")
        self._client.register_plugin(_Delivery(name, contents), name=plugin)
        return _Received(name)

    def tidy(self) -> None:
        """Leave none of the text in the workers' tasks, and no model with the scheduler."""
        if self._client.status == "running":
            with suppress(OSError, ValueError, CancelledError):
                self._client.run(_forget, on_error="ignore")
                for plugin in self._folders:
                    self._client.unregister_worker_plugin(plugin)

    def _room(self) -> int:
        if not (threads := self._client.scheduler_info(n_workers=0)["total_threads"]):
            log.warning('The scheduler has no worker. Waiting for one: start it with "dask worker".')
            self._client.wait_for_workers(1)
        return int(max(1, threads) * _TASKS_A_THREAD)


class _Delivery(WorkerPlugin):  # type: ignore[misc]
    """Dask runs this on every worker, also on those that join later."""

    def __init__(self, folder: str, contents: dict[str, bytes]) -> None:
        self._folder, self._contents = folder, contents

    def setup(self, worker: object) -> None:
        receive(self._folder, self._contents)
        self._contents = {}


@dataclass(frozen=True, slots=True)
class _Received:
    """Turns into a path on the worker that unpacks it."""

    folder: str

    def __reduce__(self) -> tuple[Callable[[str], str], tuple[str]]:
        return received_folder, (self.folder,)


def _packed(value: object) -> bytes:
    """As bytes, which the scheduler passes on unopened."""
    try:
        return pickle.dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(
            f"The work cannot be sent to a cluster ({error}). Give the model as a hub name or a folder."
        ) from error


def _unpacked(answer: bytes | BelieError) -> Any:
    if isinstance(answer, BelieError):
        raise answer
    return pickle.loads(answer)


def _run(client_version: str, work: bytes, chunk: bytes) -> bytes | BelieError:
    """On a worker. Its threads serve one task together, so each model is loaded once."""
    if (own := version("belie")) != client_version:
        return BelieError(
            f"A worker has belie {own}, and this is {client_version}. Install the same on both."
        )
    os.environ.setdefault("BELIE_THREADS", str(get_worker().state.nthreads))
    with _one_at_a_time, reported_to(lambda _: None):
        try:
            return pickle.dumps(_loaded(work)(pickle.loads(chunk)))
        except BelieError as error:  # Dask would log it with the text
            return error


@lru_cache(maxsize=1)
def _loaded(work: bytes) -> Any:
    """Kept from task to task, with whatever it has indexed."""
    return pickle.loads(work)


def _forget() -> None:
    _loaded.cache_clear()
