"""The sums in a table: down its columns and along its rows, with totals before or after their parts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from belie.review.tables.cells import INDENTED, Line, Role, Sheet
from belie.review.tables.declared import declared_sum
from belie.review.tables.sums import MOST_PARTS, Sum, SumFinder, best_sum

# What it costs, in bits, to take a line for a total, to start its parts in mid-list, and to leave some out.
EMPHASISED, UNMARKED, MID_LIST, FILTERED = 2, 6, 3, 1


def find_sums(sheet: Sheet) -> list[Sum]:
    rows, columns = _adding(sheet.rows), _adding(sheet.columns)
    if not rows or not columns:
        return []
    shares = [c for c in sheet.columns if c.role is Role.SHARE and c not in columns and _is_share_of_total(c)]
    levels = [column for column in columns if column.role is not Role.CHANGE or column.is_total]
    return [*_sums_down(sheet, rows, columns + shares), *_sums_along(levels, rows)]


def _adding(lines: Sequence[Line]) -> list[Line]:
    """The amounts. In a table of nothing but percentages, those add up instead."""
    return [line for line in lines if line.is_amount] or [line for line in lines if line.role is Role.SHARE]


def _is_share_of_total(column: Line) -> bool:
    return any(cell.value == 100 for cell in column.cells)


def _sums_down(sheet: Sheet, rows: list[Line], columns: list[Line]) -> Iterator[Sum]:
    finder = SumFinder(rows, columns)
    leading = list(_totals_before(rows, finder, _stands_under))
    covered = {part for found in leading for _, part in found.parts}
    titles = {row.index for row in sheet.rows if not any(cell.text for cell in row.cells)}
    yield from leading
    yield from _totals_after([row for row in rows if row not in covered], finder, titles)


def _sums_along(columns: list[Line], rows: list[Line]) -> Iterator[Sum]:
    """Columns of one period add up among themselves. Periods may add up too, as maturities do."""
    finder = SumFinder(columns, rows)
    by_period = defaultdict(list)
    for column in columns:
        by_period[column.years[-1:]].append(column)
    in_turn = all(len(group) == 1 for years, group in by_period.items() if years)
    for group in [columns] if in_turn or (len(by_period) == 2 and () in by_period) else by_period.values():
        leading = list(_totals_before(group, finder, lambda part, total: "total" in total.cues - part.cues))
        covered = {part for found in leading for _, part in found.parts}
        yield from leading
        yield from _totals_after([column for column in group if column not in covered], finder, set())


def _stands_under(part: Line, total: Line) -> bool:
    if "thereof" in part.cues - total.cues or (part.name[:1] in "-–" and total.name[:1] not in "-–"):
        return True
    if abs(part.indent - total.indent) > INDENTED:
        return part.indent > total.indent
    return total.bold > part.bold or "total" in total.cues - part.cues


def _totals_before(
    lines: list[Line], finder: SumFinder, under: Callable[[Line, Line], bool]
) -> Iterator[Sum]:
    """From the last line back, so that inner totals take up their parts before outer ones are tried."""
    waiting: list[Line] = []
    for line in reversed(lines):
        count = 0
        while count < min(len(waiting), MOST_PARTS) and under(waiting[-1 - count], line):
            count += 1
        parts = waiting[len(waiting) - count :]
        candidates: list[Sum] = []
        for extra, choice in _choices(parts[::-1]):
            costs = [
                _mark_cost(line, stands_out=True) + extra + MID_LIST * (place > 0)
                for place in range(len(choice))
            ]
            candidates += finder.candidates(line, choice[::-1], costs, signed=False)
        if found := best_sum(candidates):
            yield found
            waiting = [other for other in waiting if other.index > found.parts[-1][1].index]
        waiting.append(line)


def _totals_after(lines: list[Line], finder: SumFinder, titles: set[int]) -> Iterator[Sum]:
    """Each total takes the place of its parts, and is then a part of the next."""
    waiting: list[Line] = []
    totals: set[Line] = set()
    for line in lines:
        recent = waiting[-MOST_PARTS:]
        stands_out = bool(recent) and (line.bold > recent[-1].bold or not line.is_level_with(recent[-1]))
        cost = _mark_cost(line, stands_out=stands_out)
        found = best_sum(list(_candidates(line, recent, cost, finder, totals, titles)))
        if not found and recent and cost <= EMPHASISED and _repeats(line, recent[-1], finder.crossing):
            totals.add(line)  # the total of a single part
            waiting.pop()
        elif found := found or declared_sum(line, recent, totals, titles, finder.crossing):
            yield found
            totals.add(line)
            while waiting and waiting[-1].index >= found.parts[0][1].index:
                waiting.pop()
        waiting.append(line)


def _candidates(
    line: Line, recent: list[Line], cost: float, finder: SumFinder, totals: set[Line], titles: set[int]
) -> Iterator[Sum]:
    marked = [other for other in recent if other in totals or other.bold or other.is_total]
    for extra, choice in (*_choices(recent), *([(FILTERED, marked)] if marked != recent else [])):
        opens = [
            not place or other in totals or choice[place - 1] in totals or other.index - 1 in titles
            for place, other in enumerate(choice)
        ]
        yield from finder.candidates(
            line, choice, [cost + extra + MID_LIST * (not o) for o in opens], signed=True
        )


def _repeats(line: Line, other: Line, crossing: Sequence[Line]) -> bool:
    return all(line.cells[lane.index].value == other.cells[lane.index].value for lane in crossing)


def _choices(lines: list[Line]) -> Iterator[tuple[float, list[Line]]]:
    """The lines without those that only break down the one above; without the indented; and all."""
    plain = [line for line in lines if "thereof" not in line.cues]
    outer: list[Line] = []
    for line in plain:
        if not outer or line.indent <= outer[-1].indent + INDENTED or "total" in line.cues:
            outer.append(line)
    yield 0, plain
    if outer != plain:
        yield FILTERED, outer
    if plain != lines:
        yield FILTERED, lines


def _mark_cost(line: Line, *, stands_out: bool) -> float:
    if "total" in line.cues or (line.is_row and not line.name):
        return 0
    return EMPHASISED if stands_out or "result" in line.cues else UNMARKED
