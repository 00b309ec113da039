"""A grid of cells as laid out, turned into blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from belie.documents.blocks import Block, BlockKind, Row, Table
from belie.documents.grids.cells import YEAR, Cell, GridRow, is_figure, tidy
from belie.documents.grids.columns import Column, column_of, find_columns, label_limit, split_label
from belie.documents.grids.headers import Join, panels, stack_headers
from belie.documents.limits import TABLE_COLUMNS, TABLE_ROWS
from belie.documents.marks import split_marks, without_marks
from belie.documents.vocabulary import is_unit

PROSE_CELL = 200  # characters; a longer cell is running text


def _spaced(first: str, second: str) -> str:
    return f"{first} {second}".strip()


def grid_blocks(grid: Sequence[GridRow], *, join: Join = _spaced, exact: bool = True) -> list[Block]:
    """One table for each set of headers. A grid that only lays out text gives paragraphs.

    In an ``exact`` grid the format gives rows and columns. Otherwise they are lines and places on a page.
    """
    TABLE_ROWS.check(len(grid), "a table")
    rows = [row for row in map(tidy, grid) if row.cells]
    TABLE_COLUMNS.check(max((len(row.cells) for row in rows), default=0), "a table")
    if not rows:
        return []
    blocks: list[Block] = []
    for head, body in panels(rows, exact=exact):
        table = _table(head, body, join, exact=exact) if body else None
        if table and table.headers and not _is_prose(table):
            first = (head or body)[0]
            blocks.append(Block(BlockKind.TABLE, "", first.page, first.line, table=_after(table, blocks)))
        elif table:
            blocks += _unfolded(table)
        else:
            blocks += [Block(BlockKind.PARAGRAPH, without_marks(r.text), r.page, r.line) for r in head]
    return blocks


def _table(head: list[GridRow], body: list[GridRow], join: Join, *, exact: bool) -> Table:
    edge = min(row.cells[0].left for row in [*head, *body])
    limit = label_limit([row for row in body if row.has_figures and len(row.cells) > 1] or [*head, *body])
    if all(is_figure(row.cells[0].text) and re.search(r"[$€£%]", row.cells[0].text) for row in body):
        limit = edge  # amounts in every column, and no labels
    parts = [split_label(row, limit, edge) for row in body]
    # A lone line of words across the values is the title of a group of rows.
    parts = [
        (values, []) if _is_title(row, label, values, exact) else (label, values)
        for row, (label, values) in zip(body, parts, strict=True)
    ]
    tops = [_split_header(row, limit, edge) for row in head]
    lowest = next((values for _, values in reversed(tops) if values), [])
    columns = find_columns([values for _, values in parts], lowest)
    if exact:
        empty = [cell for cell in lowest if all(cell.overlap(c.left, c.right) <= 0 for c in columns)]
        if len(lowest) > len(columns):
            columns = sorted([*columns, *(Column(c.left, c.right) for c in empty)], key=lambda c: c.left)
    titled = next((index for index, (_, values) in enumerate(tops) if values), 0)
    titles = [label for label, _ in tops[:titled] if not is_unit(label[0].text)] if exact else []
    caption = _joined([cell for label in titles for cell in label], join)
    corner = _joined([cell for label, _ in tops if label not in titles for cell in label], join)
    stacked = stack_headers([values for _, values in tops], columns, join) if columns else []
    headers = [split_marks(header, typed=True) for header in stacked]
    rows = tuple(_rows(body, parts, columns, join))
    texts, marks = tuple(text for text, _ in headers), tuple(marks for _, marks in headers)
    return Table(without_marks(caption), without_marks(corner), texts, rows, header_marks=marks)


def _is_title(row: GridRow, label: list[Cell], values: list[Cell], exact: bool) -> bool:
    if label or len(values) != 1 or row.continues or row.has_figures:
        return False
    return not exact or values[0].right - values[0].left > 1 or bool(YEAR.search(values[0].text))


def _split_header(row: GridRow, limit: float, edge: float) -> tuple[list[Cell], list[Cell]]:
    """A header that stands mostly over the values is theirs. A unit across them all is the table's."""
    middle, near_values = (edge + limit) / 2, (edge + 4 * limit) / 5
    label = [cell for cell in row.cells if cell.left < middle or cell.right <= near_values]
    values = list(row.cells[len(label) :])
    if (
        len(values) == 1
        and values[0].text.startswith("(")
        and is_unit(values[0].text)
        and "%" not in values[0].text
    ):
        return [*label, *values], []
    return label, values


