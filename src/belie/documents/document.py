"""A document: its blocks, and the statements in them."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from weakref import WeakKeyDictionary

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.findings import Skipped
from belie.documents.blocks import Block, Contents
from belie.documents.formats import load_file, read_bytes
from belie.documents.limits import Unreadable
from belie.documents.markdown import read_markdown
from belie.documents.outline import arrange
from belie.documents.statements import Statement, split_statements
from belie.language.detection import detect_language
from belie.language.knowledge import Language


@dataclass(frozen=True, slots=True, eq=False, repr=False, weakref_slot=True)
class Document:
    file: str
    language: Language
    pages: int | None
    blocks: tuple[Block, ...]
    statements: tuple[Statement, ...]
    skipped: tuple[Skipped, ...] = ()
    text: str | None = None  # the untouched Markdown or plain text that ``Statement.source`` points into

    @classmethod
    def from_file(cls, path: StrPath, *, language: str | None = None) -> Document:
        """Read a PDF, DOCX, HTML, Markdown or text file. One that yields no text is an error."""
        return cls._of(lambda: read_bytes(load_file(Path(path)), str(path)), str(path), language)._with_text()

    @classmethod
    def from_bytes(cls, data: bytes, *, name: str, language: str | None = None) -> Document:
        """Read a file's content. The ending of `name` gives its type."""
        return cls._of(lambda: read_bytes(data, name), name, language)._with_text()

    @classmethod
    def from_text(cls, text: str, *, name: str = "text", language: str | None = None) -> Document:
        """Read plain text or Markdown."""
        return cls._of(lambda: read_markdown(text), name, language)

    @classmethod
    def _of(cls, read: Callable[[], Contents], file: str, language: str | None) -> Document:
        try:
            contents = read()
        except Unreadable as error:
            raise InputError(f"{file}: {error}") from error
        spoken = _language(contents.blocks, language)
        blocks = arrange(contents.blocks)
        skipped = tuple(Skipped(file, page, reason) for page, reason in contents.unread)
        statements = split_statements(blocks, file, spoken)
        return cls(file, spoken, contents.pages, blocks, statements, skipped, contents.text)

    def _with_text(self) -> Document:
        if not self.statements and not self.blocks:
            raise InputError(f"{self.file}: holds no text. Check that it is the right file.")
        return self

    @property
    def fingerprint(self) -> str:
        """The same in every process, for the same content."""
        return hashlib.sha256(ascii((self.file, self.language, self.blocks, self.text)).encode()).hexdigest()

    def __repr__(self) -> str:
        return f"Document({self.file!r}, {self.language.value}, {len(self.statements)} statements)"


def once_a_document[Result](derive: Callable[[Document], Result]) -> Callable[[Document], Result]:
    """Keeps each result for as long as its document lives, so a result must not hold the document."""
    results: WeakKeyDictionary[Document, Result] = WeakKeyDictionary()

    @wraps(derive)
    def cached(document: Document) -> Result:
        if document not in results:
            results[document] = derive(document)
        return results[document]

    return cached


def _language(blocks: Iterable[Block], given: str | None) -> Language:
    if given is None:
        labels = (
            " ".join(row.label for row in block.table.rows) if block.table else block.text for block in blocks
        )
        return detect_language(" ".join(labels))
    try:
        return Language(given)
    except ValueError:
        raise InputError(f"{given!r} is not a language on offer. Use {', '.join(Language)}.") from None
