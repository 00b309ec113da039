"""What the sources give for a claimed amount: as they state it, or worked out from two figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np

from belie.quantities.amounts import Amount, Hedge
from belie.quantities.formatting import format_value
from belie.quantities.intervals import Interval, percentage, percentage_change
from belie.quantities.parsing import parse_quantities
from belie.quantities.units import PERCENT, POINTS, TIMES
from belie.review.claims.index import Entry, Search
from belie.review.claims.periods import Fit, fit
from belie.review.claims.values import in_unit_of
from belie.review.figures.pieces import Sort, pieces
from belie.review.figures.series import Figure, Role, Series
from belie.review.timing import When

_OWN_SHARE = 0.05  # of the claim, which each of two rows must meet alone for the claim to be about both
_ROWS_A_TABLE = 4


@dataclass(frozen=True, slots=True)
class Source:
    """A figure with its place in the index."""

    entry: Entry
    series: Series
    figure: Figure

    @property
    def amount(self) -> Amount:
        return self.figure.amount

    def fit(self, claimed: When) -> Fit:
        return fit(claimed, self.figure.when, self.entry.context.reporting)


@dataclass(frozen=True, slots=True)
class Working:
    operation: str  # "change", "share", "sum" or "difference"
    first: Source  # the later level, the part, or one of two
    second: Source
    result: Amount
    fit: Fit
    sum_shown: str

    @property
    def sign(self) -> int:
        """1 if the first is the larger, and -1 if the second is."""
        first, second = self.first.amount, self.second.amount
        return direction(second, first)


def direction(old: Amount, new: Amount) -> int:
    """1 for a rise and -1 for a fall. Tables show costs below zero, so two negatives compare by size."""
    before, after = (
        (abs(old.value), abs(new.value)) if max(old.value, new.value) <= 0 else (old.value, new.value)
    )
    return (after > before) - (after < before)


def sources(entry: Entry) -> list[Source]:
    return [Source(entry, series, figure) for series in entry.series for figure in series.figures]


def entry_fits(entry: Entry, claimed: When) -> list[Fit]:
    """How well each period that the entry names fits a claimed one."""
    reporting, language = entry.context.reporting, entry.language
    named = parse_quantities(entry.text, language).periods
    return [fit(claimed, reporting.place(period, language), reporting) for period in named]


def steps(search: Search, entry: Entry) -> Iterator[tuple[Source, Source, Fit]]:
    """The later and the earlier level between which the claim could measure a change."""
    now, base = search.assertion.times(entry.context.reporting)
    levels = _levels(entry)
    if len(levels) == 1 and entry.before:
        levels += _levels(entry.before)
    for new, old in permutations(levels, 2):
        dated = new.figure.when.stated and old.figure.when.stated and not new.series.in_table
        if not _alike(new, old) or not (new.series is old.series or dated):
            continue
        before, after = old.figure.when, new.figure.when
        alike = (before.years, before.stretch) == (after.years, after.stretch)
        if alike or not before.precedes(after) or (found := new.fit(now)) is Fit.OTHER:
            continue
        if base:
            earlier = old.fit(replace(base, stretch=now.stretch) if base.stretch is None else base)
            found = min(found, max(earlier, old.fit(base)))
        elif max(after.years, default=0) - min(before.years, default=0) > 2:
            continue
        elif not before.matches(after.year_before()):
            found = min(found, Fit.NEAR if old.figure.role is Role.COMPARATIVE else Fit.UNASKED)
        if found is not Fit.OTHER:
            yield new, old, found


def workings(search: Search, entries: Sequence[Entry], claimed: Amount) -> Iterator[Working]:
    compares = search.assertion.compares or len(search.assertion.periods) > 1
    for entry in entries:
        if compares:
            for new, old, found in steps(search, entry):
                yield from _compared("change", claimed, new, old, found)
        now = search.assertion.times(entry.context.reporting)[0]
        current = _current(entry, now)
        if claimed.unit == PERCENT:
            for part in current:
                yield from (_share(claimed, part, whole, now) for whole in _wholes(search, part, current))
    for first, second in pairs_named(search, entries):
        found = first.fit(search.assertion.times(first.entry.context.reporting)[0])
        if compares:
            yield from _compared("difference", claimed, first, second, found)
        one, other = (in_unit_of(claimed, source.figure) for source in (first, second))
        if one and other and any(piece.sort is Sort.JOINER for piece in search.assertion.pieces):
            total = abs(one.value) + abs(other.value)
            result = _result(claimed, total, abs(one.interval) + abs(other.interval))
            shown = f"{first.figure.shown} and {second.figure.shown} make {_shown(result)}"
            yield Working("sum", first, second, result, found, shown)


def pairs_named(search: Search, entries: Sequence[Entry]) -> Iterator[tuple[Source, Source]]:
    """Two figures of one block and period, each of a measure that the claim names, in the claim's order."""
    for block in dict.fromkeys(entry.statement.block for entry in entries):
        members = [entry for entry in entries if entry.statement.block is block][:_ROWS_A_TABLE]
        now = search.assertion.times(members[0].context.reporting)[0]
        current = [source for entry in members for source in _current(entry, now)]
        met = {s.series: np.array([need.met_by(s.series.keys) for need in search.needs]) for s in current}
        for first, second in combinations(current, 2):
            if first.figure.when.stretch != second.figure.when.stretch or not _alike(first, second):
                continue
            lead = (met[first.series] - met[second.series]) * search.weights
            if min(lead.clip(min=0).sum(), -lead.clip(max=0).sum()) >= _OWN_SHARE:
                yield (first, second) if lead.argmax() < lead.argmin() else (second, first)


