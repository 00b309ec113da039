"""CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

from belie.corpus.columns import Columns
from belie.corpus.headers import SEARCHED_LINES, Line, Row, RowError, find_header, no_header

_SEPARATORS = "\t;,|"
_LONGEST_CELL = 2**30
_TSV_CELL = r'(?:"(?:[^"]++|"")*+"|[^"\t\r\n]*+)'
_QUOTED_TSV_ROW = re.compile(rf"{_TSV_CELL}(?:\t{_TSV_CELL})*+[\r\n]*")
_ESCAPED = re.compile(r'""|\t|\n')
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')


def delimited_rows(stream: TextIO, columns: Columns, file: str) -> Iterator[Row]:
    """The separator is the one that splits a line near the top into a header."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    top = list(islice(stream, SEARCHED_LINES))
    readings = {
        separator: [
            (number, next(csv.reader([line], delimiter=separator))) for number, line in enumerate(top, 1)
        ]
        for separator in _SEPARATORS
    }
    for separator, lines in readings.items():
        if header := find_header(lines, columns):
            start = max(header.line, 1)
            stream.seek(0)
            quoted = separator != "\t" or _uses_quoting(islice(stream, start - 1, None), len(header.names))
            stream.seek(0)
            return header.rows(_lines(stream, start, separator, quoted=quoted), file)
    raise no_header(readings.values(), columns)


def _lines(stream: TextIO, start: int, separator: str, *, quoted: bool) -> Iterator[Line]:
    reader = csv.reader(
        islice(stream, start - 1, None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t",
        strict=True,
    )
    number = start
    try:
        for cells in reader:
            yield number, cells
            number = start + reader.line_num
    except csv.Error as error:
        raise RowError(
            number,
            'a quote does not enclose a whole cell. Put quotes around the cell, and write "" inside it.',
        ) from error


def _uses_quoting(lines: Iterable[str], width: int) -> bool:
    """Whether a TSV file's quotes are a writer's escaping, as from a spreadsheet, or part of the text.

    Published corpora escape nothing. So quotes count as escaping only if every one of them fits that
    reading, and the header is quoted too or some cell needed it.
    """
    needed = False
    row: list[str] = []
    quotes = 0
    for index, line in enumerate(lines):
        if not row and '"' not in line:
            continue
        if not needed and row and row[-1].count("\t") == line.count("\t") == width - 1:
            return False  # two whole rows, not one cell across a line break
        row.append(line)
        quotes += line.count('"')
        if quotes % 2:
            continue
        whole, row = "".join(row), []
        if not _QUOTED_TSV_ROW.fullmatch(whole):
            return False
        needed = needed or index == 0 or any(map(_ESCAPED.search, _QUOTED_CELL.findall(whole)))
    return needed and not row
