"""belie corpus translate"""

from typing import Annotated

import typer

from belie.cli.corpus.options import CorpusArgument, OutputArgument, print_written, tally
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import ClusterOption, JsonOption, LanguageOption, ReadingOption
from belie.core.verdicts import Reading


def translate(
    corpus: CorpusArgument,
    output: OutputArgument,
    to: Annotated[str, typer.Option(metavar="de|cs", help="The language to translate into.")],
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A Marian or T5 model: a hub name or a folder. Default: Opus-MT."),
    ] = None,
    prompt: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Names the language to a multilingual model, as in '>>ces<<'."),
    ] = None,
    beams: Annotated[int, typer.Option(metavar="N", min=1, max=16, help="1 is the fastest.")] = 2,
    quick: Annotated[bool, typer.Option("--quick", help="Skip the checks that need a model.")] = False,
    reading: ReadingOption = Reading.STRICT,
    language: LanguageOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Translate an English corpus on this machine, and flag likely bad translations.

    Example: belie corpus translate snli_1.0_dev.jsonl dev-de.jsonl --to de --reading scene
    """
    from belie.workbench.translate import translate

    result = translate(
        open_corpus(corpus, column, labels, split, sheet),
        output,
        to=to.lower(),
        model=model,
        prompt=prompt,
        beams=beams,
        quick=quick,
        reading=reading,
        language=language,
        cluster=cluster,
    )
    details = [
        f"Distinct sentences: {result.sentences:,}, translated with {result.model}.",
        *tally(f"Pairs flagged, {result.flagged:,} in all (see the column flag_reasons)", result.flags),
    ]
    print_written(result, details, as_json=as_json)