def _levels(entry: Entry) -> list[Source]:
    return [source for source in sources(entry) if source.figure.is_level and not source.amount.is_bound]


def _current(entry: Entry, now: When) -> list[Source]:
    """Its levels for the claim's period, or failing that for one near it."""
    fits = [(source, source.fit(now)) for source in _levels(entry)]
    least = Fit.ASSUMED if any(found >= Fit.ASSUMED for _, found in fits) else Fit.NEAR
    return [source for source, found in fits if found >= least]


def _alike(first: Source, second: Source) -> bool:
    """Tables name the currency in their first and last rows only."""
    one, other = first.amount, second.amount
    if first.series.in_table and PERCENT not in (one.unit, other.unit) and not (one.unit and other.unit):
        return one.scale == other.scale
    return one.unit == other.unit


def _compared(operation: str, claimed: Amount, new: Source, old: Source, found: Fit) -> Iterator[Working]:
    after, before = new.amount, old.amount
    if max(after.value, before.value) <= 0:
        after, before = replace(after, value=-after.value), replace(before, value=-before.value)
    results = []
    if claimed.unit == TIMES and before.value:
        results.append(_result(claimed, after.value / before.value, after.interval / before.interval))
    elif claimed.unit == PERCENT and before.value:
        change = percentage_change(before.interval, after.interval)
        results.append(_result(claimed, (after.value - before.value) / before.value * 100, change))
    if claimed.unit not in (TIMES, PERCENT) or before.unit == PERCENT:
        one, other = (in_unit_of(claimed, source.figure) for source in (new, old))
        if one and other:
            result = _result(claimed, one.value - other.value, one.interval - other.interval)
            results.append(replace(result, unit=POINTS) if before.unit == PERCENT else result)
    for result in results:
        if operation == "change":
            noun = "factor" if result.unit == TIMES else "fall" if after.value < before.value else "rise"
            shown = f"from {old.figure.shown} to {new.figure.shown} is a {noun} of {_shown(result)}"
        else:
            shown = f"{new.figure.shown} and {old.figure.shown} differ by {_shown(result)}"
        yield Working(operation, new, old, result, found, shown)


def _wholes(search: Search, part: Source, fellows: Sequence[Source]) -> Iterator[Source]:
    """A larger figure of its own statement, and in a table the totals next above and below it."""
    if part.amount.unit == PERCENT:
        return

    def holds(whole: Source) -> bool:
        return _alike(part, whole) and abs(whole.amount.value) > abs(part.amount.value)

    when = part.figure.when
    yield from (whole for whole in fellows if holds(whole) and whole.figure.when.stretch == when.stretch)
    if not part.series.in_table:
        return
    column = [
        source
        for entry in search.index.blocks[part.entry.statement.block]
        for source in _levels(entry)
        if source.figure.column == part.figure.column and holds(source)
    ]
    if column:
        yield max(column, key=lambda whole: abs(whole.amount.value))
    yield from [whole for whole in column if whole.entry.number > part.entry.number and _is_total(whole)][:1]


def _is_total(source: Source) -> bool:
    row = source.entry.statement.row
    assert row
    return (
        row.bold
        or not row.label
        or any(p.sort is Sort.TOTAL for p in pieces(row.label, source.entry.language))
    )


def _share(claimed: Amount, part: Source, whole: Source, now: When) -> Working:
    share = percentage(abs(part.amount.interval), abs(whole.amount.interval))
    result = _result(claimed, part.amount.value / whole.amount.value * 100, share)
    shown = f"{part.figure.shown} of {whole.figure.shown} is {_shown(result)}"
    return Working("share", part, whole, result, part.fit(now), shown)


def _result(claimed: Amount, value: Fraction, allowed: Interval) -> Amount:
    """In the claim's unit and scale, as exact as the rounding of its inputs allows."""
    width = Fraction(allowed.high - allowed.low) if allowed.bounded else Fraction()
    tiny = abs(value) / 10**9
    return replace(claimed, value=abs(value), step=width or tiny, rounded=True, hedge=Hedge.NONE, upper=None)


def _shown(result: Amount) -> str:
    scale = result.scale if result.value >= result.scale else 1
    whole = (result.value / scale).denominator == 1
    step = Fraction(
        scale, 1 if whole else 10 if result.value >= 10 * scale or result.unit == PERCENT else 100
    )
    return format_value(result.value, result.unit, step=step, scale=scale)
