"""One writer for every corpus. What it writes, `read_corpus` reads back with no options."""

import csv
import gzip
import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from belie.core.errors import InputError
from belie.core.files import StrPath, atomic_path, refuse_to_overwrite
from belie.core.records import Record
from belie.corpus.pairs import Pair
from belie.corpus.rows import ABSENT, Column, Style, to_columns

Writer = Callable[[list[Column], Path], Iterable[str]]  # gives what the format could not hold

_EXCEL_ROWS, _EXCEL_CELL, _EXCEL_INTEGER = 1_048_575, 32_767, 10**15
_FORMULA_SIGNS = ("=", "+", "@")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Written(Record):
    file: str
    pairs: int
    notes: tuple[str, ...] = ()  # what the format cannot hold; each is also logged as a warning


def write_corpus(
    pairs: Iterable[Pair], path: StrPath, *, layout: Style | str = Style.BELIE, inputs: Iterable[StrPath] = ()
) -> Written:
    """Write pairs in the format that the file's name gives: .jsonl, .csv, .tsv, .parquet or .xlsx.

    The text formats may end in .gz. The file appears whole or not at all, and never in place of ``inputs``.
    """
    inputs = list(inputs)
    check_output(path, inputs)
    if layout not in tuple(Style):
        raise InputError(f"layout={layout!r} is unknown. Choose from {', '.join(Style)}.")
    pairs = list(pairs)
    if not pairs:
        raise InputError(f"{path}: no pair is left to write. Check the input and the options.")
    try:
        with atomic_path(path, inputs=inputs) as scratch:
            notes = tuple(_writer(Path(path))(to_columns(pairs, Style(layout)), scratch))
    except (OverflowError, UnicodeEncodeError) as error:
        raise InputError(f"{path}: cannot be written ({error}). Correct it, or write .jsonl.") from error
    for note in notes:
        log.warning("%s: %s", path, note)
    return Written(str(path), len(pairs), notes)


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Call this before long work, so that a mistake in the name costs nothing."""
    refuse_to_overwrite(path, inputs)
    _writer(Path(path))
    if not Path(path).parent.is_dir():
        raise InputError(f"{path}: its folder does not exist. Create it, or choose another.")


def _writer(path: Path) -> Writer:
    name = path.name.lower()
    text: dict[str, Writer] = {".jsonl": _json_lines, ".csv": _csv, ".tsv": _tsv, ".txt": _tsv}
    writers = {**text, **{f"{end}.gz": text[end] for end in text}, ".parquet": _parquet, ".xlsx": _excel}
    for ending, writer in writers.items():
        if name.endswith(ending):
            return writer
    raise InputError(f"{path}: the name gives no format. End it in .jsonl, .csv, .tsv, .parquet or .xlsx.")


def _open(path: Path) -> TextIO:
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "wt", compresslevel=4, encoding="utf-8", newline="")
    return path.open("w", encoding="utf-8", newline="")


def _rows(columns: Sequence[Column]) -> Iterator[Sequence[object]]:
    return zip(*(column.values for column in columns), strict=True)


def _json_lines(columns: list[Column], path: Path) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    for index, column in enumerate(columns):
        if column.is_extra and not _is_text(column):
            try:
                encode([value for value in column.values if value is not ABSENT])
            except TypeError, ValueError:
                columns[index] = Column(column.name, [*map(_as_json, column.values)])
                yield f"JSON has no dates, bytes or NaN, so in {column.name!r} these became text or null."
    names = [column.name for column in columns]
    with _open(path) as file:
        for row in _rows(columns):
            present = {name: value for name, value in zip(names, row, strict=True) if value is not ABSENT}
            file.write(encode(present) + "\n")


def _as_json(value: object) -> object:
    if value is ABSENT:
        return value
    return json.loads(json.dumps(value, default=str), parse_constant=lambda _: None)


def _csv(columns: list[Column], path: Path) -> Iterator[str]:
    texts = [_as_text(column) for column in columns]
    # A space after a comma is read as padding unless it stands in quotes.
    padded = any(str(value).startswith(" ") for column in texts for value in column.values)
    _write_delimited(texts, path, ",", csv.QUOTE_ALL if padded else csv.QUOTE_MINIMAL)
    return _text_notes(columns, texts)


def _tsv(columns: list[Column], path: Path) -> Iterator[str]:
    """Published corpora escape nothing, so quotes are added only if some cell cannot do without."""
    texts = [_as_text(column) for column in columns]
    wholes = ("\0".join(["", column.name, *map(str, column.values)]) for column in texts)
    needs_quotes = any(mark in whole for whole in wholes for mark in ("\t", "\n", "\r", '\0"'))
    _write_delimited(texts, path, "\t", csv.QUOTE_ALL if needs_quotes else csv.QUOTE_NONE)
    return _text_notes(columns, texts)


def _write_delimited(columns: Sequence[Column], path: Path, separator: str, quoting: int) -> None:
    with _open(path) as file:
        quote = None if quoting == csv.QUOTE_NONE else '"'
        writer = csv.writer(file, delimiter=separator, quoting=quoting, quotechar=quote)  # type: ignore[arg-type]
        writer.writerow(column.name for column in columns)
        writer.writerows(_rows(columns))


def _text_notes(columns: Sequence[Column], texts: Sequence[Column]) -> Iterator[str]:
    yield from _became_text([column for column in columns if column.is_extra and not _is_text(column)])
    if formulas := sum(str(value).startswith(_FORMULA_SIGNS) for text in texts for value in text.values):
        yield f"{formulas:,} cells start like a formula. For use in a spreadsheet, write .xlsx."


def _parquet(columns: list[Column], path: Path) -> Iterator[str]:
    import pyarrow
    import pyarrow.parquet

    arrays, mixed = {}, []
    for column in columns:
        values = [None if value is ABSENT else value for value in column.values]
        try:
            array = pyarrow.array(values)
            if not _is_text(column):  # Arrow has types that Parquet lacks, such as a struct with no fields
                pyarrow.parquet.write_table(pyarrow.table({"probe": array[:1]}), pyarrow.BufferOutputStream())
        except pyarrow.ArrowException, OverflowError:
            array = pyarrow.array(_as_text(column).values)
            mixed.append(column)
        arrays[column.name] = array
    pyarrow.parquet.write_table(pyarrow.table(arrays), path, row_group_size=50_000)
    return _became_text(mixed)


def _excel(columns: list[Column], path: Path) -> Iterator[str]:
    import xlsxwriter

    if len(columns[0].values) > _EXCEL_ROWS:
        raise OverflowError(f"a sheet holds {_EXCEL_ROWS:,} pairs at most")
    cells = [column if all(map(_fits_excel, column.values)) else _as_text(column) for column in columns]
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("pairs")
        sheet.freeze_panes(1, 0)
        for number, row in enumerate([[column.name for column in cells], *_rows(cells)]):
            for place, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write(number, place, None if value is ABSENT else value)
                elif len(value) > _EXCEL_CELL:
                    raise OverflowError(f"a cell holds {_EXCEL_CELL:,} characters, and row {number} has more")
                elif value.startswith("<r>") and value.endswith("</r>"):  # the library takes it for markup
                    sheet.write_rich_string(number, place, value[:1], value[1:2], value[2:])
                elif value:
                    sheet.write_string(number, place, value)
    return _became_text(
        [old for old, new in zip(columns, cells, strict=True) if old.is_extra and new is not old]
    )


def _fits_excel(value: object) -> bool:
    if isinstance(value, int | float):
        return abs(value) < _EXCEL_INTEGER
    return value is None or value is ABSENT or isinstance(value, str)


def _is_text(column: Column) -> bool:
    return all(isinstance(value, str) or value is None or value is ABSENT for value in column.values)


def _as_text(column: Column) -> Column:
    return Column(column.name, [value if type(value) is str else _text(value) for value in column.values])


def _text(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None or value is ABSENT else str(value)


def _became_text(columns: Sequence[Column]) -> Iterator[str]:
    if columns:
        names = ", ".join(repr(column.name) for column in columns)
        yield f"the format cannot hold the types of {names}, whose values are written as text."
