"""A table as exact values, with what each row and column says about itself."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache

from belie.documents.blocks import Row, Table
from belie.documents.grids.cells import is_figure, is_wordy
from belie.language.knowledge import Language, knowledge
from belie.language.words import fold
from belie.quantities.amounts import Hedge
from belie.quantities.cells import is_nil, parse_cell, parse_table_unit
from belie.quantities.intervals import Interval
from belie.quantities.units import MONEY, PERCENT, POINTS

DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])")  # where a mark cannot be grouping thousands
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
WHOLE = re.compile(r"\d{1,3}(?:\D?\d{3})*|[-–—]")
HUNDREDS, THOUSANDS = re.compile(r"[1-9]\d\d"), re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
MONTH = re.compile(r"[01]\d\.20\d\d")
CHANGE_SIGNS = ("±", "+/-", "+/−", "+/–", "δ")
INDENTED = 0.3
LARGEST = 10**15  # past this a cell is a code, and floats would no longer hold it exactly


class Role(StrEnum):
    VALUE = "value"
    CHANGE = "change"
    PERCENT_CHANGE = "percent change"
    SHARE = "share"  # or any other percentage
    NOTE = "note number"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Cell:
    """A blank or a dash is an exact zero. A cell with words or a bound in it has no value."""

    text: str
    value: Fraction | None
    step: Fraction = Fraction()  # the place of the last written digit
    percent: bool = False
    counted: bool = False  # a whole number with no sign of rounding, such as a scale or a currency

    @property
    def number(self) -> Fraction:
        return self.value or Fraction()

    @property
    def interval(self) -> Interval:
        return Interval.around(self.number, self.step / 2)

    @property
    def written(self) -> bool:
        """Whether it holds a number."""
        return self.value is not None and self.step > 0


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A row or a column."""

    index: int
    name: str
    cells: tuple[Cell, ...]
    cues: frozenset[str]  # the keys of tables.toml that its name matches
    role: Role
    is_row: bool
    bold: bool = False
    indent: float = 0

    @property
    def is_total(self) -> bool:
        return "total" in self.cues

    @property
    def is_bare(self) -> bool:
        """Whether it is a total that names no measure of its own."""
        return "bare" in self.cues or not self.name

    def is_level_with(self, other: Line) -> bool:
        return abs(self.indent - other.indent) <= INDENTED

    @property
    def years(self) -> tuple[str, ...]:
        return tuple(YEAR.findall(self.name))

    @property
    def measure(self) -> str:
        """The name without its digits, which the same measure has in every period."""
        return re.sub(r"[\W\d]+", " ", self.name).strip()

    @property
    def is_amount(self) -> bool:
        return self.role in (Role.VALUE, Role.CHANGE)


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    rows: tuple[Line, ...]
    columns: tuple[Line, ...]
    cues: frozenset[str]  # those of its caption

    def across(self, line: Line) -> tuple[Line, ...]:
        """The lines that cross this one."""
        return self.columns if line.is_row else self.rows


def read_sheet(table: Table, language: Language) -> Sheet:
    notation = _notation(table, language)
    about = _cues(" ".join((table.caption, table.corner)), language)
    about |= _cues(" ".join(table.notes), language) & {"overlap"}
    counts = "rate" not in about and _has_no_scale(table, language)
    grid = [tuple(_cell(text, notation, counts=counts) for text in row.cells) for row in table.rows]
    columns = []
    for index, header in enumerate(table.headers):
        cells, cues = tuple(row[index] for row in grid), _cues(header, language)
        columns.append(Line(index, header, cells, cues, _role(cues, cells, is_row=False), is_row=False))
    levels = [column.index for column in columns if column.role is Role.VALUE] or range(len(columns))
    rows = []
    for index, (row, cells) in enumerate(zip(table.rows, grid, strict=True)):
        name = _name(row)
        cues = _cues(name, language) | _cues(row.group, language) & {"thereof"}
        if index == len(grid) - 1 and any(map(_ends_in_whole, columns)):
            cues |= {"total"}
        role = _role(cues, [cells[level] for level in levels], is_row=True)
        rows.append(Line(index, name, cells, cues, role, True, row.bold, row.indent))
    return Sheet(tuple(rows), tuple(columns), about)


