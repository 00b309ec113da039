"""HTML, whether its structure is in tags or, as in filings, only in inline styles."""

import re
from collections import Counter
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from belie.documents.blocks import BlockKind, Contents
from belie.documents.headings import LONGEST
from belie.documents.limits import NESTING, TABLE_COLUMNS, TABLE_ROWS
from belie.documents.styled import Grid, GridCell, Look, Paragraph, styled_blocks
from belie.documents.vocabulary import runs_on

UNSEEN = re.compile("head|script|style|template|noscript|nav|svg|select|button|iframe|del|s|strike|ix:header")
BLOCK_TAG = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary"
)
TAG_LOOKS = {"b": "bold", "strong": "bold", "th": "bold", "i": "italic", "em": "italic", "sup": "raised"}
DECLARATION = re.compile(r"([\w-]++)\s*:\s*([^;]*)")
LENGTH = re.compile(r"(-?\d+(?:\.\d+)?)(pt|px|em|in)")
POINTS = {"pt": 1, "px": 0.75, "em": 10, "in": 72}
LITERAL = re.compile(r"[A-Za-z0-9]+")  # text that reads the same in the source
NESTING_TAG = re.compile(
    r"<(/?)(?:div|table|section|blockquote|[uod]l|article|aside|nav|main|header|footer|center|fieldset|figure"
    r"|details|address|menu)[\s>]",
    re.IGNORECASE,
)
SEARCH_REACH = 100_000
PAGE_BREAK = "\f"


def read_html(markup: str) -> Contents:
    _check_nesting(markup)
    reader = _Reader(markup)
    if body := LexborHTMLParser(markup).body:
        reader.read(body, Look(), 0)
    return Contents(styled_blocks(_without_furniture(reader.parts)))


def _check_nesting(markup: str) -> None:
    """Before parsing, whose time grows with the square of the depth."""
    depth = 0
    for tag in NESTING_TAG.finditer(markup):
        depth = max(0, depth + (-1 if tag[1] else 1))
        NESTING.check(depth)


class _Reader:
    def __init__(self, markup: str) -> None:
        self.parts: list[Paragraph | Grid] = []
        self._open: Paragraph | None = None
        self._template = Paragraph()  # what the enclosing tags say of the next paragraph
        self._markup, self._cursor, self._line = markup, 0, 1

    def read(self, node: LexborNode, look: Look, depth: int) -> None:
        NESTING.check(depth)
        tag = node.tag or ""
        if tag == "-text":
            self._add(node.text_content or "", look)
            return
        if tag.startswith(("-", "_")) or UNSEEN.fullmatch(tag) or "hidden" in node.attributes:
            return
        style = dict(DECLARATION.findall((node.attributes.get("style") or "").lower()))
        if style.get("display", "").strip() == "none" or style.get("visibility", "").strip() == "hidden":
            return
        look, outer = _look(tag, style, look), self._template
        if "always" in style.get("page-break-after", "") + style.get("page-break-before", ""):
            self.parts.append(Paragraph(PAGE_BREAK))
        if tag == "br":
            self._break_line()
        is_block = tag == "table" or (
            bool(BLOCK_TAG.fullmatch(tag)) and "inline" not in style.get("display", "")
        )
        if is_block or tag in ("td", "th"):
            self._open, self._template = None, _template(tag, style, outer)
        if tag == "table":
            self._read_table(node, look, depth)
        else:
            for child in node.iter(include_text=True):
                self.read(child, look, depth + 1)
        if is_block or tag in ("td", "th"):
            self._open = None
            self._template = outer

    def _add(self, text: str, look: Look) -> None:
        if self._open is None:
            if not text.strip(" \t\r\n"):
                return
            self._open = replace(self._template, looks=Counter(), line=self._line_of(text))
            self.parts.append(self._open)
        self._open.add(text, look)

    def _break_line(self) -> None:
        if self._open and (self._open.text.endswith("\v") or (self._open.bold and not self._template.level)):
            self._open = None  # an empty line, or the end of a title
        elif self._open:
            self._open.text = self._open.text.rstrip() + "\v"

    def _line_of(self, text: str) -> int:
        """The parser keeps no positions, so the text's longest early word is looked up in the source."""
        word = max(LITERAL.findall(text[:60]), key=len, default="")
        found = self._markup.find(word, self._cursor, self._cursor + SEARCH_REACH)
        if found >= 0:
            self._line += self._markup.count("\n", self._cursor, found)
            self._cursor = found + len(word)
        return self._line

    def _read_table(self, table: LexborNode, look: Look, depth: int) -> None:
        grid, outside = Grid(), self.parts
        below: dict[int, tuple[GridCell, int]] = {}  # by column, a cell that spans down, and its last row
        for section in table.iter():
            if section.tag == "caption":
                self.read(section, look, depth + 1)
            rows = [row for row in section.iter() if row.tag == "tr" and "hidden" not in row.attributes]
            TABLE_ROWS.check(len(grid.rows) + len(rows), "a table")
            for row in rows:
                nodes = [cell for cell in row.iter() if cell.tag in ("td", "th")]
                if len(grid.rows) == grid.header_rows and (
                    section.tag == "thead" or all(n.tag == "th" for n in nodes)
                ):
                    grid.header_rows += bool(nodes)
                grid.rows.append(self._read_row(nodes, below, len(grid.rows), look, depth))
                self.parts = outside
        self.parts.append(grid)

    def _read_row(
        self,
        nodes: list[LexborNode],
        below: dict[int, tuple[GridCell, int]],
        index: int,
        look: Look,
        depth: int,
    ) -> list[GridCell]:
        cells, column, spanned = [], 0, 0
        for node in nodes:
            while column in below and below[column][1] >= index:
                column, spanned = column + below[column][0].span, spanned + 1
            self.parts = []
            self.read(node, look, depth + 3)
            cells.append(cell := GridCell(self.parts, column, _span(node, "colspan")))
            below[column] = cell, index + _span(node, "rowspan") - 1
            column += cell.span
            TABLE_COLUMNS.check(len(cells) + spanned, "a table")
        return cells


