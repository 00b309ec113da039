"""belie judge"""

import sys
from collections.abc import Iterable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import (
    ClusterOption,
    DeviceOption,
    JsonOption,
    LanguageOption,
    ModelOption,
    ReadingOption,
    print_json,
)
from belie.core.errors import InputError
from belie.core.verdicts import Reading, Verdict

_BLANK = "Not judged: one of the two texts is empty."


def judge(
    premise: Annotated[str | None, typer.Argument(help="What is taken as true.", show_default=False)] = None,
    hypothesis: Annotated[str | None, typer.Argument(help="What is in question.", show_default=False)] = None,
    file: Annotated[
        Path | None,
        typer.Option("--file", metavar="CORPUS", help="Judge every pair of a corpus, one verdict a line."),
    ] = None,
    reading: ReadingOption = Reading.STRICT,
    language: LanguageOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
    cluster: ClusterOption = None,
    no_links: Annotated[bool, typer.Option("--no-links", help="Do not mark the words that decide.")] = False,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Say whether one text entails or contradicts another, and why.

    Example: belie judge "The hall seats 300 people." "The hall has room for over 500."
    """
    if (premise is not None) if file else (hypothesis is None):
        raise InputError(
            'Give two texts, each in quotes, or else a corpus: belie judge "A" "B", or --file CORPUS.'
        )
    if file:
        from belie.workbench.judging import judge_corpus

        pairs = open_corpus(file, column, labels, split, sheet)
        judged = judge_corpus(
            pairs, reading=reading, language=language, model=model, links=not no_links, cluster=cluster
        )
        with closing(judged):
            _print_lines(judged, as_json)
        return
    if cluster:
        raise InputError("--cluster is for a corpus. Add --file CORPUS, or leave it out for one pair.")
    from belie.inference.judge import judge

    assert premise is not None and hypothesis is not None
    verdict = judge(premise, hypothesis, reading=reading, language=language, model=model, links=not no_links)
    if as_json:
        print_json(verdict.to_dict())
    else:
        from belie.reports.verdicts import print_verdict

        print_verdict(premise, hypothesis, verdict)


def _print_lines(judged: Iterable[tuple[str, Verdict | None]], as_json: bool) -> None:
    from belie.core.progress import progress
    from belie.reports.verdicts import print_verdict_line
    from belie.reports.wording import counted

    blank = 0
    with progress("Judging") if not sys.stdout.isatty() else nullcontext(lambda _: None) as advance:
        for name, verdict in judged:
            blank += verdict is None
            if as_json:
                fields = verdict.to_dict() if verdict else {"label": None, "reason": _BLANK}
                print_json({"id": name, **fields}, indent=None)
            else:
                print_verdict_line(name, verdict, verdict.reason if verdict else _BLANK)
            sys.stdout.flush()
            advance(1)
    if blank:
        print(f"Not judged: {counted(blank, 'pair')} with an empty text.", file=sys.stderr)
