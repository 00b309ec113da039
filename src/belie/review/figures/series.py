"""A series is what one clause or one table row says about one measure: its values, and how it moved."""

from dataclasses import dataclass, field
from enum import StrEnum

from belie.core.records import Span
from belie.documents.statements import Statement
from belie.language.modality import Modality
from belie.quantities.amounts import Amount
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval
from belie.quantities.periods import Clock, Period
from belie.review.figures.terms import Term, keys
from belie.review.timing import When

_WIDER = 0.011


class Role(StrEnum):
    """A share is a level in percent, and a bound is any figure whose ``amount.is_bound``."""

    LEVEL = "level"
    COMPARATIVE = "comparative"  # the level that another is set against: "(2023: 5.4)", "from 5.4"
    CHANGE = "change"  # "by 3", "up 5%"
    PLAN = "plan"


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    statement: Statement
    amount: Amount  # its span points into the statement's text
    role: Role
    when: When
    column: str = ""  # the header above a cell
    counted: frozenset[str] = frozenset()  # the keys of the words right after a bare number
    size: Interval = field(init=False)  # with no sign, since tables show costs as negative and prose does not

    digits: int = field(init=False)  # significant ones, which say how unlikely an equal value is by chance
    _ends: tuple[float, float] = field(init=False)  # of its size, a little widened

    def __post_init__(self) -> None:
        amount, size = self.amount, abs(self.amount.loose)
        digits = len(str(round(abs(amount.value) / amount.step)).strip("0")) if amount.step else 1
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "digits", digits)
        object.__setattr__(self, "_ends", (float(size.low) * (1 - _WIDER), float(size.high) * (1 + _WIDER)))

    def is_near(self, other: Figure) -> bool:
        """A quick test that spares exact arithmetic: figures in one unit that are not near cannot agree."""
        return self._ends[0] <= other._ends[1] and other._ends[0] <= self._ends[1]

    @property
    def is_level(self) -> bool:
        return self.role in (Role.LEVEL, Role.COMPARATIVE)

    @property
    def shown(self) -> str:
        """As prose has it, or a cell with its table's unit."""
        amount = self.amount
        if not self.statement.row:
            return amount.span.text
        return format_value(amount.value, amount.unit, step=amount.step, scale=amount.scale)


@dataclass(frozen=True, slots=True)
class Trend:
    sign: int  # 1 for a rise, -1 for a fall
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    statement: Statement
    name: str  # the clause, or the row's label with its column's
    phrases: tuple[tuple[Term, ...], ...]  # the terms that name the measure, in runs of adjacent words
    setting: frozenset[str]  # the keys of those around it: rest of the sentence, caption, headings
    scope: frozenset[str]
    modality: Modality
    when: When  # of its trend and its changes
    figures: tuple[Figure, ...]
    trend: Trend | None = None
    base: When | None = None  # what it is compared with, where the text says so
    aside: bool = False  # a cause or a part of what the sentence is about
    vague: bool = False  # its figures cannot be tied to measures and periods with confidence
    denied: bool = False  # its clause is negated, which makes it vague too
    moment: Period | Clock | None = None  # for an event, which has this in place of figures
    terms: tuple[Term, ...] = field(init=False)
    keys: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "terms", tuple(term for phrase in self.phrases for term in phrase))
        object.__setattr__(self, "keys", keys(self.terms))

    @property
    def in_table(self) -> bool:
        return self.statement.row is not None

    @property
    def levels(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_level]

    @property
    def changes(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.role is Role.CHANGE]
