"""Styled text as HTML and DOCX hold it, turned into blocks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from belie.documents.blocks import Block, BlockKind
from belie.documents.grids.cells import Cell, GridRow, is_figure
from belie.documents.grids.tables import PROSE_CELL, grid_blocks
from belie.documents.headings import heading_level, looks_like_heading
from belie.documents.limits import LINE_LENGTH
from belie.documents.marks import LIST_MARKER, NOTE_START, bare_marks, raised, without_marks

INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\ufeff"))


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    italic: bool = False
    size: float = 0  # in points; 0 where the file leaves it open
    raised: bool = False


@dataclass(slots=True)
class Paragraph:
    text: str = ""
    looks: Counter[Look] = field(default_factory=Counter)  # how many letters have each
    kind: BlockKind = BlockKind.PARAGRAPH  # as the format declares it
    level: int = 0
    marker: str = ""
    indent: float = 0
    line: int | None = None

    def add(self, text: str, look: Look) -> None:
        text = normalize("NFC", text.translate(INVISIBLE))
        self.text += raised(text, self.text) if look.raised else text
        if not look.raised and (letters := sum(map(str.isalnum, text))):
            self.looks[look] += letters

    @property
    def bold(self) -> bool:
        return bool(self.looks) and all(look.bold for look in self.looks)


@dataclass(slots=True)
class GridCell:
    content: list[Paragraph | Grid]
    column: int
    span: int = 1

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [part for part in self.content if isinstance(part, Paragraph) and part.text.strip()]

    @property
    def text(self) -> str:
        return " ".join(" ".join(paragraph.text for paragraph in self.paragraphs).split())


@dataclass(slots=True)
class Grid:
    rows: list[list[GridCell]] = field(default_factory=list)
    header_rows: int = 0  # as the format declares them


def styled_blocks(parts: list[Paragraph | Grid]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for part in parts:
        for look, letters in part.looks.items() if isinstance(part, Paragraph) else ():
            sizes[look.size] += letters
    return list(_blocks(parts, max(sizes, key=sizes.__getitem__, default=0)))


def _blocks(parts: Iterable[Paragraph | Grid], body_size: float) -> Iterator[Block]:
    for part in parts:
        if isinstance(part, Grid):
            yield from _grid_blocks(part, body_size)
            continue
        LINE_LENGTH.check(len(part.text), "a paragraph")
        if without_marks(part.text):
            yield _block(part, body_size)


def _block(paragraph: Paragraph, body_size: float) -> Block:
    text = " ".join(paragraph.text.split())
    block = Block(
        paragraph.kind,
        without_marks(text),
        None,
        paragraph.line,
        level=paragraph.level,
        marker=paragraph.marker,
    )
    if paragraph.kind is not BlockKind.PARAGRAPH:
        return block
    if text.startswith("\ufdd0") and (note := NOTE_START.match(text)):
        return replace(block, kind=BlockKind.FOOTNOTE, marker="".join(bare_marks(note[1])))
    size = min((look.size for look in paragraph.looks), default=0)
    italic = bool(paragraph.looks) and all(look.italic for look in paragraph.looks)
    if looks_like_heading(block.text, emphasised=paragraph.bold or italic or size > body_size + 0.6 > 0.6):
        level = heading_level(block.text, size=size or body_size, bold=paragraph.bold, italic=italic)
        return replace(block, kind=BlockKind.HEADING, level=level)
    if item := LIST_MARKER.match(block.text) or re.match(r"\(\d\d?\)(?=[^\W\d])", block.text):
        return replace(
            block, kind=BlockKind.LIST_ITEM, text=block.text[item.end() :], level=1, marker=item[0].strip()
        )
    return block


def _grid_blocks(grid: Grid, body_size: float) -> Iterator[Block]:
    rows = [filled for row in grid.rows if (filled := [cell for cell in row if cell.text or _nests(cell)])]
    if len(rows) == 1 and all(paragraph.bold for cell in rows[0] for paragraph in cell.paragraphs):
        parts = [paragraph for cell in rows[0] for paragraph in cell.paragraphs]
        if len(parts) == 2 and not any(
            is_figure(part.text.strip()) or _nests(cell) for part, cell in zip(parts, rows[0], strict=False)
        ):
            yield _block(
                replace(parts[1], text=f"{parts[0].text} {parts[1].text}"), body_size
            )  # a numbered heading
            return
    if _only_lays_out(rows):
        for row in rows:
            yield from _laid_out(row, body_size)
        return
    cells = [
        GridRow(
            tuple(_cell(cell) for cell in row if cell.text), line=_line(row), header=index < grid.header_rows
        )
        for index, row in enumerate(grid.rows)
    ]
    yield from grid_blocks(cells)


def _nests(cell: GridCell) -> bool:
    return any(isinstance(part, Grid) for part in cell.content)


def _only_lays_out(rows: list[list[GridCell]]) -> bool:
    """A table that frames other tables, running text or a list, with no rows of data of its own."""
    if any(_nests(cell) for row in rows for cell in row) or all(
        len(row) < 2 or _is_item(row) for row in rows
    ):
        return True
    long = sum(any(len(cell.text) > PROSE_CELL for cell in row) for row in rows)
    return 5 * long >= len(rows) and long > sum(any(is_figure(cell.text) for cell in row[1:]) for row in rows)


def _is_item(row: list[GridCell]) -> bool:
    opening = f"{row[0].text} x"
    marker = LIST_MARKER.match(opening) or NOTE_START.match(opening)
    return len(row) == 2 and bool(marker and marker.end() == len(opening) - 1) and row[1].text.count(" ") > 2


def _laid_out(row: list[GridCell], body_size: float) -> Iterator[Block]:
    """A row's content in reading order. A marker joins its text, and a short label heads it."""
    first, *rest = row
    content = [part for cell in rest for part in cell.content]
    if _is_item(row) and not _nests(first):
        opening = rest[0].paragraphs[0]
        opening.text = f"{first.text} {opening.text}"
        yield from _blocks(content, body_size)
    elif rest and all(
        len(cell.paragraphs) == 1 and len(cell.text) < PROSE_CELL / 2 and not _nests(cell) for cell in row
    ):
        yield from grid_blocks([GridRow(tuple(map(_cell, row)), line=_line(row))])
    elif rest and not _nests(first) and len(first.text) < PROSE_CELL / 2:
        label = without_marks(first.text)
        for block in _blocks(content, body_size):
            kind = BlockKind.PARAGRAPH if block.kind is BlockKind.HEADING else block.kind
            yield replace(block, kind=kind, headings=(label, *block.headings))
    else:
        yield from _blocks([*first.content, *content], body_size)


def _cell(cell: GridCell) -> Cell:
    first = cell.paragraphs[0]
    spaces = len(first.text) - len(first.text.lstrip("\xa0\u2002\u2003"))
    indent = first.indent + spaces / 4 + cell.column
    return Cell(cell.text, cell.column, cell.column + cell.span, all(p.bold for p in cell.paragraphs), indent)


def _line(row: list[GridCell]) -> int | None:
    return next((paragraph.line for cell in row for paragraph in cell.paragraphs), None)
