"""The sums in a table: down its columns and along its rows, with totals before or after their parts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from belie.review.tables.cells import Line, Role, Sheet
from belie.review.tables.sums import MOST_PARTS, Sum, SumFinder, best_sum, work_out

# What it costs, in bits, to take a line for a total, to start its parts in mid-list, and to leave some out.
EMPHASISED, UNMARKED, MID_LIST, FILTERED = 2, 6, 3, 1
INDENTED = 0.3


def find_sums(sheet: Sheet) -> list[Sum]:
    rows, columns = _adding(sheet.rows), _adding(sheet.columns)
    if not rows or not columns:
        return []
    lanes = [
        *columns,
        *(
            column
            for column in sheet.columns
            if column.role is Role.SHARE and column not in columns and _is_share_of_total(column)
        ),
    ]
    down = list(_sums_down(sheet, rows, lanes))
    lone = _lone_total(rows, columns[0]) if len(columns) == 1 else None
    if lone and all(
        set(found.members[1:]).isdisjoint(lone.members[1:]) and found.total is not lone.total
        for found in down
    ):
        down.append(lone)
    return [
        *down,
        *_sums_along([c for c in columns if c.role is not Role.CHANGE or "total" in c.cues], rows),
    ]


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
        cost = _mark_cost(
            line,
            stands_out=bool(recent)
            and (line.bold > recent[-1].bold or abs(line.indent - recent[-1].indent) > INDENTED),
        )
        candidates: list[Sum] = []
        marked = [other for other in recent if other in totals or other.bold or "total" in other.cues]
        for extra, choice in (*_choices(recent), *([(FILTERED, marked)] if marked != recent else [])):
            opens = [
                not place or other in totals or choice[place - 1] in totals or other.index - 1 in titles
                for place, other in enumerate(choice)
            ]
            candidates += finder.candidates(
                line, choice, [cost + extra + MID_LIST * (not o) for o in opens], signed=True
            )
        if found := best_sum(candidates):
            yield found
            totals.add(line)
            while waiting and waiting[-1].index >= found.parts[0][1].index:
                waiting.pop()
        elif (
            waiting
            and all(line.cells[c.index].value == waiting[-1].cells[c.index].value for c in finder.crossing)
            and not cost > EMPHASISED
        ):
            totals.add(line)  # the total of a single part
            waiting.pop()
        waiting.append(line)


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


def _lone_total(rows: list[Line], column: Line) -> Sum | None:
    """A plain list that ends in a total, in a table with one column of amounts, where no neighbour can speak."""
    listed = [row for row in rows if "thereof" not in row.cues] or rows
    end = next((place for place, row in enumerate(listed) if not _mark_cost(row, stands_out=False)), 0)
    parts, total = listed[:end], listed[end]
    alike = all(
        abs(part.indent - parts[0].indent) <= INDENTED and part.bold == parts[0].bold for part in parts
    )
    unbroken = len(parts) > (1 if total.name else 2) and total.index - parts[0].index == rows.index(total) - rows.index(parts[0])
    if not (alike and unbroken) or any(line.cues & {"rate", "less"} for line in (total, *parts)):
        return None
    found = work_out(total, [(1, part) for part in parts], [column], 0)
    return found if found.lanes else None
