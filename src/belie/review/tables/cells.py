"""A table as exact values, with what each row and column says about itself."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache

from belie.documents.blocks import Table
from belie.documents.grids.cells import is_figure
from belie.language.knowledge import Language, knowledge
from belie.language.words import fold
from belie.quantities.amounts import Hedge
from belie.quantities.cells import is_nil, parse_cell
from belie.quantities.intervals import Interval
from belie.quantities.units import PERCENT, POINTS

DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])")  # where a mark cannot be grouping thousands
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
MONTH = re.compile(r"[01]\d\.20\d\d")
CHANGE_SIGNS = ("±", "+/-", "+/−", "+/–", "δ")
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

    @property
    def interval(self) -> Interval:
        return Interval.around(self.value or 0, self.step / 2)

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
    grid = [tuple(_cell(text, notation) for text in row.cells) for row in table.rows]
    columns = []
    for index, header in enumerate(table.headers):
        cells, cues = tuple(row[index] for row in grid), _cues(header, language)
        columns.append(Line(index, header, cells, cues, _role(cues, cells, is_row=False), is_row=False))
    levels = [column.index for column in columns if column.role is Role.VALUE] or range(len(columns))
    rows = []
    for index, (row, cells) in enumerate(zip(table.rows, grid, strict=True)):
        cues = _cues(row.label, language) | _cues(row.group, language) & {"thereof"}
        role = _role(cues, [cells[level] for level in levels], is_row=True)
        rows.append(Line(index, row.label, cells, cues, role, True, row.bold, row.indent))
    return Sheet(tuple(rows), tuple(columns), _cues(f"{table.caption} {table.corner}", language))


def _notation(table: Table, language: Language) -> Language:
    """A language that writes decimals as this table does. Swiss German, for one, uses the point."""
    marks = Counter(
        mark for row in table.rows for text in row.cells if is_figure(text) for mark in DECIMALS.findall(text)
    )
    used = marks.most_common(1)[0][0] if marks else None
    alike = (each for each in (language, *Language) if knowledge(each, "numbers")["decimal_mark"] == used)
    return next(alike, language)


def _cell(text: str, language: Language) -> Cell:
    if not text or is_nil(text):
        return Cell(text, Fraction())
    amount = None if MONTH.fullmatch(text) else parse_cell(text, language)
    if amount is None or amount.hedge is not Hedge.NONE or not amount.step or abs(amount.value) > LARGEST:
        return Cell(text, None)
    return Cell(text, amount.value, amount.step, amount.unit in (PERCENT, POINTS))


def _role(cues: frozenset[str], cells: Sequence[Cell], *, is_row: bool) -> Role:
    numbers = [cell for cell in cells if cell.written]
    if not any(cell.text and cell.value is not None for cell in cells):
        return Role.TEXT
    if is_row:  # a row may be an amount that has a rate in its name, such as "4.2% notes"
        percent = any(cell.percent for cell in numbers) or "percent" in cues
    elif "note" in cues:
        return Role.NOTE
    elif all(YEAR.fullmatch(cell.text) for cell in numbers) and len(numbers) > 2:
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
    return frozenset(cues)


@cache
def _patterns(language: Language) -> tuple[tuple[str, re.Pattern[str]], ...]:
    def compiled() -> Iterator[tuple[str, re.Pattern[str]]]:
        for name, entries in knowledge(language, "tables").items():
            yield name, re.compile(rf"(?<!\w)(?:{'|'.join(entries)})(?!\w)")

    return tuple(compiled())
