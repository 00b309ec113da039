"""The text collection that templates come from."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.corpus.reading import read_corpus
from belie.documents.formats import READERS
from belie.documents.reading import read_documents
from belie.workbench.generating.arguments import ENGLISH

log = logging.getLogger(__name__)


def read_collection(paths: Iterable[StrPath]) -> list[str]:
    """The distinct sentences of documents, folders of documents, and corpora."""
    return list(dict.fromkeys(sentence for path in map(Path, paths) for sentence in _sentences(path)))


def _sentences(path: Path) -> Iterator[str]:
    suffix = path.suffix.lower()
    if suffix == ".txt" or not (path.is_dir() or suffix in READERS):
        try:
            yield from [text for pair in read_corpus(path) for text in pair.texts]
            return
        except InputError:
            if suffix != ".txt":  # corpora are published under that ending too
                raise
    documents, skipped = read_documents(path)
    for item in skipped:
        log.warning("%s: skipped (%s)", item.file, item.reason)
    for document in documents:
        if document.language is ENGLISH:
            yield from (statement.text for statement in document.statements if not statement.row)
        else:
            log.warning("%s: skipped, since it is not in English.", document.file)
