"""How well the period of a figure fits the period that a claim is about."""

from collections.abc import Sequence
from enum import IntEnum

from belie.language.knowledge import Language
from belie.quantities.periods import Grain, Period
from belie.review.timing import Reporting, When


class Fit(IntEnum):
    """From worst to best."""

    OTHER = 0  # both name a period, and not the same one
    UNCOVERED = 1  # the claim names a year that the source does not seem to be about
    UNASKED = 2  # the claim names none, and the figure is not about the reporting period
    NEAR = 3  # one lies within the other
    ASSUMED = 4
    SAME = 5


def fit(claimed: When, found: When, reporting: Reporting) -> Fit:
    if not claimed.stated:
        return Fit.ASSUMED if claimed.matches(found) else Fit.UNASKED
    if claimed.years and found.years and claimed.years.isdisjoint(found.years):
        return Fit.OTHER if found.stated else Fit.UNCOVERED
    if not found.stated:
        return Fit.ASSUMED if claimed.usual else Fit.NEAR
    if claimed.stretch == found.stretch:
        return Fit.SAME
    if claimed.stretch and found.stretch:
        (first, last), (other_first, other_last) = claimed.stretch, found.stretch
        # A day or a month at the end of a longer period stands for its close.
        at_close = first[1] == last[0] or other_first[1] == other_last[0]
        if last[0] == other_last[0]:
            # A quarter's figure is not that of nine months, but "at the end of the quarter" may head either.
            return Fit.SAME if at_close else Fit.NEAR if first > other_first else Fit.OTHER
        return Fit.OTHER
    part = claimed if claimed.stretch else found
    assert part.stretch
    first, last = part.stretch
    if first[1] == last[0] and last[0] == (12 if reporting.interim else reporting.closing_month):
        return Fit.SAME
    if part.usual:
        return Fit.ASSUMED
    # A year's figure may be that of an event within it, but it is not a quarter's.
    return Fit.NEAR if first[1] == last[0] else Fit.OTHER


def compared_periods(
    periods: Sequence[Period], language: Language, reporting: Reporting
) -> tuple[When, When | None]:
    """The period that a claim of change is about, and the earlier one if it names that too."""
    placed: list[When] = []
    for period in periods:
        if period.years_ahead == -1 and placed:
            continue
        if period.grain is Grain.RANGE and period.start.year != period.end.year:
            placed += [
                When(frozenset({year}), stated=True) for year in (period.start.year, period.year) if year
            ]
        else:
            placed.append(reporting.place(period, language, compared=len(periods) > 1))
    dated = [when for when in placed if when.years] or placed or [reporting.now]
    latest = max(dated, key=lambda when: max(when.years, default=0))
    return latest, next((when for when in dated if when.precedes(latest)), None)
