"""Markdown, and plain text as Markdown with no markup. Every character keeps its offset in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING
from unicodedata import normalize

from belie.documents.blocks import Block, BlockKind, Contents, Origin
from belie.documents.grids.cells import Cell, GridRow
from belie.documents.grids.tables import grid_blocks
from belie.documents.limits import LINE_LENGTH, NESTING
from belie.documents.typed import typed_tables

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LINE_END = re.compile(r"\r\n?|\n")
LINK_TARGET = re.compile(r"[*_~`]*\](\((?:[^()\n]|\([^()\n]*\))*+\)|\[[^\]\n]*\])")
ATTRIBUTES = re.compile(r"\{:?\s*+(?:[#.][\w-]+|[\w-]+=)[^{}]*\}$")  # {: #anchor }
FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]:\s*")
LINE_BREAK_TAG = re.compile(r"<br\b", re.IGNORECASE)
UP_TO_ACCENT = re.compile("[^\u0300-\u036f]++[\u0300-\u036f]*+|[\u0300-\u036f]+")
SHORTEST_WRAP = 40  # text is not wrapped at fewer characters than this


class _Source:
    """The untouched text, with a cursor that follows the parser through it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
        self.cursor = self.limit = 0
        for number, (start, end) in enumerate(pairwise(self.starts), 1):
            LINE_LENGTH.check(end - start, f"line {number}")
            NESTING.check(text.count("[", start, end) - text.count("]", start, end), f"line {number}")

    def enter(self, lines: list[int]) -> None:
        self.cursor, self.limit = (self.starts[min(line, len(self.starts) - 1)] for line in lines)

    def find(self, piece: str) -> int:
        found = self.text.find(piece, self.cursor, self.limit)
        if found < 0:
            return self.cursor
        self.cursor = found + len(piece)
        return found

    def line(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.starts) - 1)


def read_markdown(text: str) -> Contents:
    source = _Source(text)
    blocks: list[Block] = []
    lines = [text[start:end].rstrip("\r\n") for start, end in pairwise(source.starts)]
    for extent, tables in list(typed_tables(lines, source.starts)):
        blocks += tables
        lines[extent.start : extent.stop] = [""] * len(extent)
    blocks += _parsed("\n".join(lines), source)
    return Contents(sorted(blocks, key=lambda block: block.line or 0), text=text)


def _parsed(text: str, source: _Source) -> list[Block]:
    blocks: list[Block] = []
    grid: list[GridRow] = []
    opened: list[Token] = []
    marker = ""
    for token in _parser().parse(text):
        NESTING.check(token.level + 2, f"line {source.line(source.cursor)}")
        if token.map and not (token.type == "inline" and grid):
            source.enter(token.map)
        opened = [*opened[: token.level], token]
        match token.type:
            case "list_item_open":
                marker = token.info + token.markup
            case "tr_open":
                line = source.text[source.cursor : source.limit]
                extent = source.limit - len(line.lstrip()), source.cursor + len(line.rstrip())
                grid.append(GridRow((), line=source.line(source.cursor), source=extent, header=not grid))
            case "inline" if grid:
                grid[-1] = replace(
                    grid[-1], cells=(*grid[-1].cells, _cell(token, source, len(grid[-1].cells)))
                )
            case "table_close":
                blocks += grid_blocks(grid)
                grid = []
            case "inline":
                source.find(marker)
                blocks += _text_blocks(token, source, opened, marker)
                marker = ""
            case "fence":
                source.find(token.markup + token.info)
                blocks += _text_blocks(_parser().parseInline(token.content)[0], source, opened, "")
            case "html_block":
                blocks += _html_blocks(token, source)
    return blocks


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # Indented text is prose far more often than code. Unjoined, an escape or entity keeps its source form.
    parser = MarkdownIt("commonmark", {"maxNesting": NESTING.most + 2})
    return parser.enable(["table", "strikethrough"]).disable(["code", "text_join", "reference"])


