"""A statement is one sentence or one table row, with its place in the document."""

from collections.abc import Iterable
from dataclasses import dataclass

from belie.core.findings import Passage
from belie.core.records import Span
from belie.documents.blocks import Block, Row
from belie.language.knowledge import Language


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    file: str
    language: Language
    index: int  # its position in Document.statements
    text: str  # a row reads "label | cell | cell"
    page: int | None
    line: int | None
    block: Block
    start: int  # where a sentence begins in block.text
    row: Row | None = None

    def passage(self, highlights: Iterable[Span] = ()) -> Passage:
        table, row = self.block.table, self.row
        return Passage(
            file=self.file,
            page=self.page,
            line=self.line,
            section=" > ".join(self.block.headings),
            text=self.text,
            highlights=tuple(sorted(set(highlights))),
            headers=(table.corner, *table.headers) if table and row else (),
            cells=(row.label, *row.cells) if row else (),
        )
