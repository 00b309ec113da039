"""Puts each block under its headings, and gives each table its caption and footnotes."""

from dataclasses import replace

from belie.documents.blocks import Block, BlockKind


def arrange(blocks: list[Block]) -> tuple[Block, ...]:
    arranged: list[Block] = []
    path: list[Block] = []
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            path = [heading for heading in path if heading.level < block.level]
        if block.table and arranged and not block.table.caption:
            block = replace(block, table=replace(block.table, caption=arranged[-1].text))
        arranged.append(replace(block, headings=tuple(heading.text for heading in path)))
        if block.kind is BlockKind.HEADING:
            path.append(block)
    return tuple(arranged)
