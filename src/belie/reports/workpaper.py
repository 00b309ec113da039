"""An Excel file of everything that a scan checked, the ties that agree included."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

from xlsxwriter import Workbook

from belie.core.files import StrPath, atomic_path
from belie.core.findings import LIKELY, Comparison, Finding, Passage, Report
from belie.reports.wording import KIND_NAMES, coverage_lines, headline, skipped_lines

Cells = Sequence[object]

_SIDES = {"File": 22, "Place": 10, "Passage": 60, "Other files": 22, "Other places": 14, "Other passages": 60}
_FINDINGS = {"Id": 13, "Kind": 22, "Confidence": 12, "Reason": 60, **_SIDES, "Note": 40}
_CHECKS = {"Result": 14, "Kind": 12, "Working": 60, **_SIDES}
_MOST_ROWS = 1_048_575  # under the header of one sheet
_LONGEST_CELL = 32_767


def workpaper(report: Report) -> bytes:
    file = BytesIO()
    with Workbook(file, {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}) as book:
        _sheet(book, "Summary", {headline(report): 110}, [[line] for line in _summary(report)])
        _sheet(book, "Findings", _FINDINGS, [*map(_finding, report.findings)])
        if report.ignored:
            _sheet(book, "Ignored", _FINDINGS, [*map(_finding, report.ignored)])
        checks = [*map(_check, report.comparisons)]
        for number, start in enumerate(range(0, len(checks) or 1, _MOST_ROWS), 1):
            _sheet(
                book, f"Checks {number}" if start else "Checks", _CHECKS, checks[start : start + _MOST_ROWS]
            )
    return file.getvalue()


def write_workpaper(report: Report, path: StrPath) -> None:
    with atomic_path(path, inputs=[document.file for document in report.documents]) as scratch:
        scratch.write_bytes(workpaper(report))


def _sheet(book: Workbook, name: str, columns: dict[str, int], rows: Sequence[Cells]) -> None:
    sheet, wrapped = book.add_worksheet(name), book.add_format({"text_wrap": True, "valign": "top"})
    for index, width in enumerate(columns.values()):
        sheet.set_column(index, index, width, wrapped)
    # "{=...}" would become a formula whatever the workbook's options say.
    sheet.add_write_handler(
        str, lambda _, row, column, text, *style: sheet.write_string(row, column, _fitted(text), *style)
    )
    sheet.write_row(0, 0, list(columns), book.add_format({"bold": True, "bottom": 1}))
    for index, cells in enumerate(rows, 1):
        sheet.write_row(index, 0, cells)
    sheet.freeze_panes(1, 0)
    if len(columns) > 1:
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)


def _fitted(text: str) -> str:
    notice = " [cut at Excel's limit for a cell]"
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - len(notice)] + notice


def _summary(report: Report) -> Iterator[str]:
    yield from coverage_lines(report)
    for document in report.documents:
        pages = f", {document.pages} pages" if document.pages else ""
        yield f"Read {document.file} ({document.language}{pages}, {document.statements} statements)"
    yield from (f"Skipped {line}" for line in skipped_lines(report.skipped))


def _finding(finding: Finding) -> Cells:
    sides = _sides([*finding.passages, *finding.related])
    return (
        finding.id,
        KIND_NAMES[finding.kind],
        round(finding.confidence, 2),
        finding.reason,
        *sides,
        finding.note,
    )


def _check(found: Comparison) -> Cells:
    result = "agrees" if found.agrees else "disagrees" if found.confidence >= LIKELY else "doubtful"
    return result, found.kind.value, found.reason, *_sides([*found.passages, *found.related])


def _sides(passages: Sequence[Passage]) -> Cells:
    def lines(values: Iterable[str]) -> str:
        return "\n".join(dict.fromkeys(values))

    return [
        lines(getattr(passage, part) for passage in side)
        for side in (passages[:1], passages[1:])
        for part in ("file", "place", "text")
    ]
