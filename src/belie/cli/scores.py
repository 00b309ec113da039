"""Scores as lines of text, for `eval` and `annotate agreement`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from belie.evaluation.link_scores import LinkScores


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "   ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)])


def decimal(value: float | None, form: str = ".2f") -> str:
    return "n/a" if value is None else format(value, form)


def link_summary(scores: LinkScores) -> str:
    return (
        f"F1 {decimal(scores.spans.f1)} on marked words, {decimal(scores.relations.f1)} on relations, "
        f"{decimal(scores.typed_relations.f1)} with their types"
    )
