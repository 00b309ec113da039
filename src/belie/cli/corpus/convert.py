"""belie corpus convert"""

from typing import Annotated

import typer

from belie.cli.corpus.options import (
    CorpusArgument,
    LayoutOption,
    OutputArgument,
    SeedOption,
    SplitsOption,
    print_written,
    split_shares,
    tally,
)
from belie.cli.corpus_options import (
    ColumnOption,
    LabelsOption,
    SheetOption,
    SplitOption,
    assignments,
    open_corpus,
)
from belie.cli.options import JsonOption, LanguageOption


def convert(
    corpus: CorpusArgument,
    output: OutputArgument,
    layout: LayoutOption = "belie",
    keep: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="Keep pairs with this label. May be repeated.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Keep pairs with this value. May be repeated."),
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Drop pairs with a longer text.")
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Drop repeats of a pair and its label.")] = False,
    sample: Annotated[int | None, typer.Option(metavar="N", min=1, help="Keep N pairs at random.")] = None,
    splits: SplitsOption = None,
    two_class: Annotated[
        str | None, typer.Option(metavar="LABEL", help="entailment or contradiction, against the rest.")
    ] = None,
    definite: Annotated[
        bool, typer.Option("--definite", help='Turn "a boy" in both sentences into "the boy".')
    ] = False,
    seed: SeedOption = 0,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Write a corpus in another format, filtered or split anew.

    Example: belie corpus convert SICK.txt sick.parquet --unique --splits train=80,test=20
    """
    from belie.workbench.convert import convert

    result = convert(
        open_corpus(corpus, column, labels, split, sheet),
        output,
        layout=layout.lower(),
        keep=[label for listed in keep or () for label in listed.split(",")],
        where=dict(assignments(where or (), "--where", "genre=fiction")),
        max_words=max_words,
        unique=unique,
        sample=sample,
        splits=split_shares(splits),
        two_class=two_class,
        definite=definite,
        language=language,
        seed=seed,
    )
    referents = {"made definite": result.made_definite, "of unknown gender left": result.left_indefinite}
    details = [
        *tally("Dropped", result.dropped),
        *tally("Splits", result.splits),
        *tally("Pairs with a shared referent", referents),
    ]
    print_written(result, details, as_json=as_json)
