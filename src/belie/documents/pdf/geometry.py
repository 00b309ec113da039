"""Text and rules on a page. Lengths are in points, from the top left corner."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

SMALL_PRINT = 0.93  # of the body's size


class Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    colour: str


@dataclass(slots=True, eq=False)
class Run:
    """Words on one line with no wide gap between them."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    style: Style  # that of its plainest words, so it is bold only if all are

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def size(self) -> float:
        return self.style.size


class Rule(NamedTuple):
    """A horizontal line, or the edge of a shaded band."""

    y: float
    left: float
    right: float


@dataclass(slots=True, eq=False)
class Page:
    number: int
    height: float
    runs: list[Run]
    rules: list[Rule]  # from top to bottom
    pictured: bool = False  # it shows an image or drawing


class Line:
    """The runs at one height, from left to right."""

    __slots__ = ("bottom", "left", "middle", "right", "runs", "size", "style", "text", "top")

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = sorted(runs, key=lambda run: run.left)
        main = max(self.runs, key=lambda run: len(run.text))
        self.text = " ".join(run.text for run in self.runs)
        self.left, self.right = self.runs[0].left, max(run.right for run in self.runs)
        self.top, self.bottom, self.middle = main.top, main.bottom, main.middle
        bold = all(run.style.bold for run in self.runs if len(run.text) > 3)
        self.style, self.size = main.style._replace(bold=main.style.bold and bold), main.size


def lines_of(runs: Iterable[Run]) -> list[Line]:
    groups: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.middle):
        first = groups[-1][0] if groups else None
        if (
            first
            and run.middle - first.middle < 0.45 * max(run.size, first.size)
            and not _collides(run, groups[-1])
        ):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [Line(group) for group in groups]


def _collides(run: Run, others: list[Run]) -> bool:
    return any(min(run.right, other.right) - max(run.left, other.left) > run.size for other in others)


def commonest_size(runs: Iterable[Run]) -> float:
    """The size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for run in runs:
        sizes[run.size] += len(run.text)
    return sizes.most_common(1)[0][0] if sizes else 0


def joined_rules(rules: Iterable[Rule], gap: float) -> list[Rule]:
    """Pieces at one height as one rule, where no more than ``gap`` parts them."""
    joined: list[Rule] = []
    for rule in sorted(rules):
        last = joined[-1] if joined else None
        if last and rule.y == last.y and rule.left <= last.right + gap:
            joined[-1] = last._replace(right=max(last.right, rule.right))
        else:
            joined.append(rule)
    return joined
