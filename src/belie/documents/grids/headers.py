"""Which rows of a grid are headers, and the full header of each column."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from belie.documents.grids.cells import YEAR, Cell, GridRow, is_figure, is_period
from belie.documents.grids.columns import Column, column_of, label_limit, split_label
from belie.documents.vocabulary import is_unit, layout_words, lower_words

Join = Callable[[str, str], str]
DEEPEST_HEADER = 12
DAY = re.compile(r"\b\d\d?[.,]")


def panels(rows: list[GridRow], *, exact: bool) -> list[tuple[list[GridRow], list[GridRow]]]:
    """Header rows and body rows. Where new headers follow a body, another panel begins."""
    limit, edge = (
        label_limit([row for row in rows if row.has_figures] or rows),
        min(r.cells[0].left for r in rows),
    )
    parts = [split_label(row, limit, edge) for row in rows]
    data = [index for index, (_, values) in enumerate(parts) if any(is_figure(cell.text) for cell in values)]
    declared = next((index for index, row in enumerate(rows) if not row.header), len(rows))
    data = [index for index in data if index >= declared]
    if not data or data[0] > DEEPEST_HEADER or (exact and 4 * len(data) < len(rows) - data[0]):
        depth = declared or _text_header_depth(rows)
        return [(rows[:depth], rows[depth:])]
    heads = [(0, max(declared, _header_end(parts, 0, data[0], exact=exact)))]
    for before, after in pairwise(data):
        fresh = [index for index in range(before + 1, after) if _heads_anew(rows[index], *parts[index])]
        if fresh:
            start = next(i for i in range(before + 1, after) if not rows[i].continues or i == fresh[0])
            heads.append((start, _header_end(parts, start, after, exact=False)))
    ends = [*(start for start, _ in heads[1:]), len(rows)]
    return [(rows[start:body], rows[body:end]) for (start, body), end in zip(heads, ends, strict=True)]


def _header_end(
    parts: Sequence[tuple[list[Cell], list[Cell]]], start: int, first_data: int, *, exact: bool
) -> int:
    end, labelled = start, False
    for index in range(start, first_data):
        label, values = parts[index]
        unit = bool(label) and is_unit(label[0].text)
        if (
            exact
            and labelled
            and label
            and values
            and not unit
            and not any(YEAR.search(c.text) for c in values)
        ):
            break  # a row of the body whose values are words
        labelled = labelled or bool(label and values)
        if values or (unit and index == end):
            end = index + 1
    return end


def _heads_anew(row: GridRow, label: list[Cell], values: list[Cell]) -> bool:
    years = [cell.text for cell in values if YEAR.search(cell.text)]
    if label and not is_unit(label[0].text):
        return (
            len(set(years)) > 1 and all(is_period(year) for year in years) and len(years) * 2 >= len(values)
        )
    return bool(years and len(values[0].text) < 60) or (len(values) > 1 and not row.continues)


def _text_header_depth(rows: list[GridRow]) -> int:
    """In a table of words only type tells: a bold first row over rows that are not."""
    depth = next((index for index, row in enumerate(rows) if not all(cell.bold for cell in row.cells)), None)
    if depth is None:
        depth = next((index for index, row in enumerate(rows) if index and not row.continues), 0)
    return depth if depth <= DEEPEST_HEADER else 0


def stack_headers(rows: Sequence[Sequence[Cell]], columns: Sequence[Column], join: Join) -> list[str]:
    """Each column's header from top to bottom, with the headers that span it."""
    headers = [""] * len(columns)
    for cells in reversed(rows):
        spans = [_covered(cell, columns) for cell in cells]
        texts = [""] * len(columns)
        for cell, span in zip(cells, _spread(cells, spans, headers, columns), strict=True):
            for index in span:
                texts[index] = f"{texts[index]} {cell.text}".strip()
        headers = [
            join(text, below) if text != below else text for text, below in zip(texts, headers, strict=True)
        ]
    return headers


def _covered(cell: Cell, columns: Sequence[Column]) -> list[int]:
    left, right = cell.reach or (cell.left, cell.right)
    covered = [
        index
        for index, column in enumerate(columns)
        if min(right, column.right) - max(left, column.left)
        > 0.3 * min(column.right - column.left, right - left)
    ]
    return covered or [column_of(cell, columns)]


def _spread(
    cells: Sequence[Cell], spans: list[list[int]], below: list[str], columns: Sequence[Column]
) -> list[list[int]]:
    """Where nothing shows how far a header reaches, the headers beneath do: they repeat under each."""
    if not any(below) or not cells or len(cells) >= len(columns):
        return spans
    headed = [index for index, text in enumerate(below) if text]
    groups = _repeats(below, headed)
    if len(groups) == len(cells) > 1 and all(
        set(span) & set(group) for span, group in zip(spans, groups, strict=True)
    ):
        return [
            span if len(span) > 1 and cell.reach else group
            for cell, span, group in zip(cells, spans, groups, strict=True)
        ]
    if len(cells) == 1:
        cell, dated = cells[0], [index for index in headed if YEAR.search(below[index])]
        if (
            set(spans[0]) & set(dated)
            and _names_a_period(cell.text)
            and not (cell.reach and len(spans[0]) > 1)
        ):
            return [sorted({*spans[0], *dated})]
        middle, width = (columns[0].left + columns[-1].right) / 2, columns[-1].right - columns[0].left
        centred = abs((cell.left + cell.right) / 2 - middle) < width / 6
        if centred and not cell.reach and (len(spans[0]) > 1 or YEAR.search(cell.text)) and not dated:
            return [headed]
    return spans


def _repeats(below: list[str], headed: list[int]) -> list[list[int]]:
    """Runs of columns that each start with the first header to come twice."""
    texts = [below[index] for index in headed]
    opener = next((text for text in texts if texts.count(text) > 1), None)
    groups: list[list[int]] = []
    for index in headed:
        if below[index] == opener:
            groups.append([index])
        elif groups:
            groups[-1].append(index)
    return groups


def _names_a_period(text: str) -> bool:
    worded = not layout_words("period_words").isdisjoint(lower_words(text))
    return not YEAR.search(text) and (worded or bool(DAY.search(text)))
