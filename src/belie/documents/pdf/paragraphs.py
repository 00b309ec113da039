"""Lines of running text as paragraphs, list items, footnotes and headings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from belie.documents.blocks import Block, BlockKind, Origin
from belie.documents.headings import heading_level, looks_like_heading
from belie.documents.marks import BULLETS, LIST_MARKER, NOTE_START, bare_marks, without_marks
from belie.documents.pdf.geometry import SMALL_PRINT, Line, Style
from belie.documents.pdf.hyphens import SOFT_HYPHEN, LineJoiner
from belie.documents.vocabulary import runs_on

CLOSED = re.compile(r"[.!?:;][\"')»«“”]*$")


@dataclass(slots=True)
class Paragraph:
    kind: BlockKind
    lines: list[tuple[Line, int]]  # each with its page
    marker: str  # as written, with the space after it
    fills_last_line: bool

    @property
    def style(self) -> Style:
        return self.lines[-1][0].style

    def goes_on_in(self, other: Paragraph) -> bool:
        """Whether a column or page broke this paragraph, and ``other`` is its rest."""
        last, first = without_marks(self.lines[-1][0].text), other.lines[0][0].text
        if abs(self.style.size - other.style.size) > 0.6 or self.kind is BlockKind.HEADING or not last:
            return False
        if other.kind is not BlockKind.PARAGRAPH:
            return other.marker[:1].isdigit() and self.fills_last_line and not CLOSED.search(last)
        unfinished = len(self.lines) > 1 and last.count(" ") > 3 and not CLOSED.search(last)
        return (
            first[0].islower()
            or runs_on(last)
            or unfinished
            or (self.fills_last_line and not last.endswith(":"))
        )

    def block(self, join: LineJoiner) -> Block:
        text = ""
        origins: list[Origin] = []
        for index, (line, page) in enumerate(self.lines):
            piece = without_marks(line.text if index else line.text[len(self.marker) :])
            text = join(text, piece[:-1].replace(SOFT_HYPHEN, "") + piece[-1:])
            if not origins or origins[-1].page != page:
                origins.append(Origin(max(0, len(text) - len(piece)), page))
        marker, level = self.marker.strip(), 0
        if self.kind is BlockKind.HEADING:
            style = self.style
            level = heading_level(text, size=style.size, bold=style.bold, italic=style.italic)
        elif self.kind is BlockKind.FOOTNOTE:
            marker = "".join(bare_marks(marker))
        elif self.kind is BlockKind.LIST_ITEM:
            level = 1
        return Block(self.kind, text, origins[0].page, level=level, marker=marker, origins=tuple(origins))


def paragraphs(
    lines: list[Line], page: int, body: Style, edges: Mapping[float, float]
) -> Iterator[Paragraph]:
    """``edges`` gives the column's right edge for each size, and ``body`` the style of running text."""
    steps = sorted(
        (b.middle - a.middle) / b.size
        for a, b in pairwise(lines)
        if a.size == b.size and not CLOSED.search(a.text) and _is_full(a, b, edges[a.size])
    )
    leading = steps[len(steps) // 2] if steps else 1.3
    group: list[Line] = []
    for line in lines:
        if group and _starts_anew(group, line, leading, edges[group[-1].size], body):
            yield _paragraph(group, page, body, edges[group[-1].size])
            group = []
        group.append(line)
    if group:
        yield _paragraph(group, page, body, edges[group[-1].size])


def _is_full(line: Line, following: Line, right: float) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    word = len(following.text.partition(" ")[0])
    return line.right + line.size * (0.55 * word + 2) > right - 0.1 * (right - line.left)


def _starts_anew(group: list[Line], line: Line, leading: float, right: float, body: Style) -> bool:
    above = group[-1]
    ended = without_marks(above.text)
    closed, full = bool(CLOSED.search(ended)), _is_full(above, line, right)
    step = (line.middle - above.middle) / max(line.size, above.size)
    flows = not closed and (
        (line.text.removeprefix("(")[:1].islower() and not LIST_MARKER.match(line.text)) or runs_on(ended)
    )
    if abs(line.size - above.size) > 0.6 or line.text[0] in BULLETS:
        return True
    if step > max(1.22 * leading, 1.45) and not (flows and full and step < 2.6):
        return True
    if marker := LIST_MARKER.match(line.text) or (
        line.size < body.size * SMALL_PRINT and NOTE_START.match(line.text)
    ):
        hangs = line.left < above.left - 0.3 * line.size or len(line.runs) > 1
        alike = (
            _marker(group[0], body)[0]
            and abs(line.left - group[0].left) < 0.3 * line.size
            and not runs_on(ended)
        )
        if (
            hangs
            or alike
            or (closed and not marker[1][0].isdigit())
            or ended.endswith(":")
            or not (full or runs_on(ended))
        ):
            return True
    if flows:
        return len(group) == 1 and above.style.bold > line.style.bold and not (full or runs_on(ended))
    if above.style[1:] != line.style[1:] and (
        closed or not full or (all(other.style.bold for other in group) and len(group) > 1)
    ):
        return True
    if closed:
        return not full or (line.left > above.left + 0.8 * line.size and len(group) > 1)
    emphasised = above.style.bold or above.size > body.size + 0.6
    return not full and not emphasised and above.right < right - 0.3 * (right - above.left)


def _marker(line: Line, body: Style) -> tuple[str, BlockKind]:
    note = NOTE_START.match(line.text)
    if note and (line.size < body.size * SMALL_PRINT or line.text[0] == "\ufdd0"):
        return note[0], BlockKind.FOOTNOTE
    item = LIST_MARKER.match(line.text)
    return (item[0], BlockKind.LIST_ITEM) if item else ("", BlockKind.PARAGRAPH)


def _paragraph(group: list[Line], page: int, body: Style, right: float) -> Paragraph:
    marker, kind = _marker(group[0], body)
    text = without_marks(" ".join(line.text for line in group))
    larger = group[0].size > body.size + 0.6
    styled = all(
        line.style.bold > body.bold or line.style.italic or line.style.colour != body.colour for line in group
    )
    numbered = not marker or marker[0].isalnum()
    if numbered and kind is not BlockKind.FOOTNOTE and looks_like_heading(text, emphasised=larger or styled):
        marker, kind = "", BlockKind.HEADING
    return Paragraph(kind, [(line, page) for line in group], marker, _is_full(group[-1], group[-1], right))
