"""A grid of cells as laid out, turned into a table."""

from dataclasses import dataclass

from belie.documents.blocks import Block, BlockKind, Row, Table


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    first: int
    last: int
    bold: bool = False
    indent: float = 0


@dataclass(frozen=True, slots=True)
class GridRow:
    cells: tuple[Cell, ...]
    page: int | None = None
    line: int | None = None
    source: tuple[int, int] | None = None


def grid_blocks(grid: list[GridRow], *, header_rows: int = 0) -> list[Block]:
    head, *body = grid
    rows = tuple(
        Row(r.cells[0].text, tuple(c.text for c in r.cells[1:]), r.page, r.line, source=r.source)
        for r in body
    )
    table = Table("", head.cells[0].text, tuple(c.text for c in head.cells[1:]), rows)
    return [Block(BlockKind.TABLE, "", head.page, head.line, table=table)]
