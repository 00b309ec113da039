"""Finished chunks on disk. A chunk is in the journal whole or not at all."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from belie.core.errors import BelieError


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # results can hold the user's text
            self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from error
        self._execute("CREATE TABLE IF NOT EXISTS chunks (key TEXT PRIMARY KEY, results TEXT)")

    def keys(self) -> set[str]:
        return {key for (key,) in self._execute("SELECT key FROM chunks")}

    def read(self, key: str) -> list[Any]:
        ((results,),) = self._execute("SELECT results FROM chunks WHERE key = ?", key)
        return list(json.loads(results))

    def write(self, key: str, results: list[Any]) -> None:
        self._execute("INSERT OR REPLACE INTO chunks VALUES (?, ?)", key, json.dumps(results))

    def close(self, *, finished: bool) -> None:
        is_needed = not finished and self.keys()
        self._database.close()
        if not is_needed:
            self._path.unlink(missing_ok=True)

    def _execute(self, statement: str, *values: str) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> BelieError:
        return BelieError(
            f"{self._path}: the job's journal cannot be kept ({error}). "
            "Delete it, free some space, or set BELIE_CACHE to another folder."
        )
