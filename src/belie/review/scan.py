"""From files to findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from belie.core.files import StrPath
from belie.core.findings import Comparison, Coverage, DocumentSummary, Kind, Report
from belie.core.records import Span
from belie.documents.document import Document
from belie.documents.reading import Sources, read_documents
from belie.review.figures.checks import check_figures
from belie.review.figures.reading import read_series
from belie.review.findings import gather_findings
from belie.review.ignoring import read_ignore_file
from belie.review.prose.checks import check_prose
from belie.review.tables.checks import check_tables


def scan(
    paths: Sources,
    *,
    doubtful: bool = False,
    ignore: StrPath | None = None,
    language: str | None = None,
    model: StrPath | None = None,
) -> Report:
    """Find contradictions within and between documents: files, folders or `Document`s.

    `doubtful` keeps the less likely findings too. `ignore` names a file of ids to leave out.
    """
    notes = read_ignore_file(ignore) if ignore else {}
    documents, skipped = read_documents(paths, language=language)
    arithmetic = [found for document in documents for found in check_tables(document)]
    arithmetic += check_figures(documents, model=model)
    prose = [*check_prose(documents, model=model)]
    findings = gather_findings([*arithmetic, *prose])
    new = [finding for finding in findings if finding.id not in notes]
    shown = [finding for finding in new if doubtful or not finding.doubtful]
    return Report(
        findings=tuple(shown),
        documents=tuple(
            DocumentSummary(document.file, document.language, document.pages, len(document.statements))
            for document in documents
        ),
        skipped=tuple(skipped),
        coverage=_coverage(documents, arithmetic, len(prose), len(new) - len(shown)),
        ignored=tuple(
            replace(finding, note=notes[finding.id]) for finding in findings if finding.id in notes
        ),
        comparisons=(*arithmetic, *prose),
    )


def _coverage(
    documents: Sequence[Document], arithmetic: Sequence[Comparison], pairs: int, doubtful: int
) -> Coverage:
    figures = {
        (document.file, figure.statement.text, figure.amount.span)
        for document in documents
        for series in read_series(document)
        for figure in series.figures
    }
    marked: dict[tuple[str, str], set[Span]] = defaultdict(set)
    for found in arithmetic:
        for passage in (*found.passages, *found.related):
            marked[passage.file, passage.text].update(passage.highlights)
    kinds = Counter(found.kind for found in arithmetic)
    return Coverage(
        statements=sum(len(document.statements) for document in documents),
        figures=len(figures),
        figures_unchecked=sum(
            not any(map(span.overlaps, marked[file, text])) for file, text, span in figures
        ),
        totals=kinds[Kind.TOTAL] + kinds[Kind.COUNT],
        derivations=kinds[Kind.DERIVED] + kinds[Kind.DIRECTION],
        ties=kinds[Kind.FIGURE] + kinds[Kind.DATE],
        sentence_pairs=pairs,
        doubtful=doubtful,
    )
