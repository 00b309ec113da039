"""Which rows of a grid are headers, and the full header of each column."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from belie.documents.grids.cells import YEAR, Cell, GridRow, holds_figures, is_period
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
    data = [index for index, (_, values) in enumerate(parts) if holds_figures(values)]
    declared = next((index for index, row in enumerate(rows) if not row.header), len(rows))
    data = [index for index in data if index >= declared]
    valued = sum(bool(values) and not row.continues for row, (_, values) in zip(rows, parts, strict=True))
    amounts = sum(any(map(str.isdigit, cell.text)) for index in data for cell in parts[index][1][-3:])
    if not data or data[0] > DEEPEST_HEADER or not amounts or (valued > 8 and 3 * len(data) < valued):
        depth = declared or _text_header_depth(rows)
        return [(rows[:depth], rows[depth:])]
    heads = [(0, max(declared, _header_end(parts, 0, data[0], exact=exact)))]
    for before, after in pairwise(data if exact else ()):
        fresh = [index for index in range(before + 1, after) if _heads_anew(*parts[index])]
        if fresh:
            heads.append((before + 1, max(fresh[0] + 1, _header_end(parts, before + 1, after, exact=True))))
    ends = [*(start for start, _ in heads[1:]), len(rows)]
    return [(rows[start:body], rows[body:end]) for (start, body), end in zip(heads, ends, strict=True)]


def _header_end(
    parts: Sequence[tuple[list[Cell], list[Cell]]], start: int, first_data: int, *, exact: bool
) -> int:
    end, labelled, emphasised = start, False, False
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
        if (
            emphasised
            and label
            and values
            and not unit
            and not any(c.bold or is_period(c.text) for c in values)
        ):
            break
        labelled = labelled or bool(label and values)
        emphasised = all(cell.bold for cell in values) if len(values) > 1 else emphasised
        if values or (unit and index == end):
            end = index + 1
    return end


def _heads_anew(label: list[Cell], values: list[Cell]) -> bool:
    years = [cell.text for cell in values if YEAR.search(cell.text)]
    if label and not is_unit(label[0].text):
        return (
            len(set(years)) > 1 and all(is_period(year) for year in years) and len(years) * 2 >= len(values)
        )
    return len(values) > 1


def _text_header_depth(rows: list[GridRow]) -> int:
    """In a table of words only type tells: a bold first row over rows that are not."""
    depth = next((index for index, row in enumerate(rows) if not all(cell.bold for cell in row.cells)), None)
    if depth is None:
        depth = next((index for index, row in enumerate(rows) if index and not row.continues), 0)
    below = {cell.text for row in rows[depth:] for cell in row.cells[1:]}
    repeated = sum(cell.text in below for cell in rows[0].cells[1:])
    return depth if depth <= DEEPEST_HEADER and 2 * repeated < len(rows[0].cells) else 0


def stack_headers(rows: Sequence[Sequence[Cell]], columns: Sequence[Column], join: Join) -> list[str]:
    """Each column's header from top to bottom, with the headers that span it."""
    headers = [""] * len(columns)
    layers: list[list[str]] = []  # the texts of each row so far, nearest first
    beneath: list[tuple[Cell, list[int]]] = []
    for cells in filter(None, reversed(rows)):
        spans = [_covered(cell, columns) for cell in cells]
        spans = (
            _over_groups(cells, spans, [headers, *layers])
            or _over_all(cells, spans, headers, columns)
            or spans
        )
        spans = [_as_beneath(cell, span, spans, beneath) for cell, span in zip(cells, spans, strict=True)]
        beneath = list(zip(cells, spans, strict=True))
        texts = [
            " ".join(cell.text for cell, span in beneath if index in span) for index in range(len(columns))
        ]
        headers = [
            join(text, below) if text != below else text for text, below in zip(texts, headers, strict=True)
        ]
        layers.insert(0, texts)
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


def _over_groups(
    cells: Sequence[Cell], spans: list[list[int]], layers: list[list[str]]
) -> list[list[int]] | None:
    """Where nothing shows how far a header reaches, the headers beneath do: they repeat under each."""
    if len({cell.text for cell in cells}) == 1 and (len(cells) == 1 or not _names_a_period(cells[0].text)):
        return None  # the same word twice, such as "restated", tells no groups apart
    for groups in map(_repeats, layers):
        homes = (
            [max(groups, key=lambda group: len(set(span) & set(group))) for span in spans] if groups else []
        )
        distinct = len({home[0] for home in homes}) == len(cells)
        if distinct and all(set(span) & set(home) for span, home in zip(spans, homes, strict=True)):
            return [
                span if len(span) >= len(home) or (cell.reach and len(span) > 1) else home
                for cell, span, home in zip(cells, spans, homes, strict=True)
            ]
    return None


def _over_all(
    cells: Sequence[Cell], spans: list[list[int]], below: list[str], columns: Sequence[Column]
) -> list[list[int]] | None:
    """A lone "Years ended June 30," holds for every year beneath it, and a lone centred header for all."""
    cell, span = cells[0], spans[0]
    if len(cells) > 1 or not any(below) or (cell.reach and len(span) > 1):
        return None
    dated = [index for index, text in enumerate(below) if YEAR.search(text)]
    if set(span) & set(dated) and _names_a_period(cell.text):
        return [sorted({*span, *dated})]
    middle, width = (columns[0].left + columns[-1].right) / 2, columns[-1].right - columns[0].left
    centred = abs((cell.left + cell.right) / 2 - middle) < width / 6
    if centred and not cell.reach and not dated and (len(span) > 1 or YEAR.search(cell.text)):
        return [[index for index, text in enumerate(below) if text]]
    return None


def _as_beneath(
    cell: Cell, span: list[int], spans: list[list[int]], beneath: list[tuple[Cell, list[int]]]
) -> list[int]:
    """The upper line of a header on two lines reaches as far as its lower line."""
    for other, wider in beneath:
        offsets = cell.left - other.left, cell.right - other.right
        aligned = min(abs(offsets[0]), abs(offsets[1]), abs(sum(offsets))) < 0.03 * (other.right - other.left)
        alone = sum(not set(each).isdisjoint(wider) for each in spans) == 1
        if aligned and alone and set(span) < set(wider):
            return wider
    return span


def _repeats(below: list[str]) -> list[list[int]]:
    """Runs of columns that each start with the first header to come twice."""
    opener = next((text for text in below if text and below.count(text) > 1), None)
    groups: list[list[int]] = []
    for index, text in enumerate(below):
        if text == opener:
            groups.append([index])
        elif groups and text:
            groups[-1].append(index)
    if len(groups) > 1:
        del groups[-1][len(groups[-2]) :]
    return groups


def _names_a_period(text: str) -> bool:
    worded = not layout_words("period_words").isdisjoint(lower_words(text))
    return not YEAR.search(text) and (worded or bool(DAY.search(text)))
