"""A PDF, from bytes to blocks."""

import re

from liteparse import LiteParse

from belie.documents.blocks import Block, BlockKind, Contents
from belie.documents.grids import Cell, GridRow, grid_blocks

KINDS = {"heading": BlockKind.HEADING, "paragraph": BlockKind.PARAGRAPH, "list_item": BlockKind.LIST_ITEM}


def read_pdf(data: bytes) -> Contents:
    result = LiteParse(ocr_enabled=False, extract_blocks=True, quiet=True, extract_links=False).parse(data)
    blocks: list[Block] = []
    for page in result.pages:
        for block in page.blocks or ():
            if block.kind in KINDS and block.text:
                text = re.sub(r"\*+|</?u>", "", block.text)
                blocks.append(Block(KINDS[block.kind], text, page.page_num, level=block.level or 0))
            elif block.rows:
                rows = [block.header, *block.rows] if block.header else block.rows
                grid = [
                    GridRow(tuple(Cell(c.text, i, i) for i, c in enumerate(r)), page.page_num) for r in rows
                ]
                blocks += grid_blocks(grid)
    return Contents(blocks, result.total_pages)
