"""belie eval"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from belie.cli.comparison import comparison_lines, kind_lines
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import DeviceOption, JsonOption, LanguageOption, ReadingOption, print_json
from belie.cli.scores import aligned, decimal, link_summary
from belie.core.verdicts import LABELS, Reading

if TYPE_CHECKING:
    from belie.evaluation.comparison import Comparison
    from belie.evaluation.evaluate import Evaluation
    from belie.evaluation.scores import LabelScores


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(help="Pairs with labels or ratings: CSV, TSV, JSON Lines, Parquet or Excel.")
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A trained folder, or a checkpoint to put behind the judge. Repeat it to compare several; "
            "'judge' names the judge itself.",
        ),
    ] = None,
    binary: Annotated[bool, typer.Option("--binary", help="Score contradiction against the rest.")] = False,
    bare: Annotated[
        bool, typer.Option("--bare", help="Score checkpoints without the judge, as trained folders are.")
    ] = False,
    device: DeviceOption = None,
    reading: ReadingOption = Reading.STRICT,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Score the judge or trained models against a corpus's labels or ratings.

    Example: belie eval SICK.txt --split test --model sick-esim --model judge
    """
    from belie.evaluation.comparison import compare
    from belie.evaluation.evaluate import evaluate

    pairs = open_corpus(corpus, column, labels, split, sheet)
    result: Evaluation | Comparison
    lines: Iterator[str]
    if model and len(model) > 1:
        result = compare(pairs, model, reading=reading, language=language, binary=binary, bare=bare)
        lines = chain(_counts(result.models[0], ""), comparison_lines(result))
    else:
        name = model[0] if model else None
        result = evaluate(pairs, reading=reading, language=language, model=name, binary=binary, bare=bare)
        lines = _summary(result)
    if as_json:
        print_json(result.to_dict())
    else:
        print("\n".join(lines))


def _counts(result: Evaluation, manner: str) -> Iterator[str]:
    yield f"Pairs scored    {result.pairs:,}{manner}"
    left_out = {"with no label": result.unlabelled, "with an empty text": result.blank}
    if any(left_out.values()):
        yield "Left out        " + ", ".join(f"{count:,} {why}" for why, count in left_out.items() if count)


def _summary(result: Evaluation) -> Iterator[str]:
    yield from _counts(
        result, f", in the {result.reading} reading" if result.reading else ", by the model alone"
    )
    if result.labels:
        yield from _label_lines(result.labels)
        yield from _part_of(result.labels.pairs, result.pairs, "label")
    if ratings := result.ratings:
        yield f"Ratings         MSE {ratings.mse:.2f}, Spearman's rho {decimal(ratings.spearman)}"
        yield f"                always the middle rating: MSE {ratings.middle_mse:.2f}"
        yield from _part_of(ratings.pairs, result.pairs, "rating")
    if links := result.links:
        yield f"Links           {link_summary(links)}, against {links.comparisons:,} answers"
    if (symmetry := result.symmetry).contradictions:
        yield (
            f"One way only    {symmetry.one_way:,} of {symmetry.contradictions:,} "
            f"predicted contradictions ({symmetry.share:.1%})"
        )
    if result.labels:
        yield ""
        yield from _class_table(result.labels)
        yield ""
        yield from _confusion_table(result.labels)
        yield from kind_lines([result])


def _label_lines(scores: LabelScores) -> Iterator[str]:
    low, high = scores.interval
    yield f"Accuracy        {scores.accuracy:.1%} (95% interval {low:.1%} to {high:.1%})"
    if len(scores.classes) < len(LABELS):
        exact = "" if scores.three_way_accuracy is None else f"; three-way: {scores.three_way_accuracy:.1%}"
        yield f"                two classes, so scored as {next(iter(scores.classes))} or not{exact}"
    yield f"                always the commonest label: {scores.majority_accuracy:.1%}"
    yield f"Macro F1        {scores.macro_f1:.2f}"
    if found := scores.contradiction:
        yield (
            f"Contradiction   against the rest: accuracy {found.accuracy:.1%}, F1 {decimal(found.f1)}, "
            f"ROC AUC {decimal(found.roc_auc)}"
        )
    error, brier = scores.calibration.expected_error, scores.calibration.brier
    yield f"Calibration     expected error {error:.3f}, Brier score {brier:.3f}"


def _part_of(part: int, whole: int, what: str) -> Iterator[str]:
    if part < whole:
        yield f"                on the {part:,} pairs that have a {what}"


def _class_table(scores: LabelScores) -> Iterator[str]:
    rows = [
        [name, f"{score.pairs:,}", *map(decimal, (score.precision, score.recall, score.f1))]
        for name, score in scores.classes.items()
    ]
    return aligned([["", "pairs", "precision", "recall", "F1"], *rows])


def _confusion_table(scores: LabelScores) -> Iterator[str]:
    rows = [[name, *(f"{count:,}" for count in row.values())] for name, row in scores.confusion.items()]
    return aligned([["gold \\ predicted", *scores.confusion], *rows])
