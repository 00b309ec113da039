"""A passage cut into plain and marked pieces, for any medium."""

from collections.abc import Iterable

from belie.core.findings import Passage
from belie.core.records import Span

Piece = tuple[str, bool]  # text, and whether it is marked


def pieces(text: str, spans: Iterable[Span], start: int = 0, end: int | None = None) -> list[Piece]:
    """`text[start:end]` in order, whatever way the spans overlap."""
    end = len(text) if end is None else end
    found: list[Piece] = []
    for span in sorted(spans):
        low, high = max(span.start, start), min(span.end, end)
        if low < high:
            found += [(text[start:low], False), (text[low:high], True)]
            start = high
    return [piece for piece in [*found, (text[start:end], False)] if piece[0]]


def cell_pieces(passage: Passage) -> list[list[Piece]]:
    """The pieces of each cell of a table row."""
    cells, position = [], 0
    for cell in passage.cells:
        start = passage.text.index(cell, position)
        position = start + len(cell)
        cells.append(pieces(passage.text, passage.highlights, start, position))
    return cells
