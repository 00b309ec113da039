"""Tables typed as lines of plain text, with bars, tabs or runs of spaces between the cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from unicodedata import normalize

from belie.documents.blocks import Block
from belie.documents.grids.cells import YEAR, Cell, GridRow, holds_figures, is_figure, tidy
from belie.documents.grids.tables import grid_blocks
from belie.documents.limits import TABLE_ROWS

RULE = re.compile(r"[\s>|+:]*+[-=_─═][-=_─═\s|+:]*+")
BAR = re.compile(r"(?<!\\)\|")
SPACED_CELL = re.compile(r"\S+(?: \S+)*")
GAP = re.compile(r"\S(?:\t|\s\s)\s*+\S|\s\|\s")
LONGEST_TITLE, LONGEST_ROW = 60, 2000  # characters


def typed_tables(lines: Sequence[str], starts: Sequence[int]) -> Iterator[tuple[range, list[Block]]]:
    """The lines of each table, and its blocks. Markdown's own tables are left to its parser."""
    for extent in _stretches(lines):
        if _is_markdown(lines[extent.start : extent.start + 4]):
            TABLE_ROWS.check(len(extent) - 1, f"the table at line {extent.start + 1}")
            continue
        filled = [index for index in extent if not RULE.fullmatch(lines[index])]
        texts = [normalize("NFC", lines[index]) for index in filled]
        if len(filled) < 2:
            continue
        separator = next((s for s in "|\t" if 2 * sum(s in text.strip() for text in texts) > len(texts)), "")
        rows = _delimited(texts, separator) if separator else list(map(_aligned, texts))
        with_figures = sum(any(is_figure(cell.text) for cell in cells[1:]) for cells in rows)
        if with_figures < (1 if min(map(len, rows)) > 2 else 2):
            continue
        grid = []
        for index, cells in zip(filled, rows, strict=True):
            text = lines[index]
            source = starts[index] + len(text) - len(text.lstrip()), starts[index] + len(text.rstrip())
            grid.append(GridRow(cells, line=index + 1, source=source))
        yield extent, grid_blocks(grid, exact=bool(separator))


def _stretches(lines: Sequence[str]) -> Iterator[range]:
    """Lines with gaps in them, and the rules and titles between."""
    first = last = None
    for index, line in enumerate([*lines, ""]):
        if len(line) < LONGEST_ROW and (GAP.search(line) or line.startswith("|")):
            first, last = index if first is None else first, index
        elif first is not None and last is not None:
            title = index == last + 1 and 0 < len(line.strip()) < LONGEST_TITLE
            if not (title or RULE.fullmatch(line)):
                yield range(first, last + 1)
                first = None


def _is_markdown(lines: Sequence[str]) -> bool:
    return any(
        "|" in rule and RULE.fullmatch(rule) and len(_split(header, "|")) == len(_split(rule, "|"))
        for header, rule in pairwise(lines)
    ) or bool("|" in lines[0] and RULE.fullmatch(lines[0]))


def _split(line: str, separator: str) -> list[str]:
    if separator == "\t":
        return line.split(separator)
    return BAR.split(line.strip().lstrip("> ").removeprefix("|").removesuffix("|"))


def _delimited(lines: Sequence[str], separator: str) -> list[tuple[Cell, ...]]:
    rows = [
        tuple(Cell(text.strip().strip("*"), at, at + 1, "**" in text) for at, text in enumerate(texts))
        for texts in (_split(line, separator) for line in lines)
    ]
    if len({len(cells) for cells in rows if len(cells) > 1}) < 2 or not all(c.text for r in rows for c in r):
        return rows
    # Rows of unlike lengths have lost their empty cells, so only the order of the rest says anything.
    return list(_numbered([tidy(GridRow(cells)).cells for cells in rows]))


def _numbered(rows: Sequence[tuple[Cell, ...]]) -> Iterator[tuple[Cell, ...]]:
    """A row that starts with a figure, or a header that starts with a year, has lost its label."""
    for cells in rows:
        first = cells[0].text if len(cells) > 1 else ""
        unlabelled = is_figure(first) or bool(YEAR.search(first) and not holds_figures(cells))
        yield tuple(replace(cell, left=at, right=at + 1) for at, cell in enumerate(cells, unlabelled))


def _aligned(line: str) -> tuple[Cell, ...]:
    found = SPACED_CELL.finditer(line.expandtabs())
    return tuple(Cell(cell[0], cell.start(), cell.end(), indent=cell.start() / 2) for cell in found)
