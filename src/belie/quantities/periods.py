"""Periods, times of day, and the numbers that name a thing without measuring it."""

from calendar import monthrange
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from belie.core.records import Span

LEAP_YEAR = 2000  # stands in for a missing year, so that 29 February exists


class Date(NamedTuple):
    year: int | None
    month: int
    day: int

    @classmethod
    def month_end(cls, year: int | None, month: int) -> Date:
        return cls(year, month, monthrange(year or LEAP_YEAR, month)[1])


class Grain(StrEnum):
    DAY = "day"
    MONTH = "month"
    SEASON = "season"
    QUARTER = "quarter"
    HALF = "half"
    YEAR = "year"
    RANGE = "range"  # any other stretch: "Q1-Q3", "nine months ended ...", "2019 to 2021", "the 1990s"


class Anchor(StrEnum):
    """How the sentence places its event against a period or a time of day."""

    IN = "in"
    BEFORE = "before"
    BY = "by"
    UNTIL = "until"
    SINCE = "since"
    AFTER = "after"


@dataclass(frozen=True, slots=True)
class Period:
    """From its first day to its last. "2021" is 1 January to 31 December; "March" has no year."""

    span: Span
    start: Date
    end: Date
    grain: Grain
    fiscal: bool = False  # "fiscal 2023" and "2022/23" are laid on the calendar year that names their end
    years_ahead: int | None = None  # for "last year" (-1), "this year" (0) and "next year" (1)
    anchor: Anchor = Anchor.IN

    @property
    def year(self) -> int | None:
        """The year in which it ends."""
        return self.end.year

    @property
    def months(self) -> int:
        """Its length in whole months, which is 0 for a day."""
        start, end = self.in_year(LEAP_YEAR).limits
        days = ((end.year or 0) - (start.year or 0)) * 360 + (end.month - start.month) * 30
        return round((days + end.day - start.day) / 30)

    @property
    def limits(self) -> tuple[Date, Date]:
        """A key that is equal for every wording of one period."""
        return self.start, self.end

    def in_year(self, year: int) -> Period:
        """With a missing year filled in; "last year" counts back from ``year``."""
        if self.year is not None:
            return self
        year += self.years_ahead or 0
        wraps = self.start[1:] > self.end[1:]
        ends_february = self.end[1:] == (2, 29)
        end = Date.month_end(year, 2) if ends_february else self.end._replace(year=year)
        return replace(self, start=self.start._replace(year=year - wraps), end=end, years_ahead=None)

    def aligned(self, other: Period) -> tuple[Period, Period]:
        """Both with a year: one that lacks it borrows the other's."""
        known = [
            period.year - (rest.years_ahead or 0)
            for period, rest in ((self, other), (other, self))
            if period.year
        ]
        year = known[0] if known else LEAP_YEAR
        return self.in_year(year), other.in_year(year)

    def contains(self, other: Period) -> bool:
        outer, inner = self.aligned(other)
        return outer.start <= inner.start and inner.end <= outer.end

    def precedes(self, other: Period) -> bool:
        first, second = self.aligned(other)
        return first.end < second.start

    def overlaps(self, other: Period) -> bool:
        return not self.precedes(other) and not other.precedes(self)


@dataclass(frozen=True, slots=True)
class Clock:
    span: Span
    minutes: int  # since midnight
    certain: bool  # False for "half past seven", which may be twelve hours later
    anchor: Anchor = Anchor.IN


@dataclass(frozen=True, slots=True)
class Weekday:
    span: Span
    index: int  # Monday is 0


@dataclass(frozen=True, slots=True)
class Ordinal:
    span: Span
    value: int


@dataclass(frozen=True, slots=True)
class Identifier:
    """ "Room 12", "clause 4.2", "A3"."""

    span: Span
    label: str  # the word before the code, in lower case; empty if there is none
    code: str
