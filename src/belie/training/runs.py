"""The output folder of a run: claimed, resumed after a kill, and complete only once it has its card."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from belie.core.errors import InputError, ModelError
from belie.core.files import atomic_path
from belie.evaluation.scores import LabelScores, RatingScores
from belie.models.trained.card import CARD, UNFINISHED, Card

type Point = Mapping[str, float]  # of a learning curve


class Diverged(ModelError):
    """The loss is no longer a number, so there is nothing worth resuming."""


class Fitted(NamedTuple):
    scores: LabelScores | RatingScores
    history: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Run:
    folder: Path
    report: Callable[[str], None]  # takes a line of news for whoever waits

    @property
    def scratch(self) -> Path:
        """Whatever is kept here as `*.safetensors` counts as progress."""
        return self.folder / UNFINISHED

    @property
    def output(self) -> Path:
        """Where the model's files wait until all are written."""
        return self.scratch / "model"

    def finish(self, card: Card) -> None:
        for file in list(self.output.glob("[!.]*")):
            file.replace(self.folder / file.name)
        with atomic_path(self.folder / CARD) as path:
            path.write_text(json.dumps(card.to_dict(), indent=2, allow_nan=False) + "\n", encoding="utf-8")


def check_folder(folder: Path) -> None:
    is_resumable = (folder / UNFINISHED).is_dir() and not (folder / CARD).exists()
    if folder.exists() and (not folder.is_dir() or (any(folder.iterdir()) and not is_resumable)):
        raise InputError(
            f"{folder}: is not empty, and nothing is overwritten. Name a new folder, or remove it."
        )


@contextmanager
def claimed(folder: Path, identity: object, report: Callable[[str], None]) -> Iterator[Run]:
    """`identity` holds all that the result depends on. Only a run with the same one is resumed."""
    check_folder(folder)
    run, is_new = Run(folder, report), not folder.exists()
    try:
        run.output.mkdir(parents=True, exist_ok=True)
        with FileLock(run.scratch / "lock", timeout=0):
            _identify(run, json.dumps(identity))
            try:
                yield run
            except BaseException as error:
                if isinstance(error, Diverged) or not _has_progress(run):
                    _discard(run, is_new)
                raise
    except Timeout as error:
        raise InputError(f"{folder}: another belie train is writing to it. Name another folder.") from error
    except OSError as error:
        raise InputError(
            f"{error.filename or folder}: {error.strerror or error}. Check the free space and the "
            "permissions, and run the command again."
        ) from error
    shutil.rmtree(run.scratch)


def _has_progress(run: Run) -> bool:
    return any(run.scratch.glob("[!.]*.safetensors"))


def _identify(run: Run, identity: str) -> None:
    path = run.scratch / "identity.json"
    if not _has_progress(run):
        path.write_text(identity)
    elif not path.exists() or path.read_text() != identity:
        raise InputError(
            f"{run.folder}: holds an unfinished run with other data or settings. "
            "Repeat that command to resume it, or name a new folder."
        )


def _discard(run: Run, is_new: bool) -> None:
    """Leave the folder as it was found, so that the command can be corrected and run again."""
    shutil.rmtree(run.scratch, ignore_errors=True)
    if is_new:
        with suppress(OSError):
            run.folder.rmdir()
