"""belie judge"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import DeviceOption, JsonOption, LanguageOption, ModelOption, ReadingOption, print_json
from belie.core.errors import InputError
from belie.core.verdicts import Reading, Verdict

if TYPE_CHECKING:
    from belie.corpus.pairs import Pair

# Small enough that the first lines come soon, and large enough to fill the model's batches.
_CHUNK = 128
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
    from belie.inference.judge import judge_all

    judging = partial(judge_all, reading=reading, language=language, model=model, links=not no_links)
    if file:
        _print_lines(_judged(open_corpus(file, column, labels, split, sheet), judging), as_json)
        return
    assert premise is not None and hypothesis is not None
    (verdict,) = judging([(premise, hypothesis)])
    if as_json:
        print_json(verdict.to_dict())
    else:
        from belie.reports.verdicts import print_verdict

        print_verdict(premise, hypothesis, verdict)


def _judged(
    pairs: Iterator[Pair], judging: Callable[[list[tuple[str, str]]], list[Verdict]]
) -> Iterator[tuple[str, Verdict | None]]:
    from belie.core.progress import progress
    from belie.inference.judge import check_text, is_blank

    with progress("Judging") if not sys.stdout.isatty() else nullcontext(lambda _: None) as advance:
        while chunk := list(islice(pairs, _CHUNK)):
            filled = [pair for pair in chunk if not any(map(is_blank, pair.texts))]
            for pair in filled:
                check_text(max(pair.texts, key=len), f"A text of the pair with id {pair.id}")
            texts = [pair.texts for pair in filled]
            verdicts = dict(zip(texts, judging(texts), strict=True))
            yield from ((pair.id, verdicts.get(pair.texts)) for pair in chunk)
            sys.stdout.flush()
            advance(len(chunk))


def _print_lines(judged: Iterable[tuple[str, Verdict | None]], as_json: bool) -> None:
    from belie.reports.verdicts import print_verdict_line
    from belie.reports.wording import counted

    blank = 0
    for name, verdict in judged:
        blank += verdict is None
        if as_json:
            fields = verdict.to_dict() if verdict else {"label": None, "reason": _BLANK}
            print_json({"id": name, **fields}, indent=None)
        else:
            print_verdict_line(name, verdict, verdict.reason if verdict else _BLANK)
    if blank:
        print(f"Not judged: {counted(blank, 'pair')} with an empty text.", file=sys.stderr)
