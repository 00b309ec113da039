"""Several models side by side, and their scores by kind of pair, as lines of text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from belie.cli.scores import aligned, decimal

if TYPE_CHECKING:
    from belie.evaluation.comparison import Comparison, Measure
    from belie.evaluation.evaluate import Evaluation


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    if labelled := [(result, result.labels) for result in comparison.models if result.labels]:
        labelled.sort(key=lambda entry: -entry[1].accuracy)
        best, scale = labelled[0]
        rows = [
            [
                result.model,
                f"{scores.accuracy:.1%}",
                "{:.1%} to {:.1%}".format(*scores.interval),
                decimal(scores.macro_f1),
                _chance(comparison, "accuracy", best, result),
            ]
            for result, scores in labelled
        ]
        yield f"Classes         {', '.join(scale.classes)}"
        yield f"                always the commonest label: {scale.majority_accuracy:.1%}"
        yield ""
        yield from aligned([["model", "accuracy", "95% interval", "macro F1", "p against the best"], *rows])
        yield "p is from McNemar's exact test, with Holm's correction. Above 0.05, the gap may be chance."
        yield from kind_lines([result for result, _ in labelled])
    if rated := [(result, result.ratings) for result in comparison.models if result.ratings]:
        rated.sort(key=lambda entry: entry[1].mse)
        rows = [
            [
                result.model,
                decimal(scores.mse),
                decimal(scores.spearman),
                _chance(comparison, "mse", rated[0][0], result),
            ]
            for result, scores in rated
        ]
        yield ""
        yield from aligned([["model", "MSE", "rho", "p against the best"], *rows])
        yield "p is from a paired t-test on squared errors, with Holm's correction."
        yield f"Always the middle rating: MSE {rated[0][1].middle_mse:.2f}"


def kind_lines(results: Sequence[Evaluation]) -> Iterator[str]:
    kinds = results[0].kinds
    if len(results) == 1:
        rows = [
            [
                kind,
                f"{s.pairs:,}",
                f"{s.errors:,}",
                f"{s.accuracy:.1%}",
                f"{s.contradictions:,}",
                decimal(s.recall, ".1%"),
            ]
            for kind, s in kinds.items()
        ]
        yield ""
        yield from aligned([["kind", "pairs", "errors", "accuracy", "contradictions", "found"], *rows])
        return
    names = [result.model for result in results]
    accuracies = [
        [kind, f"{score.pairs:,}", *(f"{result.kinds[kind].accuracy:.1%}" for result in results)]
        for kind, score in kinds.items()
    ]
    recalls = [
        [kind, f"{score.contradictions:,}", *(f"{result.kinds[kind].recall:.1%}" for result in results)]
        for kind, score in kinds.items()
        if score.contradictions
    ]
    for title, rows in (("accuracy by kind", accuracies), ("contradictions found", recalls)):
        if rows:
            yield ""
            yield from aligned([[title, "pairs", *names], *rows])


def _chance(comparison: Comparison, measure: Measure, best: Evaluation, other: Evaluation) -> str:
    for found in comparison.differences:
        if found.measure == measure and {found.first, found.second} == {best.model, other.model}:
            return "< 0.001" if found.p < 0.001 else f"{found.p:.3f}"
    return "-"
