"""Which reader takes a file, and whether the file is what its name says."""

from collections.abc import Callable
from pathlib import Path

from belie.core.text import decode
from belie.documents.blocks import Contents
from belie.documents.limits import FILE_SIZE, MEGABYTE, TEXT_SIZE, Unreadable
from belie.documents.markdown import read_markdown

SIGNATURES = {b"%PDF-": "a PDF", b"PK\x03\x04": "a DOCX or another ZIP archive", b"{\\rtf": "an RTF file"}
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper of a DOCX with a password
PDF_HEADER_REACH = 1024


def _pdf(data: bytes) -> Contents:
    from belie.documents.pdf.reading import read_pdf

    if b"%PDF-" not in data[:PDF_HEADER_REACH]:
        raise _mislabelled(data, "a PDF")
    return read_pdf(data)


def _docx(data: bytes) -> Contents:
    from belie.documents.docx import read_docx

    if data.startswith(OLD_OFFICE):
        raise Unreadable("is encrypted, or in the old Word format. Save it as DOCX without a password.")
    if not data.startswith(b"PK"):
        raise _mislabelled(data, "a DOCX")
    return read_docx(data)


def _html(data: bytes) -> Contents:
    from belie.documents.html import read_html

    return read_html(_text(data))


def _markdown(data: bytes) -> Contents:
    return read_markdown(_text(data))


READERS: dict[str, Callable[[bytes], Contents]] = {
    ".pdf": _pdf,
    ".docx": _docx,
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    **dict.fromkeys((".md", ".markdown", ".txt", ".text"), _markdown),
}


def load_file(path: Path) -> bytes:
    try:
        FILE_SIZE.check(path.stat().st_size / MEGABYTE)
        if path.is_dir():
            raise Unreadable("is a folder. Name a file in it.")
        _reader(path.name)  # before a large file of another type is loaded
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(
            f"cannot be opened ({error.strerror}). Check the path and its permissions."
        ) from error


def read_bytes(data: bytes, name: str) -> Contents:
    if not data:
        raise Unreadable("is empty. Save or download it again.")
    return _reader(name)(data)


def _reader(name: str) -> Callable[[bytes], Contents]:
    if reader := READERS.get(Path(name).suffix.lower() or ".txt"):
        return reader
    raise Unreadable("is not of a type that can be read. Save it as PDF, DOCX, HTML, Markdown or text.")


def _text(data: bytes) -> str:
    TEXT_SIZE.check(len(data) / MEGABYTE)
    if data.startswith((*SIGNATURES, OLD_OFFICE)) or "\0" in (text := decode(data)):
        raise _mislabelled(data, "text")
    return text


def _mislabelled(data: bytes, expected: str) -> Unreadable:
    found = next((name for signature, name in SIGNATURES.items() if data.startswith(signature)), None)
    what = f"is {found}, not {expected}" if found else f"is not {expected}"
    return Unreadable(f"{what} as its name says. Give it the right ending, or save it again.")
