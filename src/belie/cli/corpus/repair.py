"""belie corpus repair"""

from pathlib import Path
from typing import Annotated

import typer

from belie.cli.corpus.options import CorpusArgument, LayoutOption, OutputArgument, print_written, tally
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import DeviceOption, JsonOption, LanguageOption, ModelOption


def repair(
    corpus: CorpusArgument,
    output: OutputArgument,
    log: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where each change and its reason go. By default OUTPUT.log.jsonl."
        ),
    ] = None,
    layout: LayoutOption = "belie",
    language: LanguageOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Relabel the pairs that are a contradiction in one direction only.

    Example: belie corpus repair SICK.txt repaired.jsonl
    """
    from belie.workbench.repair import repair

    pairs = open_corpus(corpus, column, labels, split, sheet)
    result = repair(pairs, output, log=log, layout=layout.lower(), language=language, model=model)
    actions = {str(action): count for action, count in result.actions.items()}
    details = [
        *(tally("Asymmetric pairs", actions) or ["No pair is a contradiction in one direction only."]),
        *tally("Relabelled as", result.relabelled_as),
        *tally("Left as they are", {"labelled in one direction only": result.one_direction}),
        f"The log is {result.log}.",
    ]
    print_written(result, details, as_json=as_json)