def _ends_in_whole(column: Line) -> bool:
    """Whether its last row has 100%, and the others make that up."""
    *parts, last = (cell.number for cell in column.cells)
    return column.role is Role.SHARE and last == 100 and abs(sum(parts) - last) < 1 < len(parts)


def _name(row: Row) -> str:
    """Where the first column only numbers the rows, the second names them."""
    return row.cells[0] if not is_wordy(row.label) and row.cells and is_wordy(row.cells[0]) else row.label


def _has_no_scale(table: Table, language: Language) -> bool:
    """Whether all its figures are bare whole numbers, with no unit that hints at rounding."""
    if not all(WHOLE.fullmatch(text) for row in table.rows for text in row.cells if is_figure(text)):
        return False
    names = (table.caption, table.corner, *table.headers, *(row.label for row in table.rows[:3]))
    units = (parse_table_unit(name, language) for name in names)
    return not any(unit.scale > 1 or unit.unit.dimension in (MONEY, PERCENT.dimension) for unit in units)


def _notation(table: Table, language: Language) -> Language:
    """A language that writes decimals as this table does. Swiss German, for one, uses the point."""
    figures = [text for row in table.rows for text in row.cells if is_figure(text)]
    marks = Counter(mark for text in figures for mark in DECIMALS.findall(text))
    if not marks and any(map(HUNDREDS.fullmatch, figures)):  # beside 725, 1,335 is no fraction
        marks = Counter(
            "," if found[1] == "." else "." for found in map(THOUSANDS.fullmatch, figures) if found
        )
    used = marks.most_common(1)[0][0] if marks else None
    alike = (each for each in (language, *Language) if knowledge(each, "numbers")["decimal_mark"] == used)
    return next(alike, language)


def _cell(text: str, language: Language, *, counts: bool) -> Cell:
    if not text or is_nil(text):
        return Cell(text, Fraction())
    amount = None if MONTH.fullmatch(text) else parse_cell(text, language)
    if amount is None or amount.hedge is not Hedge.NONE or not amount.step or abs(amount.value) > LARGEST:
        return Cell(text, None)
    return Cell(text, amount.value, amount.step, amount.unit in (PERCENT, POINTS), counts)


def _role(cues: frozenset[str], cells: Sequence[Cell], *, is_row: bool) -> Role:
    numbers = [cell for cell in cells if cell.written]
    if not any(cell.text and cell.value is not None for cell in cells):
        return Role.TEXT
    if is_row:  # a row may be an amount that has a rate in its name, such as "4.2% notes"
        percent = any(cell.percent for cell in numbers) or "percent" in cues
    elif "note" in cues:
        return Role.NOTE
    elif all(YEAR.fullmatch(cell.text) for cell in numbers) and len(numbers) > 1:
        return Role.TEXT
    else:
        percent = "percent" in cues or (all(cell.percent for cell in numbers) and bool(numbers))
    if "change" in cues and (percent or not is_row):
        return (
            Role.PERCENT_CHANGE
            if percent or 2 * sum(c.percent for c in numbers) > len(numbers)
            else Role.CHANGE
        )
    return Role.SHARE if percent else Role.VALUE


def _cues(text: str, language: Language) -> frozenset[str]:
    folded = fold(text).strip(" -–—+=:.()")
    cues = {name for name, pattern in _patterns(language) if pattern.search(folded)}
    if re.search(r"(?<![\d\s])\s*%|^%|(?<=\d{4})\s*%", folded):
        cues.add("percent")
    if any(sign in text.lower() for sign in CHANGE_SIGNS):
        cues.add("change")
    if "price" in cues and "total" not in cues:
        cues.add("rate")
    return frozenset(cues)


@cache
def _patterns(language: Language) -> tuple[tuple[str, re.Pattern[str]], ...]:
    def compiled() -> Iterator[tuple[str, re.Pattern[str]]]:
        for name, entries in knowledge(language, "tables").items():
            yield name, re.compile(rf"(?<!\w)(?:{'|'.join(entries)})(?!\w)")

    return tuple(compiled())
