"""The options that say how to read a corpus, shared by every command that takes one."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from belie.core.errors import InputError

if TYPE_CHECKING:
    from belie.corpus.pairs import Pair

_PANEL = "Reading the corpus"

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=NAME",
        help="Name the column for a role: premise, hypothesis, label, id, rating, votes, split... "
        "In a file with no header, give its number from 1; to ignore a role, give -. May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
LabelsOption = Annotated[
    str | None,
    typer.Option(
        "--labels",
        metavar="ORDER",
        help="What 0, 1 and 2 mean, as in entailment,neutral,contradiction. "
        "Or any values, as in yes=entailment,no=not_entailment.",
        rich_help_panel=_PANEL,
    ),
]
SplitOption = Annotated[
    str | None,
    typer.Option(
        "--split", metavar="NAME", help="Read only this split, such as test.", rich_help_panel=_PANEL
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="Read this sheet of a workbook.", rich_help_panel=_PANEL),
]


def open_corpus(
    path: Path, column: list[str] | None, labels: str | None, split: str | None, sheet: str | None
) -> Iterator[Pair]:
    from belie.corpus.reading import read_corpus

    order = labels.split(",") if labels else []
    return read_corpus(
        path,
        columns=dict(assignments(column or [], "--column", "premise=Source")),
        labels=dict(assignments(order, "--labels", "1=entailment")) if "=" in (labels or "") else order,
        split=split,
        sheet=sheet,
    )


def assignments(items: Iterable[str], option: str, example: str) -> Iterator[tuple[str, str]]:
    for item in items:
        key, _, value = map(str.strip, item.partition("="))
        if not (key and value):
            raise InputError(f"{option}: {item!r} needs two sides. Write it as in {example}.")
        yield key, value
