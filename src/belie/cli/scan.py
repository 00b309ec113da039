"""belie scan"""

from pathlib import Path
from typing import Annotated

import typer

from belie.cli.options import (
    ClusterOption,
    DeviceOption,
    HtmlOption,
    JsonOption,
    LanguageOption,
    ModelOption,
    print_json,
)
from belie.core.files import check_output


def scan(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="PDF, DOCX, HTML, Markdown or text files, or folders of them."
        ),
    ],
    as_json: JsonOption = False,
    html: HtmlOption = None,
    workpaper: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an Excel file of everything checked.")
    ] = None,
    doubtful: Annotated[bool, typer.Option("--all", help="Show doubtful findings too.")] = False,
    ignore: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Ids of findings to leave out, one a line, with notes."),
    ] = None,
    language: LanguageOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Find contradictions within and between documents.

    Exits with 0 if there is none, 1 if there is one, and 2 on an error.

    Example: belie scan annual-report.pdf --html findings.html
    """
    from belie.reports.terminal import print_report, print_skipped
    from belie.review.scan import scan

    inputs = [*paths, *filter(None, [ignore])]
    for output in filter(None, (html, workpaper)):
        check_output(output, inputs)
    report = scan(paths, doubtful=doubtful, ignore=ignore, language=language, model=model, cluster=cluster)
    print_skipped(report.skipped)
    if as_json:
        print_json(report.to_dict())
    else:
        print_report(report)
    if html:
        from belie.reports.pages import scan_page, write_page

        write_page(
            scan_page(report, saved_at=html), html, inputs=[document.file for document in report.documents]
        )
    if workpaper:
        from belie.reports.workpaper import write_workpaper

        write_workpaper(report, workpaper)
    raise typer.Exit(1 if report.findings else 0)
