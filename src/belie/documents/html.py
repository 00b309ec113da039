"""HTML to blocks."""

from selectolax.lexbor import LexborHTMLParser

from belie.documents.blocks import Block, BlockKind, Contents


def read_html(markup: str) -> Contents:
    return Contents([Block(BlockKind.PARAGRAPH, LexborHTMLParser(markup).text().strip())])