def _span(cell: LexborNode, attribute: str) -> int:
    given = (cell.attributes.get(attribute) or "").strip()
    return max(1, int(given)) if given.isdecimal() and len(given) < 5 else 1


def _points(value: str) -> float:
    found = LENGTH.search(value)
    return float(found[1]) * POINTS[found[2]] if found else 0


def _look(tag: str, style: dict[str, str], outer: Look) -> Look:
    if not style and tag not in TAG_LOOKS:
        return outer
    font, weight = style.get("font", ""), style.get("font-weight", "").strip()
    bold = weight.startswith(("bold", "6", "7", "8", "9")) if weight else outer.bold or "bold" in font
    italic = outer.italic or "italic" in font + style.get("font-style", "")
    lifted = style.get("vertical-align", "").startswith("super") or (
        style.get("position", "").startswith("relative") and -8 < _points(style.get("top", "")) < -1
    )
    named = TAG_LOOKS.get(tag)
    size = _points(style.get("font-size", font)) or outer.size
    return Look(
        bold or named == "bold",
        italic or named == "italic",
        size,
        outer.raised or lifted or named == "raised",
    )


def _template(tag: str, style: dict[str, str], outer: Paragraph) -> Paragraph:
    if re.fullmatch(r"h[1-6]", tag):
        return Paragraph(kind=BlockKind.HEADING, level=int(tag[1]))
    if tag == "li":
        depth = outer.level if outer.kind is BlockKind.LIST_ITEM else 0
        return Paragraph(kind=BlockKind.LIST_ITEM, level=depth + 1, marker="•")
    if tag == "table":
        return Paragraph()
    sides = style.get("padding", "").split()
    lengths = (*sides[3:4], *(style.get(name, "") for name in ("padding-left", "margin-left", "text-indent")))
    return replace(outer, indent=outer.indent + sum(map(_points, lengths)) / 10)


def _breaks_off(paragraph: Paragraph) -> bool:
    text = paragraph.text.rstrip()
    return runs_on(text) or (len(text) > LONGEST and text[-1].isalnum())


def _without_furniture(parts: list[Paragraph | Grid]) -> list[Paragraph | Grid]:
    """Drop the page numbers and repeated lines beside printed page breaks, and mend what those cut."""
    parts = [part for part in parts if isinstance(part, Grid) or part.text == PAGE_BREAK or part.text.strip()]
    keys = [re.sub(r"\d+", "#", part.text) if isinstance(part, Paragraph) else "" for part in parts]
    beside = {index + step for index, key in enumerate(keys) if key == PAGE_BREAK for step in (-1, 0, 1)}
    counts = Counter(key for index, key in enumerate(keys) if index in beside)
    kept: list[Paragraph | Grid] = []
    broken = False
    for index, (part, key) in enumerate(zip(parts, keys, strict=True)):
        last = kept[-1] if kept else None
        if (
            key
            and index in beside
            and (key in (PAGE_BREAK, "#") or counts[key] > max(2, counts[PAGE_BREAK] / 3))
        ):
            broken = True
            continue
        if (
            broken
            and isinstance(last, Paragraph)
            and isinstance(part, Paragraph)
            and (part.text[:1].islower() or _breaks_off(last))
        ):
            last.text += f" {part.text}"
        else:
            kept.append(part)
        broken = False
    return kept
