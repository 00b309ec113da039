"""The ignore file: the ids of findings that a reviewer has dealt with, each with a note."""

import re
from pathlib import Path

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.text import decode
from belie.review.findings import ID_LENGTH

_ENTRY = re.compile(rf'"?([0-9a-f]{{{ID_LENGTH}}})\b"?[\s,;:#|]*(.*)', re.IGNORECASE)
_LATER_CELL = re.compile(rf'(.*?)[,;\t|] *"?([0-9a-f]{{{ID_LENGTH}}})"? *(?:[,;\t|](.*))?', re.IGNORECASE)
_EMPTY = re.compile(r'[\s,;|"]*(#.*)?')


def read_ignore_file(path: StrPath) -> dict[str, str]:
    """The note for each id. Lines above the first id are its title or header."""
    try:
        lines = decode(Path(path).read_bytes()).splitlines()
    except OSError as error:
        raise InputError(
            f"{path}: cannot be opened ({error.strerror}). Check the name given to --ignore."
        ) from error
    notes: dict[str, str] = {}
    strays: list[int] = []
    for number, line in enumerate(lines, 1):
        if entry := _ENTRY.fullmatch(line.strip()) or _ENTRY.fullmatch(_id_first(line)):
            if not notes:
                strays.clear()
            notes[entry[1].lower()] = entry[2].strip('" ,;|\t')
        elif not _EMPTY.fullmatch(line):
            strays.append(number)
    if strays:
        raise InputError(
            f"{path}, line {strays[0]}: does not start with a finding's id of {ID_LENGTH} characters. "
            "Write one id a line, followed by your note, and start comments with #."
        )
    return notes


def _id_first(line: str) -> str:
    """A spreadsheet may have the id in any column."""
    row = None if _EMPTY.fullmatch(line) else _LATER_CELL.fullmatch(line)
    return f"{row[2]} {row[1]} {row[3] or ''}" if row else ""
