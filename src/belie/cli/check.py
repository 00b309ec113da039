"""belie check"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from belie.cli.options import (
    ClusterOption,
    DeviceOption,
    HtmlOption,
    JsonOption,
    LanguageOption,
    ModelOption,
    print_json,
)
from belie.core.errors import InputError
from belie.core.files import check_output

_AGAINST = "--against"


class CheckCommand(TyperCommand):
    """Lets several paths follow one --against, as a shell's wildcard delivers them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        listing = False
        for word in args:
            if word.startswith("-"):
                listing = word.partition("=")[0] == _AGAINST
            elif listing and spread[-1] != _AGAINST:
                spread.append(_AGAINST)
            spread.append(word)
        return super().parse_args(ctx, spread)


def check(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="The text to check, or a .jsonl file of answers with their own sources."
        ),
    ],
    against: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH...", help="The sources: PDF, DOCX, HTML, Markdown or text files, or folders."
        ),
    ] = None,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    language: LanguageOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Call each claim of a text supported, contradicted or unverified by its sources.

    Exits with 0 if no claim is contradicted, 1 if one is, and 2 on an error.

    Example: belie check answer.md --against annual-report.pdf --html claims.html
    """
    from belie.core.claims import Batch, Check
    from belie.reports.claims import print_batch, print_check
    from belie.reports.terminal import print_skipped
    from belie.review.claims.batches import SUFFIXES, check_answers
    from belie.review.claims.checking import check

    if html:
        check_output(html, [file, *(against or ())])
    result: Batch | Check
    if file.suffix.lower() in SUFFIXES:
        result = check_answers(file, against, language=language, model=model, cluster=cluster)
    elif against:
        result = check(file, against, language=language, model=model, cluster=cluster)
    else:
        raise InputError(f"{file}: there is nothing to check it against. Name the sources after --against.")
    print_skipped(result.skipped)
    if as_json:
        print_json(result.to_dict())
    elif isinstance(result, Batch):
        print_batch(result)
    else:
        print_check(result)
    if html:
        from belie.reports.pages import check_page, write_page

        checks = [answer.check for answer in result.answers] if isinstance(result, Batch) else [result]
        read = {source for one in checks for source in one.sources}
        write_page(check_page(result, saved_at=html), html, inputs=[file, *read])
    raise typer.Exit(1 if result.contradicted else 0)
