"""The parts of a document, as every reader delivers them."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Row:
    label: str  # without footnote marks; empty for an unlabelled total
    cells: tuple[str, ...]  # as written, one under each header; "" where blank
    page: int | None = None
    line: int | None = None
    group: str = ""  # the last row above it that has a label and no values
    marks: tuple[str, ...] = ()  # the footnote marks that were on the label


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    caption: str  # its title or the sentence that leads into it
    corner: str  # the header above the labels, which often holds the unit
    headers: tuple[str, ...]  # one for each cell of a row, with stacked headers joined
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()  # footnotes beneath it, each with its mark first


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list item"
    FOOTNOTE = "footnote"
    TABLE = "table"


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    kind: BlockKind
    text: str
    page: int | None = None
    line: int | None = None
    headings: tuple[str, ...] = ()  # outermost first
    table: Table | None = None
