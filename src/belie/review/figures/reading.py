"""Every series in a document."""

from itertools import groupby

from belie.documents.document import Document, once_a_document
from belie.review.context import contexts
from belie.review.figures.prose import read_sentence
from belie.review.figures.rows import read_table
from belie.review.figures.series import Series


@once_a_document
def read_series(document: Document) -> tuple[Series, ...]:
    found: list[Series] = []
    placed = zip(document.statements, contexts(document), strict=True)
    for block, members in groupby(placed, lambda pair: pair[0].block):
        statements = list(members)
        if block.table and (rows := [pair for pair in statements if pair[0].row]):
            found += read_table(block.table, rows)
        before = None
        for statement, context in statements:
            if not statement.row:
                found += read_sentence(statement, context, before)
                before = statement
    return tuple(found)
