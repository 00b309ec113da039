"""From a text and its sources to a verdict on each claim."""

from collections.abc import Sequence
from functools import partial

from belie.core.claims import Check, Claim
from belie.core.files import StrPath
from belie.documents.document import Document, once_a_document
from belie.documents.reading import Sources as Paths
from belie.jobs.chunks import Cluster, private_job
from belie.jobs.folders import model_identity
from belie.review.claims.assertions import Assertion
from belie.review.claims.sources import Sources
from belie.review.claims.splitting import claims_in, lay_out
from belie.review.claims.verdicts import Weighed, conclude
from belie.review.claims.weighing import Case, fitted_weights, gather, odds, read
from belie.review.context import contexts

_CLAIMS_AT_ONCE = 32
_laid_out = once_a_document(lay_out)


def check(
    path: StrPath | Document,
    against: Paths | Sources,
    *,
    language: str | None = None,
    model: StrPath | None = None,
    cluster: Cluster | None = None,
) -> Check:
    """Call each claim of a text supported, contradicted or unverified by the sources, with its evidence.

    `path` is a file or a `Document`. `against` is files, folders or `Document`s, or `Sources` made from them,
    which saves reading them again for the next text. `cluster` is a Dask scheduler's address, a Dask client,
    or "local".
    """
    document = path if isinstance(path, Document) else Document.from_file(path, language=language)
    sources = against if isinstance(against, Sources) else Sources(against, language=language)
    return check_against(document, [sources], model, cluster)


def check_against(
    document: Document, sources: Sequence[Sources], model: StrPath | None, cluster: Cluster | None = None
) -> Check:
    settings = [document, [one.documents for one in sources], model_identity(model)]
    with private_job("check", settings, cluster=cluster) as running:
        work = partial(_claims, document, sources, running.sent(model))
        places = list(range(len(assertions_in(document))))
        claims = running.map("Checking claims", work, places, size=_CLAIMS_AT_ONCE, shape=Claim)
    return Check(
        claims=tuple(claims),
        skipped=(*document.skipped, *(entry for one in sources for entry in one.skipped)),
        file=document.file,
        text=_laid_out(document)[0],
        sources=tuple(file for one in sources for file in one.files),
    )


def _claims(
    document: Document, sources: Sequence[Sources], model: StrPath | None, places: Sequence[int]
) -> list[Claim]:
    (_, spans), claims = _laid_out(document), []
    for assertion, grounds in hear([assertions_in(document)[place] for place in places], sources, model):
        weighed = [Weighed(odds(ground, fitted_weights()), ground) for ground in grounds]
        claims.append(conclude(assertion, spans[assertion.statement.index], weighed))
    return claims


@once_a_document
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
