"""A file of any supported format as a stream of rows. Its first bytes tell the format."""

import gzip
import io
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TextIO, cast

from belie.core.errors import InputError
from belie.corpus.columns import Columns
from belie.corpus.delimited import delimited_rows
from belie.corpus.headers import SEARCHED_LINES, Row, RowError, find_header, no_header

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_GZIP, _PARQUET, _WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLOCK, _SAMPLED_BLOCKS = 4096, 48
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_FORMATS = "Save it as CSV, TSV, JSON Lines, Parquet or Excel."

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Table:
    rows: Iterator[Row]
    unit: str = "line"  # what the rows' numbers count
    label_names: dict[str, Sequence[str]] = field(
        default_factory=dict
    )  # by column, where the file states them


@contextmanager
def open_table(path: Path, columns: Columns, sheet: str | None) -> Iterator[Table]:
    with path.open("rb") as raw:
        if not raw.seekable():
            raise InputError(f"{path}: a pipe cannot be read as a corpus. Save it to a file first.")
        magic = raw.read(4)
        raw.seek(0)
        if magic in _WORKBOOKS:
            yield Table(_sheet_rows(path, columns, sheet), "row")
        elif sheet is not None:
            raise InputError(f"{path}: only a workbook has sheets. Leave out --sheet.")
        elif magic == _PARQUET:
            with _parquet(raw, path) as table:
                yield table
        else:
            with _as_text(
                cast(IO[bytes], gzip.open(raw)) if magic.startswith(_GZIP) else raw, path
            ) as stream:
                yield _text_table(stream, columns, path)


def _as_text(data: IO[bytes], path: Path) -> TextIO:
    import chardet

    # ASCII says nothing about the encoding, and a corpus's first accent may come after megabytes of it.
    blocks = iter(partial(data.read, _BLOCK), b"")
    sample = chain(islice(blocks, 1), (block for block in blocks if not block.isascii()))
    encoding = chardet.detect(b"".join(islice(sample, _SAMPLED_BLOCKS)))["encoding"]
    if encoding is None:
        raise InputError(f"{path}: this is not a text file. {_FORMATS}")
    data.seek(0)
    return io.TextIOWrapper(data, encoding=encoding, newline="")


def _text_table(stream: TextIO, columns: Columns, path: Path) -> Table:
    opening = "".join(stream.read(_BLOCK).split())
    stream.seek(0)
    if opening.startswith("[{"):
        return Table(_objects(enumerate(_json(stream.read(), 1), 1)), "item")
    if opening.startswith("{") or _JSON_SUFFIXES.intersection(path.suffixes):
        return Table(
            _objects((n, _json(line.rstrip(), n)) for n, line in enumerate(stream, 1) if line.strip())
        )
    return Table(delimited_rows(stream, columns, str(path)))


def _json(source: str, line: int) -> Any:
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        raise RowError(
            line + error.lineno - 1,
            f"not valid JSON ({error.msg}: column {error.colno}). Write one whole object on each line.",
        ) from error


def _objects(values: Iterator[tuple[int, Any]]) -> Iterator[Row]:
    for number, value in values:
        if not isinstance(value, dict):
            raise RowError(number, 'this is not a JSON object. Write {"premise": ..., "hypothesis": ...}.')
        yield number, value


@contextmanager
def _parquet(data: IO[bytes], path: Path) -> Iterator[Table]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(data)
        # Hugging Face's datasets library keeps the names of numbered classes here.
        metadata = json.loads((file.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
        features = metadata.get("info", {}).get("features", {})
        names = {column: kind["names"] for column, kind in features.items() if "names" in kind}
        rows = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(batch_size=4096))
        yield Table(enumerate(rows, 1), "row", names)
    except pyarrow.ArrowException as error:
        raise InputError(f"{path}: the Parquet file is damaged ({error}). Get a fresh copy.") from error


def _sheet_rows(path: Path, columns: Columns, sheet: str | None) -> Iterator[Row]:
    """The rows of the named sheet, or of the first one that holds pairs."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as data, CalamineWorkbook.from_filelike(data) as workbook:
            names = workbook.sheet_names
            if sheet is not None and sheet not in names:
                raise InputError(f"{path}: there is no sheet {sheet!r}. Choose from {_quoted(names)}.")
            merges = path.suffix.lower() != ".ods"  # the library reads none from OpenDocument
            grids = {
                name: _grid(workbook.get_sheet_by_name(name, load_merged_cells=merges), merges=merges)
                for name in ([sheet] if sheet else names)
            }
    except CalamineError as error:
        raise InputError(f"{path}: cannot be opened as a workbook ({error}). {_FORMATS}") from error
    tops = {name: list(enumerate(grid[:SEARCHED_LINES], 1)) for name, grid in grids.items()}
    found = [(name, header) for name, top in tops.items() if (header := find_header(top, columns))]
    if not found:
        raise no_header(tops.values(), columns)
    (name, header), others = found[0], [other for other, _ in found[1:]]
    if others:
        log.warning("%s: only sheet %r is read. --sheet chooses another: %s.", path, name, _quoted(others))
    yield from header.rows(enumerate(grids[name], 1), str(path))


def _grid(sheet: CalamineSheet, *, merges: bool) -> Sequence[Sequence[object]]:
    """A premise that is merged down over several rows belongs to each of them."""
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
