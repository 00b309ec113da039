"""The parts of a document, as every reader delivers them."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class Row:
    label: str  # without footnote marks; empty for an unlabelled total
    cells: tuple[str, ...]  # as written, one under each header; "" where blank
    page: int | None = None
    line: int | None = None
    group: str = ""  # the last row above it that has a label and no values
    marks: tuple[str, ...] = ()  # the footnote marks that were on the label
    bold: bool = False
    indent: float = 0  # of the label, in about the width of two letters
    source: tuple[int, int] | None = None  # its start and end in a Markdown or plain text


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    caption: str  # its title or the sentence that leads into it
    corner: str  # the header above the labels, which often holds the unit
    headers: tuple[str, ...]  # one for each cell of a row, with stacked headers joined
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()  # footnotes beneath it, each with its mark first
    header_marks: tuple[tuple[str, ...], ...] = ()  # the footnote marks that were on each header


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list item"
    FOOTNOTE = "footnote"
    TABLE = "table"


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a block's text comes from, from ``start`` on."""

    start: int
    page: int | None = None
    line: int | None = None
    offset: int | None = None  # into a Markdown or plain text


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    kind: BlockKind
    text: str
    page: int | None = None
    line: int | None = None
    headings: tuple[str, ...] = ()  # outermost first
    table: Table | None = None
    level: int = 0  # a heading's rank, where lower is further out; a list item's depth
    marker: str = ""  # a list item's bullet or number, or a footnote's mark
    origins: tuple[Origin, ...] = ()

    def origin(self, position: int) -> Origin:
        """The page, line and source offset of one character of the text."""
        if not self.origins:
            return Origin(position, self.page, self.line)
        last = self.origins[max(0, bisect_right(self.origins, position, key=attrgetter("start")) - 1)]
        offset = None if last.offset is None else last.offset + position - last.start
        return Origin(position, last.page, last.line, offset)


@dataclass(frozen=True, slots=True, eq=False)
class Contents:
    """What a reader got out of one file."""

    blocks: list[Block]
    pages: int | None = None
    unread: tuple[tuple[int | None, str], ...] = ()  # page and reason
    text: str | None = None  # the source, where blocks have offsets into it
