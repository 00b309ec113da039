"""Finds the tables among the lines of one column, and says which lines make one row."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from belie.documents.grids.cells import ENUMERATOR, Cell, GridRow, is_figure, is_period, tidy
from belie.documents.marks import BULLETS, NOTE_START
from belie.documents.pdf.geometry import Line, Page, Rule, Run
from belie.documents.vocabulary import is_unit, runs_on

# In units of the type's size.
WIDE_GAP, FURTHEST_ROW, FURTHEST_HEADER, CLOSE_HEADER = 1.6, 5.5, 3.8, 2.5
MOST_LINES_BETWEEN = 9


class TableFinder:
    def __init__(self, lines: list[Line], page: Page) -> None:
        self.lines, self.page = lines, page
        self.rows = [tidy(GridRow(tuple(self._cells(line)), page.number)) for line in lines]
        self._heights = [rule.y for rule in page.rules]

    @staticmethod
    def _cells(line: Line) -> Iterator[Cell]:
        runs = list(line.runs)
        if len(runs) > 1 and _is_marker(runs[0], runs[1]):
            runs[:2] = [replace(runs[1], text=f"{runs[0].text} {runs[1].text}", left=runs[0].left)]
        return (Cell(run.text, run.left, run.right, run.style.bold, run.left / run.size) for run in runs)

    def tables(self) -> Iterator[tuple[int, int, list[GridRow]]]:
        """Each table's first line, the line after its last, and its rows."""
        floor = index = 0
        while index < len(self.lines):
            if not self._is_gapped(index):
                index += 1
                continue
            members = self._gather(index)
            zone = self._value_zone(members)
            start, end = self._start(index, floor, zone), self._end(members, zone)
            if self._is_table(members, start):
                yield start, end, self._grid(start, end, zone)
                floor = index = end
            else:
                index += 1

    def _is_gapped(self, index: int) -> bool:
        cells, size = self.rows[index].cells, self.lines[index].size
        gaps = [(after.left - before.right) / size for before, after in pairwise(cells)]
        if not gaps:
            return False
        numeric = [is_figure(cell.text) or is_period(cell.text) for cell in cells[1:]]
        if any(numeric):
            return max(gaps) > WIDE_GAP or (numeric[-1] and (sum(numeric) > 1 or max(gaps) > 0.9))
        # A justified line is stretched evenly.
        stretched = (
            len(gaps) > 2
            and max(gaps) - min(gaps) < 0.1
            and max(gaps) < 4
            and all(" " not in c.text for c in cells)
        )
        return max(gaps) > WIDE_GAP and not stretched

    def _gather(self, first: int) -> list[int]:
        """The gapped lines that follow one another with no running text between."""
        members = [first]
        zone = self._value_zone(members)
        for index in range(first + 1, len(self.lines)):
            line, row = self.lines[index], self.rows[index]
            if (
                line.middle - self.lines[index - 1].middle > FURTHEST_ROW * line.size
                or index - members[-1] > MOST_LINES_BETWEEN
            ):
                break
            if self._heads_anew(index, members, zone):
                break
            if self._is_gapped(index) or (row.has_figures and row.cells[-1].left >= zone - line.size):
                members.append(index)
                zone = self._value_zone(members[-12:])
            elif self._interrupts(index, members, zone):
                break
        return members

    def _heads_anew(self, index: int, members: list[int], zone: float) -> bool:
        """Whether a line after rows of figures is the header of the next table."""
        row, size = self.rows[index], self.lines[index].size
        if row.has_figures or len(row.cells) < 2 or not any(self.rows[m].has_figures for m in members[-3:]):
            return False
        first = row.cells[0]
        labelled = first.right < zone and not is_unit(first.text)
        years = {cell.text for cell in row.cells[1:] if is_period(cell.text)}
        steps = (b.middle - a.middle for a, b in pairwise(self.lines[members[-1] : index + 1]))
        set_off = max(steps) > 1.9 * size
        return len(years) > 1 or (set_off and (not labelled or bool(years) or all(c.bold for c in row.cells)))

    def _interrupts(self, index: int, members: list[int], zone: float) -> bool:
        line, last = self.lines[index], self.lines[members[-1]]
        if not self.rows[index].cells:
            return False
        label = self.rows[index].cells[0]
        crosses = label.left < zone - 2 * line.size and label.right > zone + 2 * line.size
        sentence = line.text.endswith(".") and line.text.count(" ") > 4 and label.left < zone - 2 * line.size
        figures = any(self.rows[member].has_figures for member in members[-3:])
        centred = label.left > last.left + 6 * line.size and line.text.count(" ") < 8
        return (
            line.size > (1.15 if figures else 1.35) * max(self.lines[m].size for m in members[-3:])
            or (crosses and not centred)
            or (sentence and figures)
        )

    def _value_zone(self, members: Sequence[int]) -> float:
        """Where the first column after the labels starts."""
        rows = [self.rows[index] for index in members if len(self.rows[index].cells) > 1]
        starts = [row.cells[1].left for row in rows if row.has_figures] or [row.cells[1].left for row in rows]
        return min(starts, default=self.lines[members[0]].left)

    def _start(self, index: int, floor: int, zone: float) -> int:
        """Take in the headers and the wrapped label above the first gapped line."""
        start, edge = index, min(line.left for line in self.lines[index : index + 6])
        for above in range(index - 1, max(floor, index - 8) - 1, -1):
            line, below = self.lines[above], self.lines[above + 1]
            furthest = FURTHEST_HEADER if self.rows[start].has_figures else CLOSE_HEADER
            if below.middle - line.middle > furthest * below.size or line.size > 1.3 * below.size:
                break
            over_values = line.left > (edge + zone) / 2 and line.left + line.right > 2 * zone - 6 * line.size
            if over_values and not line.text.endswith("."):
                start = above
            elif line.right > zone or line.text.endswith((".", "):")):
                break
            elif start == above + 1 and (
                is_unit(line.text) or (self.rows[index].has_figures and self._wraps(above, zone))
            ):
                start = above
        return start

    def _end(self, members: list[int], zone: float) -> int:
        """Take in the further lines of the last row."""
        end = members[-1] + 1
        while end < len(self.lines):
            line, above = self.lines[end], self.lines[end - 1]
            close = line.middle - above.middle < 1.75 * line.size and line.size == above.size
            if not close or self._interrupts(end, members, zone) or self._is_ruled_off(end):
                break
            if (
                line.left < zone - line.size
                and not line.text[0].islower()
                and self.rows[end - 1].has_figures
                and not runs_on(self.rows[end - 1].cells[0].text)
            ):
                break
            end += 1
        return end

    def _is_table(self, members: list[int], start: int) -> bool:
        with_figures = [self.rows[index] for index in members if self.rows[index].has_figures]
        if len(members) == 1:
            return bool(with_figures) and (start < members[0] or len(with_figures[0].cells) > 2)
        size = self.lines[members[0]].size
        aligned = sum(_align(self.rows[a], self.rows[b], size) for a, b in pairwise(members))
        headed = any(is_period(cell.text) for cell in self.rows[members[0]].cells)
        return aligned >= len(members) / 3 or (headed and bool(with_figures))

    def _rules_between(self, top: float, bottom: float) -> list[Rule]:
        return self.page.rules[bisect_right(self._heights, top) : bisect_left(self._heights, bottom)]

    def _is_ruled_off(self, index: int) -> bool:
        """Whether a rule under the labels parts this line from the one above."""
        above, line = self.lines[index - 1], self.lines[index]
        x = min(above.left, line.left) + line.size
        rules = self._rules_between(above.middle, line.middle)
        return any(
            rule.left < x < rule.right and abs(rule.right - above.runs[0].right) > 1.5 for rule in rules
        )

    def _wraps(self, index: int, zone: float) -> bool:
        """Whether the words show that a label goes on in the next line."""
        if not (self.rows[index].cells and self.rows[index + 1].cells):
            return False
        label, following, size = (
            self.rows[index].cells[0],
            self.rows[index + 1].cells[0],
            self.lines[index].size,
        )
        if label.text.endswith(":") or label.bold != following.bold or following.left >= zone - size:
            return False
        lower = following.text[0].islower() or following.text[0] in "(&"
        if self.rows[index].has_figures:
            return (
                not self.rows[index + 1].has_figures
                and not following.text.endswith(":")
                and (lower or runs_on(label.text))
            )
        full = label.right + size * (2 + len(following.text.split()[0]) / 2) > zone
        return lower or full or runs_on(label.text)

    def _grid(self, start: int, end: int, zone: float) -> list[GridRow]:
        indices = range(start, end)
        ruled_off = {index for index in indices[1:] if self._is_ruled_off(index)}
        anchors = [index for index in indices if self.rows[index].has_figures] or [
            i for i in indices if self._is_gapped(i)
        ]
        parted = [any(index in ruled_off for index in range(a + 1, b + 1)) for a, b in pairwise(anchors)]
        numeric = any(self.rows[index].has_figures for index in indices)
        ruled = sum(parted) >= max(2, 0.7 * len(parted)) if numeric else len(ruled_off) > 1
        steps = [self.lines[b].middle - self.lines[a].middle for a, b in pairwise(anchors) if b == a + 1]
        pitch = median(steps) if steps and numeric else 0
        rows: list[GridRow] = []
        for index in indices:
            continues = (
                index > start and index not in ruled_off and self._continues(index, zone, pitch, ruled)
            )
            rows.append(replace(self.rows[index], continues=continues))
        for index in reversed(indices):
            if not rows[index - start].has_figures:
                below = rows[index - start + 1].cells if index + 1 < end else ()
                cells = tuple(
                    replace(cell, reach=self._reach(cell, index, below, zone))
                    for cell in rows[index - start].cells
                )
                rows[index - start] = replace(rows[index - start], cells=cells)
        return rows

    def _continues(self, index: int, zone: float, pitch: float, ruled: bool) -> bool:
        line, above, row = self.lines[index], self.lines[index - 1], self.rows[index]
        step = line.middle - above.middle
        if step < 0.85 * line.size:
            return True  # the cells of one row, centred on different numbers of lines
        if above.text.endswith(":") and line.left < zone - line.size and above.left < zone - line.size:
            return False
        if ruled:
            return step < 2 * line.size or not pitch
        if step > 1.75 * line.size:
            return False
        only_values = line.left >= zone - line.size and not row.has_figures
        return only_values or step < 0.86 * pitch or self._wraps(index - 1, zone)

    def _reach(
        self, cell: Cell, index: int, below: Sequence[Cell], zone: float
    ) -> tuple[float, float] | None:
        """How far a header reaches: as far as the rule under it, or as the line of it that stands below."""
        line, centre = self.lines[index], (cell.left + cell.right) / 2
        bottom = self.lines[index + 1].middle if index + 1 < len(self.lines) else line.bottom
        rules = [
            r
            for r in self._rules_between(line.middle, min(bottom, line.middle + 2 * line.size))
            if r.left < centre < r.right
        ]
        others = [(other.left + other.right) / 2 for other in self.rows[index].cells if other != cell]
        edge = min(following.left for following in self.lines[index : index + 8])
        own = [
            r
            for r in rules
            if r.left > edge + line.size and not any(r.left < other < r.right for other in others)
        ]
        if own:
            rule = min(own, key=lambda rule: rule.right - rule.left)
            return (rule.left, rule.right) if rule.right - rule.left > cell.right - cell.left + 1 else None
        stacked = (
            c
            for c in below
            if c.reach
            and abs((c.left + c.right) / 2 - centre) < line.size
            and cell.right - cell.left < c.reach[1] - c.reach[0]
        )
        return next((c.reach for c in stacked), None) if not rules else None


def _is_marker(run: Run, following: Run) -> bool:
    """A bullet, number or footnote mark, set off from its text by a tab."""
    marker = (
        run.text in BULLETS
        or ENUMERATOR.fullmatch(run.text)
        or (NOTE_START.match(f"{run.text} x") and len(run.text) < 6)
        or (run.text.replace(".", "").isdigit() and "." in run.text and len(run.text) < 7)
    )
    return bool(marker) and following.left - run.right < 5 * run.size and following.text[:1].isalpha()


def _align(first: GridRow, second: GridRow, size: float) -> bool:
    """Whether two rows have a cell, after the label, in the same column."""
    return any(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.left + a.right - b.left - b.right) / 2)
        < 0.8 * size
        for a in first.cells[1:] or first.cells
        for b in second.cells[1:] or second.cells
    )
