"""Finding the header of a grid of cells, and naming the cells under it."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from belie.corpus.cells import named_label
from belie.corpus.columns import Columns

Line = tuple[int, Sequence[object]]  # a line's number and its cells
Row = tuple[int, Mapping[str, object]]  # the same, by column name

_FENCE = "```"  # ends a table that was copied from a chat
SEARCHED_LINES = 50  # titles and notes may stand above the header

log = logging.getLogger(__name__)


class RowError(Exception):
    """A fault at a known line. The reader adds the file's name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(frozen=True, slots=True)
class Header:
    line: int  # pairs start below it
    names: tuple[str, ...]
    assumed: bool = False  # the file has no header, and the names follow from its first row

    def rows(self, lines: Iterable[Line], file: str) -> Iterator[Row]:
        if self.assumed:
            log.warning("%s: no header row, so the columns are read as %s.", file, ", ".join(self.names))
        width = len(self.names)
        for number, cells in lines:
            if number <= self.line or not any(map(_filled, cells)) or tuple(cells) == self.names:
                continue
            if len(cells) == 1 and cells[0] == _FENCE:
                continue
            if len(cells) > width and any(map(_filled, cells[width:])):
                raise RowError(
                    number,
                    f"{len(cells)} cells under {width} columns. "
                    "Put quotes around a text that holds the separator.",
                )
            yield number, dict(zip(self.names, [*cells, *[""] * (width - len(cells))], strict=False))


def find_header(lines: Iterable[Line], columns: Columns) -> Header | None:
    top = _top(lines)
    if not top:
        return None
    if columns.by_position:
        return _numbered(top)
    for number, cells in top:
        if columns.is_header(cells):
            return Header(number, _distinct(cells))
    return None if columns.named else _assumed(top[0][1])


def no_header(readings: Iterable[Iterable[Line]], columns: Columns) -> RowError:
    """Explain the failure with the line most like a header, among several ways to split the file."""
    tops = [top for lines in readings if (top := _top(lines))]
    if not tops:
        return RowError(1, "the file is empty. Give a corpus with a premise and a hypothesis in each row.")
    number, cells = max((line for top in tops for line in top[:5]), key=lambda line: _likeness(line[1]))
    try:
        columns.layout(cells, first=True)
    except ValueError as error:
        hint = "With no header row, count the columns: --column premise=1 --column hypothesis=2."
        return RowError(number, f"{error} {hint}")
    return RowError(
        number, "the columns cannot be told apart. Separate them with tabs, commas or semicolons."
    )


def _likeness(cells: Sequence[str]) -> tuple[bool, bool]:
    return len(cells) > 1, all(len(cell.split()) <= 3 and "\t" not in cell for cell in cells)


def _top(lines: Iterable[Line]) -> list[tuple[int, list[str]]]:
    return [
        (number, [str(cell).strip() for cell in cells]) for number, cells in lines if any(map(_filled, cells))
    ]


def _numbered(top: Sequence[tuple[int, Sequence[str]]]) -> Header | None:
    number, cells = top[0]
    if len(cells) < 2:
        return None
    names = tuple(str(position) for position in range(1, len(cells) + 1))
    return Header(number if Columns({}).is_header(cells) else 0, names)


def _assumed(cells: Sequence[str]) -> Header | None:
    """Two sentences and a spelled-out label can be read in one way only."""
    sentences = iter(("premise", "hypothesis"))
    names = tuple(
        "label" if named_label(cell) else next(sentences, "") if " " in cell else "" for cell in cells
    )
    return Header(0, names, assumed=True) if sorted(names) == ["hypothesis", "label", "premise"] else None


def _distinct(cells: Sequence[str]) -> tuple[str, ...]:
    """Columns with no name, or a repeated one, keep their values under their position."""
    return tuple(
        cell if cell and cell not in cells[:index] else f"{cell} (column {index + 1})".strip()
        for index, cell in enumerate(cells)
    )


def _filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())
