"""From a text and its sources to a verdict on each claim."""

from collections.abc import Sequence

from belie.core.claims import Check
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.documents.document import Document
from belie.documents.reading import Source
from belie.documents.reading import Sources as Paths
from belie.review.claims.assertions import Assertion
from belie.review.claims.sources import Sources
from belie.review.claims.splitting import claims_in, lay_out
from belie.review.claims.verdicts import Weighed, conclude
from belie.review.claims.weighing import Case, fitted_weights, gather, odds, read
from belie.review.context import contexts

_CLAIMS_AT_ONCE = 32


def check(
    path: Source, against: Paths | Sources, *, language: str | None = None, model: StrPath | None = None
) -> Check:
    """Call each claim of a text supported, contradicted or unverified by the sources, with its evidence.

    `path` is a file or a `Document`. `against` is files, folders or `Document`s, or `Sources` made from them,
    which saves reading them again for the next text.
    """
    document = path if isinstance(path, Document) else Document.from_file(path, language=language)
    sources = against if isinstance(against, Sources) else Sources(against, language=language)
    return check_against(document, [sources], model)


def check_against(document: Document, sources: Sequence[Sources], model: StrPath | None) -> Check:
    text, spans = lay_out(document)
    assertions, claims = assertions_in(document), []
    with progress("Checking claims", len(assertions)) as advance:
        for start in range(0, len(assertions), _CLAIMS_AT_ONCE):
            for assertion, grounds in hear(assertions[start : start + _CLAIMS_AT_ONCE], sources, model):
                weighed = [Weighed(odds(ground, fitted_weights()), ground) for ground in grounds]
                claims.append(conclude(assertion, spans[assertion.statement.index], weighed))
                advance(1)
    return Check(
        claims=tuple(claims),
        skipped=(*document.skipped, *(entry for one in sources for entry in one.skipped)),
        file=document.file,
        text=text,
        sources=tuple(file for one in sources for file in one.files),
    )


def assertions_in(document: Document) -> list[Assertion]:
    known = contexts(document)
    return [Assertion.of(statement, known[statement.index]) for statement in claims_in(document)]


def hear(assertions: Sequence[Assertion], sources: Sequence[Sources], model: StrPath | None) -> list[Case]:
    """Each claim with the grounds for and against it in all the sources, as the model reads them."""
    cases: list[Case] = [(assertion, []) for assertion in assertions]
    for index in (one.index for one in sources if one.index.entries and assertions):
        for (_, grounds), search in zip(cases, index.search(assertions), strict=True):
            grounds += gather(search)
    read(cases, model)
    return cases
