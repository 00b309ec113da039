"""Options and output that the corpus commands share."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from belie.cli.corpus_options import assignments
from belie.cli.options import print_json
from belie.core.errors import InputError

if TYPE_CHECKING:
    from belie.corpus.writing import Written

CorpusArgument = Annotated[
    Path, typer.Argument(help="Sentence pairs: CSV, TSV, JSON Lines, Parquet or Excel. Text may be gzipped.")
]
OutputArgument = Annotated[
    Path, typer.Argument(help="The new file. Its name gives the format: .jsonl, .csv, .tsv, .parquet, .xlsx.")
]
LayoutOption = Annotated[
    str, typer.Option("--layout", metavar="NAME", help="Whose column names to write: belie, sick or snli.")
]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same output.")]
SplitsOption = Annotated[
    str | None,
    typer.Option("--splits", metavar="SHARES", help="Make new splits, as in train=80,dev=10,test=10."),
]


def split_shares(splits: str | None) -> dict[str, float]:
    shares = assignments(splits.split(",") if splits else [], "--splits", "train=80,test=20")
    try:
        return {name: float(share.removesuffix("%")) for name, share in shares}
    except ValueError as error:
        raise InputError("--splits: a share is a number, as in train=80,test=20.") from error


def print_written(result: Written, details: Iterable[str] = (), *, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    from belie.reports.terminal import console, plain
    from belie.reports.wording import counted

    for line in (f"Wrote {counted(result.pairs, 'pair')} to {result.file}.", *details):
        console().print(plain(line), soft_wrap=True)


def tally(title: str, counts: Mapping[str, int]) -> list[str]:
    """One line such as "Dropped: 12 too long, 3 repeated.", or none if nothing was counted."""
    listed = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    return [f"{title}: {listed}."] if listed else []
