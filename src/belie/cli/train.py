"""belie train, and belie attention"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from belie.cli.corpus.options import CorpusArgument, SeedOption, tally
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import JsonOption, LanguageOption, print_json
from belie.cli.scores import decimal
from belie.models.devices import Device
from belie.models.trained.card import Architecture, Card


def _count(help: str) -> Any:
    return typer.Option(metavar="N", help=help)


def train(
    corpus: CorpusArgument,
    model: Annotated[
        Architecture,
        typer.Option(metavar="NAME", case_sensitive=False, help=f"One of {', '.join(Architecture)}."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the model.")],
    binary: Annotated[bool, typer.Option("--binary", help="Learn contradiction against the rest.")] = False,
    validation: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Default: the corpus's dev or trial split, or else a tenth of it."),
    ] = None,
    vectors: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A GloVe or fastText text file, or a checkpoint. Default: a multilingual checkpoint.",
        ),
    ] = None,
    number_aware: Annotated[
        bool, typer.Option("--number-aware", help="Add each number's size to its word vector.")
    ] = False,
    checkpoint: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="What head and transformer start from. Default: the judge's."),
    ] = None,
    epochs: Annotated[int | None, _count("At most this many. Default: 30, or 3 for transformer.")] = None,
    patience: Annotated[
        int | None, _count("Stop after this many epochs with no gain. Default: 4, or 1 for transformer.")
    ] = None,
    batch_size: Annotated[int | None, _count("Pairs in a step. Default: 32.")] = None,
    learning_rate: Annotated[float | None, _count("Default: 0.001, or 0.00003 for transformer.")] = None,
    hidden: Annotated[int | None, _count("The width of a network. Default: 128, or 256 for rnn.")] = None,
    dropout: Annotated[float | None, _count("Default: 0.3.")] = None,
    seed: SeedOption = 0,
    device: Annotated[
        Device | None, typer.Option(case_sensitive=False, help="Default: a GPU when there is one.")
    ] = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Fit a model to a corpus. After a kill, the same command resumes.

    Example: belie train SICK.txt --model esim --out sick-esim
    """
    from belie.reports.terminal import console, plain
    from belie.training.train import CURVE, train

    card = train(
        open_corpus(corpus, column, labels, split, sheet),
        model=model,
        out=out,
        binary=binary,
        validation=validation and open_corpus(validation, column, labels, None, sheet),
        vectors=vectors,
        number_aware=number_aware,
        checkpoint=checkpoint,
        epochs=epochs,
        patience=patience,
        batch_size=batch_size,
        learning_rate=learning_rate,
        hidden=hidden,
        dropout=dropout,
        seed=seed,
        language=language,
        device=device,
        report=lambda line: console(stderr=True).print(plain(line), soft_wrap=True),
    )
    if as_json:
        print_json(card.to_dict())
    else:
        print(*_summary(card), f"Wrote {out}. Its learning curve is {out / CURVE}.", sep="\n")


def _summary(card: Card) -> Iterator[str]:
    data, scores = card.data, card.scores
    yield f"Trained {card.model} on {data['training_pairs']:,} pairs: {', '.join(card.labels) or 'ratings'}."
    yield from tally("Left out", data["left_out"])
    if card.model.rates:
        result = f"MSE {scores['mse']:.2f}, Spearman's rho {decimal(scores['spearman'])}"
    else:
        result = "accuracy {accuracy:.1%}; always the commonest label: {majority_accuracy:.1%}".format_map(
            scores
        )
    yield f"On {data['validation_pairs']:,} validation pairs: {result}."


def attention(
    premise: Annotated[str, typer.Argument(help="The first text.")],
    hypothesis: Annotated[str, typer.Argument(help="The second text.")],
    model: Annotated[Path, typer.Option(metavar="DIR", help="A folder trained as attention or esim.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The picture: .png, .svg or .pdf.")],
    as_json: JsonOption = False,
) -> None:
    """Draw a trained model's attention for a pair as a heat map.

    Example: belie attention "A dog runs." "A cat sleeps." --model sick-esim --out map.png
    """
    from belie.training.attention import attention

    result = attention(premise, hypothesis, model=model, out=out)
    if as_json:
        print_json(result.to_dict())
    else:
        print(f"{result.label}, {result.probabilities[result.label]:.0%}. Wrote {out}.")
