"""Reading order. A page is cut at its gutters, but never between a table's labels and its figures."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from belie.documents.grids.cells import is_figure, is_wordy
from belie.documents.pdf.geometry import Line, Page, Rule, Run, commonest_size, joined_rules, lines_of

# In units of the type's size.
NARROWEST_COLUMN, NARROWEST_GUTTER = 9, 0.45
CELL_GAP = 6  # points between the pieces of a rule that is drawn cell by cell
DEEPEST = 30  # cuts within cuts; no real layout comes near


def regions(page: Page) -> list[list[Line]]:
    """The page's columns and full-width stretches, in reading order."""
    rules = joined_rules(page.rules, gap=CELL_GAP)
    return [lines_of(runs) for runs in _cut(page.runs, rules, DEEPEST) if runs]


def _cut(runs: list[Run], rules: list[Rule], depth: int) -> Iterator[list[Run]]:
    size = commonest_size(runs)
    bands = [(x, band) for x in _edges(runs, size) for band in _bands(runs, rules, x, size)] if depth else []
    for x, band in sorted(bands, key=lambda found: -len(found[1])):
        left, right = [run for run in band if run.left < x], [run for run in band if run.left >= x]
        if left and right and _are_columns(left, right, x, size):
            inside, top = set(band), min(run.middle for run in band)
            above = [run for run in runs if run not in inside and run.middle < top]
            below = [run for run in runs if run not in inside and run.middle >= top]
            for part in (above, left, right, below):
                yield from _cut(part, rules, depth - 1)
            return
    yield runs


def _edges(runs: list[Run], size: float) -> list[float]:
    """Where a column might start: just left of where lines of words do."""
    margin = min((run.left for run in runs), default=0) + NARROWEST_COLUMN * size
    starts: defaultdict[int, list[Run]] = defaultdict(list)
    for run in runs:
        if run.left > margin and not is_figure(run.text):
            starts[round(run.left / 3)].append(run)
    groups = (
        group
        for group in starts.values()
        if len(group) > 2 or any(run.width > NARROWEST_COLUMN * size for run in group)
    )
    return sorted(min(run.left for run in group) - 1.5 for group in groups)


def _bands(runs: list[Run], rules: list[Rule], x: float, size: float) -> Iterator[list[Run]]:
    """The runs of each stretch in which nothing crosses the gutter that ends at ``x``."""
    start = x + 1.5 - NARROWEST_GUTTER * size
    crossing = {run for run in runs if run.left < x and run.right > start}
    walls = [y for run in crossing for y in (run.top, run.bottom)]
    walls = sorted(walls + [rule.y for rule in rules if rule.left < start - size and rule.right > x + size])
    between = defaultdict(list)
    for run in runs:
        between[bisect_right(walls, run.middle)].append(run)
    for index, band in between.items():
        if len(band) > 2 and crossing.isdisjoint(band):
            top, bottom = walls[index - 1] if index else None, walls[index] if index < len(walls) else None
            yield _trimmed(band, top, bottom, size)


def _trimmed(band: list[Run], top: float | None, bottom: float | None, size: float) -> list[Run]:
    """Leave out the few lines that cling to what crosses above or below, such as a wide table's header."""
    band = sorted(band, key=lambda run: run.top)
    start, end, reached = 0, len(band), band[0].bottom
    for index, (before, run) in enumerate(pairwise(band), 1):
        reached = max(reached, before.bottom)
        gap = run.top - reached
        if top is not None and gap > size and reached - top < 3 * size and band[0].top - top < gap / 2:
            start = index
        if (
            bottom is not None
            and gap > size
            and bottom - run.top < 5 * size
            and bottom - band[-1].bottom < gap / 2
        ):
            end = index
            break
    return band[start:end]


def _are_columns(left_runs: list[Run], right_runs: list[Run], x: float, size: float) -> bool:
    width = NARROWEST_COLUMN * size
    if x - min(run.left for run in left_runs) < width or max(run.right for run in right_runs) - x < width:
        return False
    left, right = lines_of(left_runs), lines_of(right_runs)
    at_edge = [line for line in right if line.left < x + 3 * size and not is_figure(line.runs[0].text)]
    if _flows(left, x, size) and _share_level(left, right) < 0.5:
        return True  # running text beside a picture's labels
    if len(at_edge) < 0.4 * len(right) or not any(is_wordy(line.runs[0].text) for line in at_edge):
        return False
    left_rows, right_rows = (
        [line for line in left if _has_figures(line)],
        [line for line in right if _has_figures(line)],
    )
    if (
        right_rows
        and _share_level(left, right_rows) > 0.6
        and (len(left_rows) < 2 or _share_level(right, left_rows) > 0.8)
    ):
        return False  # the two sides are the halves of the same rows
    full = sum(line.runs[-1].width > max(width, 0.7 * (x - line.runs[-1].left)) for line in left)
    prose = [
        line.runs[0] for line in at_edge if line.runs[0].width > width and line.runs[0].text.count(" ") > 2
    ]
    if len(left_rows) > 1 and (len(prose) > 2 or len(right_rows) > 1):
        return True
    unlevel = (
        len(left) > 1
        and _share_level(right, left) < 0.5
        and all(len(line.runs) == 1 for line in (*left, *right))
    )
    if (
        unlevel
        and all(is_wordy(line.text) for line in right)
        and min(line.left for line in right) - max(line.right for line in left) > size
    ):
        return True
    lone_label = (
        not left_rows
        and left[-1].middle - left[0].middle < 1.8 * size * (len(left) - 1) + 1
        and len(left) < 6
    )
    if lone_label and len(prose) > 1 and not right_rows and abs(left[0].middle - right[0].middle) < size:
        return True  # a row of a table whose value is running text
    if full > 2:
        return bool(prose) or len(right_rows) > 1
    return len(prose) > 2 and max(run.width for run in left_runs) > 0.6 * max(run.width for run in prose)


def _flows(lines: list[Line], x: float, size: float) -> bool:
    """Whether most lines are running text that reaches the gutter."""
    full = sum(
        len(line.runs) == 1 and line.text.count(" ") > 2 and x - line.right < 6 * size for line in lines
    )
    return full > max(8, 0.6 * len(lines))


def _has_figures(line: Line) -> bool:
    return any(is_figure(run.text) for run in line.runs[1:])


def _share_level(lines: list[Line], others: list[Line]) -> float:
    """The share of ``lines`` that stand level with one of ``others``, in the same size."""
    level = sum(
        any(abs(a.middle - b.middle) < 0.2 * a.size and a.size == b.size for b in others) for a in lines
    )
    return level / len(lines)