def _pieces(inline: Token, source: _Source) -> Iterator[tuple[str, int]]:
    """Each run of visible text with its offset. A line end comes as a newline."""
    struck = False
    for token in inline.children or ():
        match token.type:
            case "text" | "code_inline" | "text_special" if token.content:
                offset = source.find(token.markup if token.type == "text_special" else token.content)
                if not struck:
                    yield from _composed(token.content.replace("\xa0", " "), offset)
            case "s_open" | "s_close":
                struck = token.type == "s_open"
            case "softbreak" | "hardbreak":
                yield "\n", source.cursor
            case "html_inline":
                offset = source.find(token.content)
                if LINE_BREAK_TAG.match(token.content):
                    yield " ", offset
            case "link_close" | "image":
                source.find(token.content)
                if target := LINK_TARGET.match(source.text, source.cursor, source.limit):
                    source.cursor = target.end()


def _composed(text: str, offset: int) -> Iterator[tuple[str, int]]:
    """Letters joined to accents that were saved apart. What follows each keeps its own offset."""
    for found in UP_TO_ACCENT.finditer(text):
        yield normalize("NFC", found[0]), offset + found.start()


def _cell(inline: Token, source: _Source, column: int) -> Cell:
    text = "".join(piece for piece, _ in _pieces(inline, source))
    indent = (len(text) - len(text.lstrip())) / 2
    return Cell(" ".join(text.split()), column, column + 1, inline.content.startswith(("**", "__")), indent)


def _text_blocks(inline: Token, source: _Source, opened: list[Token], marker: str) -> Iterator[Block]:
    depth = sum(token.type == "list_item_open" for token in opened)
    kind, level = (BlockKind.LIST_ITEM, depth) if marker else (BlockKind.PARAGRAPH, 0)
    if heading := next((token for token in opened if token.type == "heading_open"), None):
        kind, level = BlockKind.HEADING, int(heading.tag[1])
    for pieces in _unwrapped(list(_pieces(inline, source))):
        origins, length = [], 0
        for piece, offset in pieces:
            origins.append(Origin(length, None, source.line(offset), offset))
            length += len(piece)
        text = ATTRIBUTES.sub("", "".join(piece for piece, _ in pieces)).rstrip()
        block = Block(kind, text, None, origins[0].line, level=level, marker=marker, origins=tuple(origins))
        if note := FOOTNOTE.match(text):
            moved = tuple(replace(origin, start=origin.start - note.end()) for origin in origins)
            block = replace(
                block, kind=BlockKind.FOOTNOTE, text=text[note.end() :], marker=note[1], origins=moved
            )
        if block.text:
            yield block


def _unwrapped(pieces: list[tuple[str, int]]) -> Iterator[list[tuple[str, int]]]:
    """Join lines that were only wrapped. A line that stops early, before a capital, was meant to end."""
    lines: list[list[tuple[str, int]]] = [[]]
    for piece in pieces:
        if piece[0] == "\n":
            lines.append([])
        else:
            lines[-1].append(piece)
    lines = [line for line in lines if line]
    texts = ["".join(piece for piece, _ in line) for line in lines]
    width = max([SHORTEST_WRAP, *map(len, texts)])
    run: list[tuple[str, int]] = []
    for line, text, following in zip(lines, texts, [*texts[1:], ""], strict=False):
        run += line
        word = following.partition(" ")[0]
        stops_early = (
            len(text) + len(word) < 0.7 * width and not word[:1].islower() and not text.endswith(",")
        )
        if not following or stops_early or word.startswith(("•", "[^")):
            yield run
            run = []
        else:
            run.append((" ", line[-1][1] + len(line[-1][0])))


def _html_blocks(token: Token, source: _Source) -> Iterator[Block]:
    from belie.documents.html import read_html

    line = source.line(source.cursor)
    for block in read_html(token.content).blocks:
        words = re.finditer(r"\S+", block.text)
        origins = tuple(Origin(word.start(), None, line, source.find(word[0])) for word in words)
        table = block.table
        if table:
            extent = source.cursor, source.limit
            table = replace(table, rows=tuple(replace(row, line=line, source=extent) for row in table.rows))
        yield replace(block, line=line, origins=origins, table=table)