def _rows(
    body: list[GridRow], parts: list[tuple[list[Cell], list[Cell]]], columns: list[Column], join: Join
) -> Iterator[Row]:
    merged: list[tuple[GridRow, list[Cell], list[list[Cell]]]] = []
    for row, (label, values) in zip(body, parts, strict=True):
        placed = [(column_of(cell, columns), cell) for cell in values]
        taken = merged and any(is_figure(cell.text) and merged[-1][2][index] for index, cell in placed)
        if not merged or not row.continues or taken:
            merged.append((row, [], [[] for _ in columns]))
        merged[-1][1].extend(label)
        for index, cell in placed:
            merged[-1][2][index].append(cell)
    margin = min((label[0].indent for _, label, _ in merged if label), default=0)
    group, group_indent, nested = "", 0.0, False
    for row, label, cells in merged:
        text, marks = split_marks(_joined(_sign_first(label), join), typed=True)
        texts = [split_marks(_joined(parts, join)) for parts in cells]
        written = tuple(text for text, _ in texts)
        indent = round(label[0].indent - margin, 1) if label else 0
        if not any(written):
            group, group_indent, nested = text, indent, False
        elif label and nested and indent <= group_indent and not _closes(text, group):
            group = ""  # the indented rows that it stood over have ended
        nested = nested or (any(written) and indent > group_indent + 0.2)
        bold = all(cell.bold for cell in label or [cell for parts in cells for cell in parts][:1])
        marks += tuple(mark for _, found in texts for mark in found)
        yield Row(
            text, written, row.page, row.line, group if any(written) else "", marks, bold, indent, row.source
        )


def _sign_first(label: list[Cell]) -> list[Cell]:
    """A "+" or "=" that is centred beside a label of several lines belongs before it."""
    for index, cell in enumerate(label[1:], 1):
        sign, _, rest = cell.text.partition(" ")
        if sign in ("+", "=") and cell.left < label[0].left:
            return [replace(cell, text=sign), *label[:index], replace(cell, text=rest), *label[index + 1 :]]
    return label


def _closes(label: str, group: str) -> bool:
    """Whether a row is the group's own total: it repeats the group's words."""
    return group.rstrip(":").lower() in label.lower()


def _joined(cells: Sequence[Cell], join: Join) -> str:
    text = ""
    for cell in cells:
        text = join(text, cell.text)
    return text


def _after(table: Table, earlier: list[Block]) -> Table:
    """A later panel with one line of header, such as another year, keeps the column headers of the first."""
    before = earlier[-1].table if earlier else None
    if before and not table.corner and is_unit(before.corner):
        table = replace(table, corner=before.corner)
    return table


def _is_prose(table: Table) -> bool:
    long = sum(any(len(text) > PROSE_CELL for text in (row.label, *row.cells)) for row in table.rows)
    with_figures = sum(any(map(is_figure, row.cells)) for row in table.rows)
    return long > with_figures and 5 * long >= len(table.rows)


def _unfolded(table: Table) -> Iterator[Block]:
    """Each cell as a paragraph, under its row's label where that is short enough to be a heading."""
    first = table.rows[0]
    if title := " ".join(filter(None, (table.caption, table.corner, *table.headers))):
        yield Block(BlockKind.PARAGRAPH, title, first.page, first.line)
    for row in table.rows:
        heading = row.label if any(row.cells) and len(row.label) < PROSE_CELL / 2 else ""
        for text in filter(None, row.cells if heading else (row.label, *row.cells)):
            yield Block(BlockKind.PARAGRAPH, text, row.page, row.line, headings=(heading,) if heading else ())
