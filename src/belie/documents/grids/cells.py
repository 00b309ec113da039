"""The cells of a grid, and what their text looks like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from belie.documents.marks import split_marks, without_marks
from belie.documents.vocabulary import layout_words, lower_words

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥])"
FIGURE = re.compile(
    rf"[-+−–(<>≤≥~±\s]*+(?:{CURRENCY}[-+−–(\s]*+)?(?:\d+(?:[.,'’]\d+|\s\d{{3}}(?!\d))*+|\.\d+)(?:[.,][-–])?"
    rf"\s?\)?\s?(?:%(?:-?P\w*\.?)?|‰|{CURRENCY}|USD|x|pts?\.?|bps?|pp|p\. ?b\.)?\s?\)?\s?(?:%|pts?)?"
)
PERCENT_RANGE_END = re.compile(r"[-–]\s?\d[\d.,]*\s?%")
NIL = re.compile(rf"{CURRENCY}?\s?\(?[-–—−.]{{1,3}}\)?\s?%?")
PERIOD = re.compile(r"(?:19|20)\d\d\d?(?:\s?[^\d\s.,%]\D*)?|\d\d?\.\s?\d\d?\.\s?(?:19|20)?\d\d\d?")
YEAR = re.compile(r"(?:19|20)\d\d(?!\d)")
LONE_CURRENCY = re.compile(rf"{CURRENCY}\s?\(?")
LONE_SUFFIX = re.compile(r"\)?\s?(?:%|pts?|bps)?\s?\)?")
ENUMERATOR = re.compile(r"[-–+=•·]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[IVX]{1,4}|[ivx]{2,4})[.)]|[+-]/[+-]")
LEADER = re.compile(r"(?:\s?[.…_]){4,}|\u200b")


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    left: float  # in points on a page, or in columns of a grid
    right: float
    bold: bool = False
    indent: float = 0
    reach: tuple[float, float] | None = None  # the extent of a rule that underlines it

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)


@dataclass(frozen=True, slots=True)
class GridRow:
    cells: tuple[Cell, ...]
    page: int | None = None
    line: int | None = None
    source: tuple[int, int] | None = None
    continues: bool = False  # a further line of the row above
    header: bool = False  # the format itself says so

    @property
    def has_figures(self) -> bool:
        return holds_figures(self.cells)

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """An amount or the dash that stands for none. A year or a date is not one."""
    if len(text) > 40:
        return False
    text = split_marks(text, typed=True)[0]
    if is_period(text):
        return False
    if found := FIGURE.match(text):
        rest = text[found.end() :]
        words = lower_words(rest)
        scaled = bool(words) and set(words) <= layout_words("unit_words") and not any(map(str.isdigit, rest))
        return not rest or scaled or bool(PERCENT_RANGE_END.fullmatch(rest))
    return bool(NIL.fullmatch(text)) or text.lower() in layout_words("blanks")


def holds_figures(cells: Sequence[Cell]) -> bool:
    """A run of years is a header, even where it ends in something like "≥ 2029"."""
    figures = sum(is_figure(cell.text) for cell in cells)
    years = [int(cell.text) for cell in cells if YEAR.fullmatch(cell.text)] if figures else []
    return figures > 0 and not (len(years) > figures + 1 and all(abs(a - b) == 1 for a, b in pairwise(years)))


def is_period(text: str) -> bool:
    return bool(PERIOD.fullmatch(without_marks(text)))


def is_wordy(text: str) -> bool:
    return sum(map(str.isalpha, text[:40])) >= 3 and not is_figure(text)


def tidy(row: GridRow) -> GridRow:
    """Drop empty cells, and join what typesetting split: "$" | "(12" | ")" and "1." | "Land"."""
    cleaned = (replace(cell, text=" ".join(LEADER.sub(" ", cell.text).split())) for cell in row.cells)
    given = [cell for cell in cleaned if cell.text]
    signs_trail = bool(given and LONE_CURRENCY.fullmatch(given[-1].text)) and "$" not in given[-1].text
    cells: list[Cell] = []
    for cell in given:
        last = cells[-1] if cells else None
        suffix = LONE_SUFFIX.fullmatch(cell.text) or (signs_trail and LONE_CURRENCY.fullmatch(cell.text))
        if last and (not without_marks(cell.text) or (suffix and is_figure(last.text))):
            cells[-1] = replace(last, text=last.text + " " * (not cell.text.startswith(")")) + cell.text)
        elif last and LONE_CURRENCY.fullmatch(last.text) and (is_figure(cell.text) or cell.text.isdigit()):
            cells[-1] = replace(cell, text=last.text + cell.text)
        elif last and len(cells) == 1 and ENUMERATOR.fullmatch(last.text) and is_wordy(cell.text):
            cells[-1] = replace(last, text=f"{last.text} {cell.text}", right=cell.right, bold=cell.bold)
        else:
            cells.append(cell)
    if any(is_figure(cell.text) for cell in cells):
        cells = [cell for cell in cells if not LONE_CURRENCY.fullmatch(cell.text)]
    return replace(row, cells=tuple(cells))
