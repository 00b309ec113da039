"""A share in the text that a table's row and total do not give."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from belie.core.findings import Comparison, Kind
from belie.quantities.intervals import Interval, percentage
from belie.quantities.units import PERCENT
from belie.review.figures.pieces import Sort
from belie.review.figures.series import Figure, Role, Series
from belie.review.figures.terms import RATIOS, keys
from belie.review.figures.working.sentence import Sentence, outcome, passages, written_like

_LIKELY = 0.65
_FARTHEST = 1.6  # a share further than this factor from the table's is a share of something else


@dataclass(frozen=True, slots=True)
class _Part:
    series: Series
    total: Series


class Breakdowns:
    """The rows of those tables whose last row is the sum of the others."""

    def __init__(self, every: Sequence[Series]) -> None:
        self._parts: defaultdict[str, list[_Part]] = defaultdict(list)
        for _, table in groupby(every, lambda series: series.statement.block):
            *rows, total = table
            if len(rows) > 1 and total.in_table and _adds_up(rows, total):
                for row in filter(lambda row: row.keys, rows):
                    self._parts[min(row.keys)].append(_Part(row, total))

    def check_shares(self, sentence: Sentence) -> Iterator[Comparison]:
        for series in sentence.series:
            for share in series.figures:
                is_share = share.amount.unit == PERCENT and share.role is Role.LEVEL and share.size.bounded
                if is_share and not series.vague and (base := _base(sentence, share)):
                    yield from self._check(series, share, base)

    def _check(self, series: Series, share: Figure, base: frozenset[str]) -> Iterator[Comparison]:
        subject = keys(term for term in series.terms if not term.minor) - base - RATIOS
        found = [
            (part, whole, subject <= row.series.keys | row.series.setting)
            for key in sorted(series.keys)
            for row in self._parts.get(key, ())
            if row.series.keys <= series.keys and not row.series.keys <= base
            if row.total.scope <= series.scope and base <= row.total.keys | row.total.setting
            for part, whole in _in_period(row, share)
        ]
        agreeing = [entry for entry in found if share.size.overlaps(percentage(entry[0].size, entry[1].size))]
        for part, whole, is_named in (agreeing or found)[:1]:
            value = abs(part.amount.value / whole.amount.value) * 100
            if agreeing or (is_named and value / _FARTHEST < share.amount.value < value * _FARTHEST):
                place = part.statement.passage().place
                result = written_like(value, share.amount)
                working = f"in the table on {place}, {part.shown} of {whole.shown} is {result}"
                comparison = outcome(
                    Kind.DERIVED, (part, whole), working, share, doubt=0 if agreeing else _LIKELY
                )
                yield replace(comparison, passages=passages((share, part, whole)))


def _adds_up(rows: Sequence[Series], total: Series) -> bool:
    whole = total.figures[0]
    parts = [next((figure for figure in row.figures if figure.column == whole.column), None) for row in rows]
    if whole.amount.unit == PERCENT or whole.role is not Role.LEVEL or not whole.amount.value:
        return False
    return whole.size.overlaps(sum((part.size for part in parts if part), Interval.around(0)))


def _base(sentence: Sentence, share: Figure) -> frozenset[str]:
    """What it is a share of: the terms after "40% of"."""
    after = sentence.after(share)
    if not after or "of" not in after[0].governs:
        return frozenset()
    phrase = list(
        takewhile(
            lambda piece: (
                piece.sort in (Sort.TERM, Sort.ARTICLE, Sort.TOTAL, Sort.FILLER) and not piece.governs
            ),
            after[1:],
        )
    )
    return keys(term for piece in phrase for term in piece.terms)


def _in_period(row: _Part, share: Figure) -> Iterator[tuple[Figure, Figure]]:
    for part in row.series.levels:
        for whole in row.total.levels:
            if part.column == whole.column and part.when.matches(share.when) and whole.amount.value:
                yield part, whole
