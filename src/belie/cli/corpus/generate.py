"""belie corpus generate"""

from pathlib import Path
from typing import Annotated

import typer

from belie.cli.corpus.options import CorpusArgument, OutputArgument, SeedOption, print_written, tally
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import JsonOption, LanguageOption


def generate(
    corpus: CorpusArgument,
    output: OutputArgument,
    texts: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="A document, folder or corpus to take templates from. May be repeated. Default: the corpus.",
        ),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A T5 model that follows instructions.")
    ] = None,
    seed: SeedOption = 0,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Make new hypotheses for an English corpus's premises, for people to rate.

    Example: belie corpus generate snli_1.0_dev.jsonl to-rate.jsonl --texts stories/
    """
    from belie.workbench.generate import generate

    result = generate(
        open_corpus(corpus, column, labels, split, sheet),
        output,
        texts=texts or (),
        model=model,
        language=language,
        seed=seed,
    )
    details = [f"Contexts: {result.contexts:,}. Templates: {result.templates:,}."]
    details += tally("Contexts skipped", result.skipped)
    for way, grades in result.grades.items():
        details += tally(f"From the {way}, predicted", grades) + tally("  dropped", result.dropped[way])
    print_written(result, details, as_json=as_json)
