"""Files, folders and ready documents, as one list."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.findings import Skipped
from belie.documents.document import Document
from belie.documents.formats import load_file
from belie.documents.limits import Unreadable

type Source = StrPath | Document | Input
type Sources = Source | Iterable[Source]


@dataclass(frozen=True, eq=False)
class Input:
    """One file, read on first need. Pickled, it takes its content along, to be read on another machine."""

    name: str
    language: str | None = None
    folder: str | None = None  # the one that it was found in, if it was not named itself
    content: Document | bytes | Unreadable | None = None  # or else on the disk, under its name

    @cached_property
    def read(self) -> Document | Skipped:
        """A file that was named must be readable. One that was only found in a folder may be skipped."""
        try:
            match self._loaded():
                case Document() as document:
                    return document
                case bytes() as data:
                    return Document.from_bytes(data, name=self.name, language=self.language)
                case cause:
                    raise InputError(f"{self.name}: {cause}")
        except InputError as error:
            if self.folder is None:
                raise
            return Skipped(self.name, None, str(error).removeprefix(f"{self.name}: "))

    @cached_property
    def fingerprint(self) -> object:
        match self._loaded():
            case Document() as document:
                return document.fingerprint
            case bytes() as data:
                return self.name, self.language, hashlib.sha256(data).hexdigest()
            case cause:
                return self.name, str(cause)

    def __reduce__(self) -> tuple[Any, ...]:
        return Input, (self.name, self.language, self.folder, self._loaded())

    def _loaded(self) -> Document | bytes | Unreadable:
        try:
            return load_file(Path(self.name)) if self.content is None else self.content
        except Unreadable as error:
            return error


def read_documents(sources: Sources, *, language: str | None = None) -> tuple[list[Document], list[Skipped]]:
    """The documents, and every file and page that was left unread."""
    inputs = find_inputs(sources, language=language)
    documents = [one.read for one in inputs if isinstance(one.read, Document)]
    skipped = [one.read for one in inputs if isinstance(one.read, Skipped)]
    if not documents:
        raise nothing_read(inputs, skipped)
    return documents, [*skipped, *(entry for document in documents for entry in document.skipped)]


def find_inputs(sources: Sources, *, language: str | None = None) -> list[Input]:
    """Each file once, by its real path, so that none is compared with itself."""
    given = [sources] if isinstance(sources, str | os.PathLike | Document | Input) else list(sources)
    inputs: dict[object, Input] = {}
    for source in given:
        if isinstance(source, Input):
            inputs[source] = source
        elif isinstance(source, Document):
            inputs[source] = Input(source.file, content=source)
        elif os.path.isdir(source):  # noqa: PTH112 - Path("") would be the current folder
            for path, fault in _files(source):
                key = path if fault else os.path.realpath(path)
                inputs.setdefault(key, Input(path, language, str(source), fault))
        else:
            real = os.path.realpath(source)
            inputs[real] = replace(inputs.get(real) or Input(str(source), language), folder=None)
    if not inputs:
        names = ", ".join(map(str, given)) or "No file was given"
        raise InputError(f"{names}: nothing could be read. Name a file, or a folder that holds one.")
    return list(inputs.values())


def nothing_read(inputs: Sequence[Input], skipped: Sequence[Skipped]) -> InputError:
    folders = ", ".join(dict.fromkeys(one.folder or one.name for one in inputs))
    return InputError(f"{folders}: nothing could be read. {skipped[0].file} {skipped[0].reason}")


def _files(folder: StrPath) -> Iterator[tuple[str, Unreadable | None]]:
    """Every file under a folder in name order, without hidden ones and Word's lock files."""
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            yield str(link), Unreadable("is a link to a folder. Name it to have it read.")
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            yield str(path), None if path.is_file() else Unreadable("is not a regular file.")
    for error in errors:
        yield error.filename, Unreadable(f"cannot be opened ({error.strerror}).")
