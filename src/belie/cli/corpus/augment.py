"""belie corpus augment"""

from typing import Annotated

import typer

from belie.cli.corpus.options import (
    CorpusArgument,
    OutputArgument,
    SeedOption,
    SplitsOption,
    print_written,
    split_shares,
    tally,
)
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import JsonOption, LanguageOption


def augment(
    corpus: CorpusArgument,
    output: OutputArgument,
    kinds: Annotated[
        str,
        typer.Option(metavar="NAMES", help="Some of counts,addition,units,dates,bounds. Default: all."),
    ] = "",
    splits: SplitsOption = None,
    seed: SeedOption = 0,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Make new pairs about numbers from a corpus's sentences.

    Example: belie corpus augment snli_1.0_dev.jsonl sums.jsonl --kinds addition
    """
    from belie.workbench.augment import augment

    result = augment(
        open_corpus(corpus, column, labels, split, sheet),
        output,
        kinds=kinds.lower().replace(",", " ").split(),
        splits=split_shares(splits),
        language=language,
        seed=seed,
    )
    details = [
        *(line for kind, counts in result.kinds.items() for line in tally(kind.capitalize(), counts)),
        f"Sentences with a number: {result.sentences:,}.",
        *(f"  {count:,} skipped for some kind: {reason}" for reason, count in result.skipped.items()),
    ]
    print_written(result, details, as_json=as_json)
