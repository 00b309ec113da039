"""Evidence as the model reads it: rows as sentences, and everything under its heading."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from belie.core.records import Span
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.knowledge import Language, knowledge
from belie.language.words import content_stems
from belie.quantities.parsing import parse_quantities
from belie.review.authors import author
from belie.review.figures.pieces import pieces
from belie.review.figures.series import Series

_TITLE_WORDS = 12
_BLOCKS_WITH_NAME = 200
_CAPITALISED = re.compile(r"\b[\dA-ZÀ-Þ][\w.&-]*(?: [\dA-ZÀ-Þ][\w&-]*)*")


def phrase(language: Language, name: str, **parts: str) -> str:
    return " ".join(str(knowledge(language, "claims")[name]).format(**parts).split()).replace(" .", ".")


def in_words(statement: Statement) -> str:
    """A table row with each cell beside its header."""
    table, row = statement.block.table, statement.row
    if not (table and row):
        return statement.text
    cells = (
        f"{cell} ({header})"
        if parse_quantities(header, statement.language).periods
        else f"{header} {cell}".strip()
        for header, cell in zip(table.headers, row.cells, strict=False)
        if cell
    )
    return f"{row.label}: {', '.join(cells)}.".removeprefix(": ")


def titles(statement: Statement, scope: Iterable[str]) -> list[str]:
    """What a reader sees above a statement, outermost first."""
    table, row = statement.block.table, statement.row
    found = [*sorted(scope), *statement.block.headings[-1:]]
    if table and row:
        found += [table.caption, row.group]
    short = (" ".join(title.split()[:_TITLE_WORDS]).rstrip(":. ") for title in found)
    distinct = [title for title in dict.fromkeys(short) if title]
    return [title for title in distinct if not any(title in other for other in distinct if other != title)]


def measure(series: Series) -> str:
    """What a series measures, without its values."""
    if series.in_table:
        return series.name
    spoken = pieces(series.name, series.statement.language)
    kept = [piece for piece in spoken if piece.terms or piece.governs]
    return " ".join(
        piece.span.text for piece in kept[: max((at + 1 for at, p in enumerate(kept) if p.terms), default=0)]
    )


def under(heads: Iterable[str], text: str) -> str:
    head = ", ".join(filter(None, heads))
    return f"{head}: {text}" if head else text


def swapped(text: str, span: Span, replacement: str) -> str:
    return text[: span.start] + replacement + text[span.end :]


def where(statement: Statement) -> str:
    """ "page 12 of report.pdf", for a reason."""
    place = statement.passage().place
    return f"{'the table at ' if statement.row else ''}{place} of {PurePath(statement.file).name}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def author_name(document: Document) -> frozenset[str]:
    """The stems of the author's whole name: the commonest run of capitalised words around its core."""
    core, names = author(document), Counter[frozenset[str]]()
    for block in document.blocks[:_BLOCKS_WITH_NAME] if core else ():
        for run in _CAPITALISED.findall(block.text):
            stems = content_stems(run, Language.ENGLISH)
            if core <= stems:
                names[stems | content_stems(run, document.language)] += 1
    return next((name for name, _ in names.most_common(1)), core)
