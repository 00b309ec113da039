"""One piece of a table's arithmetic, checked, before it is put in terms of passages."""

from dataclasses import dataclass
from fractions import Fraction

from belie.core.findings import Kind
from belie.review.tables.cells import Line

Place = tuple[int, int]  # row and column
DOUBTFUL = 0.3  # shown only with the doubtful findings


@dataclass(frozen=True, slots=True)
class Result:
    kind: Kind
    agrees: bool
    confidence: float
    reason: str
    stated: tuple[Place, ...]  # the cells that were checked
    inputs: tuple[Place, ...]
    gap: Fraction | None = None  # by how much a sum or difference is out

    @property
    def cells(self) -> set[Place]:
        return {*self.stated, *self.inputs}


def place(line: Line, crossing: Line) -> Place:
    return (line.index, crossing.index) if line.is_row else (crossing.index, line.index)


def named(line: Line) -> str:
    if line.name:
        return f'"{line.name}"'
    return "the unlabelled row" if line.is_row else f"column {line.index + 1}"


def cell_name(line: Line, crossing: Line) -> str:
    row, column = (line, crossing) if line.is_row else (crossing, line)
    name = named(row) if len(row.cells) == 1 and not column.name else f"{named(row)} under {named(column)}"
    return name[0].upper() + name[1:]


def confidence(bits: float) -> float:
    """From the evidence that a relation is meant. Three bits is the least that is shown by default."""
    return round(max(0.0, min(0.95, 0.35 + 0.07 * bits)), 2) if bits >= 3 else DOUBTFUL
