"""Files, folders and ready documents, as one list."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.findings import Skipped
from belie.documents.document import Document

Source = StrPath | Document
Sources = Source | Iterable[Source]


def read_documents(sources: Sources, *, language: str | None = None) -> tuple[list[Document], list[Skipped]]:
    """The documents, and every file and page that was left unread.

    A file that was named must be readable. One that was only found in a folder is skipped if it is not.
    """
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    documents: dict[object, Document] = {}  # by real path, so that no file is compared with itself
    skipped: list[Skipped] = []
    for source in given:
        if isinstance(source, Document):
            documents[source] = source
            continue
        in_folder = os.path.isdir(source)  # noqa: PTH112 - Path("") would be the current folder
        for path in _files(source, skipped) if in_folder else [source]:
            try:
                if (real := os.path.realpath(path)) not in documents:
                    documents[real] = Document.from_file(path, language=language)
            except InputError as error:
                if not in_folder:
                    raise
                skipped.append(Skipped(str(path), None, str(error).removeprefix(f"{path}: ")))
    if not documents:
        names = ", ".join(map(str, given)) or "No file was given"
        cause = (
            f"{skipped[0].file} {skipped[0].reason}"
            if skipped
            else "Name a file, or a folder that holds one."
        )
        raise InputError(f"{names}: nothing could be read. {cause}")
    skipped += [entry for document in documents.values() for entry in document.skipped]
    return list(documents.values()), skipped


def _files(folder: StrPath, skipped: list[Skipped]) -> Iterator[StrPath]:
    """Every file under a folder in name order, without hidden ones and Word's lock files."""

    def note(error: OSError) -> None:
        skipped.append(Skipped(error.filename, None, f"cannot be opened ({error.strerror})."))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        links = (Path(parent, name) for name in folders if Path(parent, name).is_symlink())
        skipped.extend(
            Skipped(str(link), None, "is a link to a folder. Name it to have it read.") for link in links
        )
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            if path.is_file():
                yield path
            else:
                skipped.append(Skipped(str(path), None, "is not a regular file."))
