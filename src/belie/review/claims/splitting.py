"""The sentences of a text that claim something, each with its place in the text."""

import re
from collections.abc import Iterator
from functools import cache

from belie.core.records import Span
from belie.documents.document import Document
from belie.documents.statements import Statement
from belie.language.knowledge import Language, knowledge
from belie.language.words import WordClass, words
from belie.quantities.parsing import parse_quantities

_CLOSING = "\"'”“’»«)]*_ "


def lay_out(document: Document) -> tuple[str, list[Span]]:
    """The text that claims point into, and where each statement stands in it."""
    places = [statement.source for statement in document.statements if statement.source]
    if document.text is not None and len(places) == len(document.statements):
        return document.text, [Span.of(document.text, *place) for place in places]
    spans: list[Span] = []
    parts, position = [], 0
    for statement in document.statements:
        gap = "" if not spans else " " if statement.start else "\n" if statement.row else "\n\n"
        position += len(gap)
        spans.append(Span(position, position + len(statement.text), statement.text))
        parts.append(gap + statement.text)
        position += len(statement.text)
    return "".join(parts), spans


def claims_in(document: Document) -> Iterator[Statement]:
    return (statement for statement in document.statements if _is_claim(statement))


def without_attribution(text: str, language: Language) -> str:
    """ "According to the article, it rained" claims that it rained."""
    bare = " ".join(_pattern(language, "attribution").sub(" ", text).split())
    return bare if any(map(str.isalnum, bare)) else text


def _is_claim(statement: Statement) -> bool:
    if statement.row:
        return any(statement.row.cells)
    text, language = statement.text.replace("’", "'"), statement.language
    ending = text.rstrip(_CLOSING)[-1:]
    asks = ending == "?" and not re.search(r"\w[,:]? [\"“„«»]\w", text)  # a quoted question is reported
    leads_in = ending == ":" and not parse_quantities(text, language).amounts
    if asks or leads_in or _pattern(language, "chatter").search(text):
        return False
    rest = words(_pattern(language, "courtesies").sub(" ", text), language)
    return sum(word.is_content or word.word_class is WordClass.NUMBER for word in rest) > 0 and len(rest) > 1


@cache
def _pattern(language: Language, name: str) -> re.Pattern[str]:
    choices = "|".join(knowledge(language, "claims")[name])
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
