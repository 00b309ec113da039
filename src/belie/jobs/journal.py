"""Finished chunks on disk. A chunk is in the journal whole or not at all."""

import json
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from belie.core.errors import BelieError

_KEPT_SECONDS = 30 * 24 * 3600  # of a job that nobody came back to


class Journal:
    """Jobs that run at once share the file, so each removes its own rows and none the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # results can hold the user's text
            self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from error
        self._execute("PRAGMA auto_vacuum = FULL")
        self._execute("PRAGMA secure_delete = ON")
        self._execute("CREATE TABLE IF NOT EXISTS chunks (key TEXT PRIMARY KEY, written REAL, results TEXT)")
        self._execute("DELETE FROM chunks WHERE written < ?", time.time() - _KEPT_SECONDS)

    def read(self, key: str, shape: Any) -> list[Any] | None:
        rows = self._execute("SELECT results FROM chunks WHERE key = ?", key)
        return _restored(rows[0][0], shape) if rows else None

    def write(self, key: str, results: list[Any], shape: Any) -> list[Any]:
        """Gives the results as `read` would, so that a resumed job and an unbroken one see the same."""
        stored = json.dumps(results, default=_plain)
        self._execute("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?)", key, time.time(), stored)
        return _restored(stored, shape)

    def forget(self, keys: Iterable[str]) -> None:
        self._execute("DELETE FROM chunks WHERE key IN (SELECT value FROM json_each(?))", json.dumps([*keys]))

    def close(self) -> None:
        self._database.close()

    def _execute(self, statement: str, *values: str | float) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> BelieError:
        return BelieError(
            f"{self._path}: the journal of unfinished jobs cannot be kept ({error}). "
            "Delete it, free some space, or set BELIE_CACHE to another folder."
        )


def _plain(value: object) -> object:
    return msgspec.to_builtins(value, enc_hook=lambda scalar: scalar.item())  # the hook is for NumPy's


def _restored(stored: str, shape: Any) -> list[Any]:
    return msgspec.convert(json.loads(stored), list[shape])
