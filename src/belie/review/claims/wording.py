"""Evidence as the model reads it: rows as sentences, and everything under its heading."""

import re
from collections import Counter
from collections.abc import Iterable

from belie.core.records import Span
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.knowledge import Language, knowledge
from belie.language.words import words
from belie.quantities.parsing import parse_quantities
from belie.review.figures.series import Series
from belie.review.figures.terms import terms_in

_TITLE_WORDS = 12
_OPENING_BLOCKS = 40
_LEAST_MENTIONS = 3


def phrase(language: Language, name: str, **parts: str) -> str:
    return " ".join(str(knowledge(language, "claims")[name]).format(**parts).split()).replace(" .", ".")


def in_words(statement: Statement) -> str:
    """A table row with each cell beside its header."""
    table, row = statement.block.table, statement.row
    if not (table and row):
        return statement.text
    cells = (
        f"{cell} ({header})" if parse_quantities(header, statement.language).periods else f"{header} {cell}".strip()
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
    return series.name if series.in_table else " ".join(dict.fromkeys(term.lemma for term in series.terms))


def under(heads: Iterable[str], text: str) -> str:
    head = ", ".join(filter(None, heads))
    return f"{head}: {text}" if head else text


def swapped(text: str, span: Span, replacement: str) -> str:
    return text[: span.start] + replacement + text[span.end :]


def author(document: Document) -> frozenset[str]:
    """The terms that name the organisation whose report this is. It calls itself "we" or "the Company"."""
    language = document.language
    forms = "|".join(map(re.escape, knowledge(language, "claims")["legal_forms"].split()))
    pattern = re.compile(rf"((?:\b[A-ZÀ-Ž\d][\w.&-]*,? ){{1,3}})((?i:{forms}))\b")

    def names(text: str) -> Iterable[frozenset[str]]:
        for found in pattern.finditer(text):
            if found[2][0].isupper() or "." in found[2]:
                core = " ".join(word.span.text for word in words(found[1], language) if word.is_content)
                yield frozenset(term.key for term in terms_in(core, language)) or frozenset(found[1].split()[-1:])

    opening = {name for block in document.blocks[:_OPENING_BLOCKS] for name in names(block.text)}
    counts = Counter(name for block in document.blocks for name in names(block.text) if name in opening)
    return next((name for name, count in counts.most_common() if count >= _LEAST_MENTIONS), frozenset())
