"""The period that a document reports on, and where a stated period lies against it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from belie.documents.document import Document
from belie.language.knowledge import Language, knowledge
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Grain, Period

Stretch = tuple[tuple[int, ...], tuple[int, ...]]  # first and last month and day

_TITLE_BLOCKS = 3
_LAST_WEEK = 24  # a year of 52 weeks closes on a day from this one on


@dataclass(frozen=True, slots=True)
class When:
    """The time that a statement or a figure is about."""

    years: frozenset[int] = frozenset()  # each year that it may mean; empty if the document names none
    stretch: Stretch | None = None  # None for the whole reporting period, or the day on which it closes
    usual: bool = True  # what a statement that names no period could mean too: a quarterly report's quarter
    stated: bool = False  # named in the text, not assumed

    def matches(self, other: When) -> bool:
        if self.years and other.years and self.years.isdisjoint(other.years):
            return False
        if self.stretch and other.stretch:
            return self.stretch == other.stretch
        return self.usual and other.usual

    def year_before(self) -> When:
        return When(frozenset(year - 1 for year in self.years or (0,)), self.stretch, self.usual, stated=True)

    def precedes(self, other: When) -> bool:
        if not self.years or not other.years:
            return bool(self.years) and max(self.years) < 0
        return (min(self.years), self._end) < (max(other.years), other._end)

    @property
    def _end(self) -> tuple[int, ...]:
        return self.stretch[1] if self.stretch else (12, 31)


@dataclass(frozen=True, slots=True)
class Reporting:
    """The reporting period. Without a year, "the previous year" is counted from year 0."""

    year: int | None = None
    closing_month: int = 12
    interim: bool = False

    @property
    def now(self) -> When:
        return When(frozenset() if self.year is None else frozenset({self.year}))

    def closes(self, period: Period) -> bool:
        return period.end.month == self.closing_month and period.end.day >= _LAST_WEEK

    def place(self, period: Period, language: Language, *, compared: bool = False) -> When:
        """``compared`` says that the period is a base of comparison, so that "last year" has one meaning."""
        year = period.year or (self.year or 0) + (period.years_ahead or 0)
        deictic = re.match(knowledge(language, "context")["deictic_years"], period.span.text)
        years = frozenset({year, year + 1} if deictic and not compared and self.year else {year})
        closes = self.closes(period)
        first_year = period.start.year or year
        if period.grain is Grain.YEAR or (closes and (period.grain is Grain.DAY or period.months == 12)):
            return When(years if year else frozenset(), stated=True)
        stretch = (first_year - year, *period.start[1:]), period.end[1:]
        return When(
            years if year else frozenset(),
            stretch,
            closes and (self.interim or period.grain is Grain.MONTH),
            stated=True,
        )


def reporting_period(document: Document) -> Reporting:
    """From the latest column of the tables; failing that, from the title or the year that is named most."""
    language = document.language
    tables = [block.table for block in document.blocks if block.table]
    columns = [_dated(table.headers, language) for table in tables]
    latest = Counter(
        max(years) for periods in columns if len(years := {period.end.year or 0 for period in periods}) > 1
    )
    prose = _dated((statement.text for statement in document.statements if not statement.row), language)
    named = Counter(period.year for period in prose)
    title = _dated((block.text for block in document.blocks[:_TITLE_BLOCKS] if block.level), language)
    if title and title[0].grain is not Grain.RANGE and sum(latest.values()) < 5:
        year = title[0].year
    else:
        year = next((year for year, _ in latest.most_common(1) or named.most_common(1)), None)
    headers = [period for periods in columns for period in periods if period.year == year]
    closings = Counter(
        period.end.month
        for period in (*headers, *prose)
        if period.year == year and period.grain is Grain.DAY and period.end.day >= _LAST_WEEK
    )
    month, count = next(iter(closings.most_common(1)), (12, 0))
    partial = [period for period in headers if 0 < period.months < 12]
    if 2 * len(partial) > len(headers):
        return Reporting(year, Counter(period.end.month for period in partial).most_common(1)[0][0], True)
    return Reporting(year, month if count >= 3 else 12)


def _dated(texts: Iterable[str], language: Language) -> list[Period]:
    return [period for text in texts for period in parse_quantities(text, language).periods if period.year]
