"""A statement is one sentence or one table row, with its place in the document."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from belie.core.findings import Passage
from belie.core.records import Span
from belie.documents.blocks import Block, BlockKind, Row
from belie.language.knowledge import Language
from belie.language.sentences import split_sentences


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
    source: tuple[int, int] | None = None  # its start and end in a Markdown or plain text, markup included

    def cell_spans(self) -> list[Span]:
        """Where each cell of a row stands in its text."""
        spans, end = [], len(self.row.label) if self.row else 0
        for cell in self.row.cells if self.row else ():
            start = min(self.text.index("|", end) + 2, len(self.text))
            spans.append(Span.of(self.text, start, start + len(cell)))
            end = start + len(cell) if cell else start - 1
        return spans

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


def split_statements(blocks: Iterable[Block], file: str, language: Language) -> tuple[Statement, ...]:
    statements: list[Statement] = []
    for block in blocks:
        for row in block.table.rows if block.table else ():
            text = " | ".join((row.label, *row.cells)).strip()
            index = len(statements)
            statements.append(
                Statement(file, language, index, text, row.page, row.line, block, 0, row, row.source)
            )
        for span in _sentences(block, language):
            first, last = block.origin(span.start), block.origin(span.end - 1)
            source = None if first.offset is None or last.offset is None else (first.offset, last.offset + 1)
            index = len(statements)
            statements.append(
                Statement(
                    file, language, index, span.text, first.page, first.line, block, span.start, None, source
                )
            )
    return tuple(statements)


def _sentences(block: Block, language: Language) -> Iterator[Span]:
    # A heading names a subject. It states something only when it is written as a sentence.
    if block.kind is not BlockKind.HEADING or block.text.endswith((".", "!")):
        yield from (
            span for span in split_sentences(block.text, language) if any(map(str.isalnum, span.text))
        )
