"""The columns of a grid, found from where the cells of its body stand."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from belie.documents.grids.cells import Cell, GridRow, is_figure, is_period


@dataclass(slots=True)
class Column:
    left: float
    right: float
    rows: set[int] = field(default_factory=set)  # those with a cell in it
    figures: int = 0

    @property
    def numeric(self) -> bool:
        return 2 * self.figures >= len(self.rows)


def label_limit(rows: Sequence[GridRow]) -> float:
    """A cell that starts left of this is a label, however far it is indented."""
    seconds = sorted(row.cells[1].left for row in rows if len(row.cells) > 1)
    if not seconds:
        return float("inf")
    edge, second = min(row.cells[0].left for row in rows), seconds[len(seconds) // 10]
    return second - (second - edge) / 100


def split_label(row: GridRow, limit: float, edge: float) -> tuple[list[Cell], list[Cell]]:
    """The row's label and its values. An amount is a label only at the table's very edge."""
    count = 0
    for cell in row.cells:
        numeric = is_figure(cell.text) or is_period(cell.text)
        inside = cell.left - edge > (limit - edge) / 2
        if (
            cell.left >= limit
            or (count and cell.right > limit + (limit - edge) / 50)
            or (inside and (numeric or cell.right > limit))
        ):
            break
        count += 1
    return list(row.cells[:count]), list(row.cells[count:])


def find_columns(values: Sequence[Sequence[Cell]], headers: Sequence[Cell]) -> list[Column]:
    """Narrow cells found the columns, so that one which spans several does not melt them into one."""
    columns: list[Column] = []
    numbered = [(index, cell) for index, cells in enumerate(values) for cell in cells]
    for index, cell in sorted(numbered, key=lambda pair: pair[1].right - pair[1].left):
        touched = [column for column in columns if cell.overlap(column.left, column.right) > 0]
        if not touched:
            columns.append(Column(cell.left, cell.right))
        column = _unite(touched or columns[-1:], columns)
        if column:
            column.left, column.right = min(column.left, cell.left), max(column.right, cell.right)
            column.rows.add(index)
            column.figures += is_figure(cell.text)
    for header in headers:
        left, right = header.reach or (header.left, header.right)
        _unite([column for column in columns if column.left < right and left < column.right], columns)
    return sorted(columns, key=lambda column: column.left)


def _unite(parts: list[Column], columns: list[Column]) -> Column | None:
    """Make one column of several, unless some row has a cell in two of them."""
    if not parts:
        return None
    first, *others = parts
    if others and sum(len(part.rows) for part in parts) > len(set().union(*(part.rows for part in parts))):
        return None
    for other in others:
        first.left, first.right = min(first.left, other.left), max(first.right, other.right)
        first.rows |= other.rows
        first.figures += other.figures
        columns.remove(other)
    return first


def column_of(cell: Cell, columns: Sequence[Column]) -> int:
    """The column that a cell overlaps most. Failing that, figures stand at the right of their space."""
    start, end = (bisect_left(columns, x, key=attrgetter("left")) for x in (cell.left, cell.right))
    near = range(max(0, start - 3), min(len(columns), end + 1))
    best = max(near, key=lambda index: cell.overlap(columns[index].left, columns[index].right))
    column = columns[best]
    if column.right <= cell.left and column.numeric and best + 1 < len(columns):
        return best + 1
    return best
