"""Puts each block under its headings, and gives each table its caption and footnotes."""

import re
from dataclasses import replace

from belie.documents.blocks import Block, BlockKind, Table
from belie.documents.headings import BY_TYPE
from belie.documents.marks import NOTE_START, bare_marks
from belie.documents.vocabulary import is_unit, layout_words, lower_words

TITLE_LENGTH, LEAD_IN_LENGTH = 160, 400
DATED = re.compile(r"\b(?:20\d\d|3[01])\b")  # a title's last line often gives only the period
SENTENCE_START = re.compile(r"(?:(?<=[^\W_]{4}[.!?])|(?<=\)\.))\s+(?=[^\W\d_])")


def arrange(blocks: list[Block]) -> tuple[Block, ...]:
    blocks = list(blocks)
    for index, block in enumerate(blocks):
        if block.table:
            table = _with_notes(_with_caption(block.table, blocks, index), blocks, index)
            blocks[index] = replace(block, table=table)
    arranged: list[Block] = []
    path: list[Block] = []
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            # Of two headings in one style with nothing between them, the first stands over the second.
            stacked = (
                path and path[-1] is blocks[len(arranged) - 1] and path[-1].level == block.level > BY_TYPE
            )
            if not stacked:
                path = [heading for heading in path if heading.level < block.level]
        arranged.append(replace(block, headings=(*(heading.text for heading in path), *block.headings)))
        if block.kind is BlockKind.HEADING:
            path.append(block)
    return tuple(arranged)


def _with_caption(table: Table, blocks: list[Block], index: int) -> Table:
    above = blocks[max(0, index - 4) : index]
    before = above[-1].table if above else None
    if before:  # a further panel or page of the same table
        if not any(table.headers) and len(table.headers) == len(before.headers):
            table = replace(
                table,
                headers=before.headers,
                header_marks=before.header_marks,
                corner=table.corner or before.corner,
            )
        return replace(table, caption=table.caption or before.caption)
    below = blocks[index + 1].text if index + 1 < len(blocks) else ""
    next_table = index + 2 < len(blocks) and blocks[index + 2].table
    lines = [table.caption] if table.caption else []
    for block in reversed(above):
        if block.table or block.kind in (BlockKind.FOOTNOTE, BlockKind.LIST_ITEM):
            break
        title = len(block.text) <= TITLE_LENGTH and not block.text.endswith((".", ":"))
        if title or _is_numbered_caption(block.text) or block.text.endswith(":") or not lines:
            lines.insert(0, block.text if title or _is_numbered_caption(block.text) else _lead_in(block.text))
        if not title or (
            block.kind is BlockKind.HEADING and not is_unit(block.text) and not DATED.search(block.text)
        ):
            break
    if _is_numbered_caption(below) and not next_table and not any(map(_is_numbered_caption, lines)):
        lines = [below]
    return replace(table, caption=" ".join(lines))


def _lead_in(paragraph: str) -> str:
    """The sentence that leads into a table, from the first that speaks of one."""
    sentences = SENTENCE_START.split(paragraph[-4 * LEAD_IN_LENGTH :])
    first = next(
        (i for i, text in enumerate(sentences) if layout_words("caption_words") & set(lower_words(text))), -1
    )
    lead_in = " ".join(sentences[first:])
    return lead_in if len(lead_in) <= LEAD_IN_LENGTH else sentences[first]


def _is_numbered_caption(text: str) -> bool:
    numbered = re.match(r"([^\W\d_]+)\.?\s?(?:\w\.\s?)?\d+(?:[.-]\d+)*\s?(?:[:.–-]|$|\s(?=[^\W\d_]))", text)
    return bool(
        numbered and numbered[1].lower() in layout_words("caption_words") and len(text) < LEAD_IN_LENGTH
    )


def _with_notes(table: Table, blocks: list[Block], index: int) -> Table:
    """Footnotes follow the table's last panel, and are footnotes where the table uses their marks."""
    used = {mark for marks in (*table.header_marks, *(row.marks for row in table.rows)) for mark in marks}
    notes: dict[str, str] = {}
    for position in range(index + 1, min(len(blocks), index + 40)):
        block = blocks[position]
        if not notes and not any(map(str.isalnum, block.text)):  # a further panel, or a rule typed as text
            continue
        start = NOTE_START.match(block.text) if not block.marker else None
        mark = "".join(bare_marks(start[1] if start else block.marker))
        if not mark or not (block.kind is BlockKind.FOOTNOTE or mark in used or notes):
            break
        notes[mark] = block.text[start.end() :] if start else block.text
        if block.kind is not BlockKind.FOOTNOTE:
            moved = tuple(
                replace(origin, start=origin.start - (start.end() if start else 0))
                for origin in block.origins
            )
            blocks[position] = replace(
                block, kind=BlockKind.FOOTNOTE, marker=mark, text=notes[mark], origins=moved
            )
    return replace(table, notes=tuple(f"{mark} {text}" for mark, text in notes.items()))
