"""From files to findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from belie.core.files import StrPath
from belie.core.findings import Comparison, Coverage, DocumentSummary, Kind, Report, Skipped
from belie.core.records import Span
from belie.documents.document import Document
from belie.documents.reading import Input, Sources, find_inputs, nothing_read, read_documents
from belie.jobs.chunks import Cluster, private_job
from belie.jobs.folders import model_identity
from belie.review.authors import author, circles
from belie.review.figures.checks import check_figures
from belie.review.figures.reading import read_series
from belie.review.findings import gather_findings
from belie.review.ignoring import read_ignore_file
from belie.review.prose.checks import check_prose
from belie.review.tables.checks import check_tables


@dataclass(frozen=True, slots=True)
class _Survey:
    summary: DocumentSummary | None  # none for a file that was skipped whole
    skipped: tuple[Skipped, ...]
    author: frozenset[str] = frozenset()


class _Part(NamedTuple):
    """Work that needs no other part: one document alone, one author's documents together, or both."""

    inputs: list[Input]
    alone: bool
    together: bool


@dataclass(frozen=True, slots=True)
class _Found:
    arithmetic: list[Comparison]
    prose: list[Comparison]
    figures: list[tuple[str, str, Span]]  # each one's file, statement and place in that


def scan(
    paths: Sources,
    *,
    doubtful: bool = False,
    ignore: StrPath | None = None,
    language: str | None = None,
    model: StrPath | None = None,
    cluster: Cluster | None = None,
) -> Report:
    """Find contradictions within and between documents: files, folders or `Document`s.

    `doubtful` keeps the less likely findings too. `ignore` names a file of ids to leave out.
    `cluster` is a Dask scheduler's address, a Dask client, or "local".
    """
    notes = read_ignore_file(ignore) if ignore else {}
    inputs = find_inputs(paths, language=language)
    with private_job("scan", model_identity(model), cluster=cluster) as running:
        surveys = running.map("Reading", _survey, inputs, size=1, shape=_Survey)
        skipped = [entry for survey in surveys for entry in survey.skipped]
        authors = {one: survey.author for one, survey in zip(inputs, surveys, strict=True) if survey.summary}
        if not authors:
            raise nothing_read(inputs, skipped)
        compare = partial(_compare, model=running.sent(model))
        found = running.map("Scanning", compare, _parts(circles(authors)), size=1, shape=_Found)
    comparisons = [one for part in found for one in part.arithmetic]
    comparisons += (one for part in found for one in part.prose)
    findings = gather_findings(comparisons)
    new = [finding for finding in findings if finding.id not in notes]
    shown = [finding for finding in new if doubtful or not finding.doubtful]
    documents = tuple(survey.summary for survey in surveys if survey.summary)
    return Report(
        findings=tuple(shown),
        documents=documents,
        skipped=tuple(skipped),
        coverage=_coverage(documents, found, len(new) - len(shown)),
        ignored=tuple(
            replace(finding, note=notes[finding.id]) for finding in findings if finding.id in notes
        ),
        comparisons=tuple(comparisons),
    )


def _survey(inputs: Sequence[Input]) -> list[_Survey]:
    return [
        _Survey(
            DocumentSummary(read.file, read.language, read.pages, len(read.statements)),
            read.skipped,
            author(read),
        )
        if isinstance(read := one.read, Document)
        else _Survey(None, (read,))
        for one in inputs
    ]


def _parts(groups: Sequence[list[Input]]) -> list[_Part]:
    """The largest first, so that no cluster is left waiting for it."""
    groups = sorted(groups, key=len, reverse=True)
    return [
        *(_Part(group, alone=len(group) == 1, together=True) for group in groups),
        *(_Part([one], alone=True, together=False) for group in groups if len(group) > 1 for one in group),
    ]


def _compare(parts: Sequence[_Part], model: StrPath | None) -> list[_Found]:
    found = []
    for inputs, alone, together in parts:
        documents, _ = read_documents(inputs)
        arithmetic = [*check_tables(documents[0])] if alone else []
        arithmetic += check_figures(documents, model=model) if together else ()
        prose = [*check_prose(documents, model=model, within=alone)]
        found.append(_Found(arithmetic, prose, _figures(documents) if together else []))
    return found


def _figures(documents: Sequence[Document]) -> list[tuple[str, str, Span]]:
    return [
        (document.file, figure.statement.text, figure.amount.span)
        for document in documents
        for series in read_series(document)
        for figure in series.figures
    ]


def _coverage(documents: Sequence[DocumentSummary], parts: Sequence[_Found], doubtful: int) -> Coverage:
    figures = {figure for part in parts for figure in part.figures}
    arithmetic = [found for part in parts for found in part.arithmetic]
    marked: dict[tuple[str, str], set[Span]] = defaultdict(set)
    for found in arithmetic:
        for passage in (*found.passages, *found.related):
            marked[passage.file, passage.text].update(passage.highlights)
    kinds = Counter(found.kind for found in arithmetic)
    return Coverage(
        statements=sum(document.statements for document in documents),
        figures=len(figures),
        figures_unchecked=sum(
            not any(map(span.overlaps, marked[file, text])) for file, text, span in figures
        ),
        totals=kinds[Kind.TOTAL] + kinds[Kind.COUNT],
        derivations=kinds[Kind.DERIVED] + kinds[Kind.DIRECTION],
        ties=kinds[Kind.FIGURE] + kinds[Kind.DATE],
        sentence_pairs=sum(len(part.prose) for part in parts),
        doubtful=doubtful,
    )
