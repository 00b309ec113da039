"""Setting a claimed amount against one that a source gives."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import log10

from belie.documents.blocks import Block
from belie.quantities.amounts import LOWER_BOUNDS, UPPER_BOUNDS, Amount, Hedge
from belie.quantities.cells import parse_table_unit
from belie.quantities.units import COUNT, MONEY, PERCENT, POINTS, TIMES, comparable
from belie.review.figures.series import Figure, Series
from belie.review.figures.terms import CONCEPT, keys, terms_in

_RELATIVE = (PERCENT.dimension, POINTS.dimension)
_CENTS = Fraction(1, 100)
_FARTHEST = 2.0
_MANY_TABLES = 5
_HEADCOUNTS = frozenset({CONCEPT + "employee", CONCEPT + "person"})


def in_unit_of(claimed: Amount, figure: Figure) -> Amount | None:
    """The figure's amount in the claim's unit. A number that names no unit may be in any."""
    amount, unit = figure.amount, claimed.unit
    if figure.statement.row and amount.scale > 1:
        # A table's unit does not hold for a row of headcounts or of amounts per share.
        written = replace(amount, value=amount.value / amount.scale, step=amount.step / amount.scale, scale=1)
        heads = _HEADCOUNTS & keys(terms_in(figure.statement.row.label, figure.statement.language))
        exempt = written.step == _CENTS or (not unit and (heads or written.value == claimed.value))
        if exempt and distance(claimed, written) < min(1, distance(claimed, amount)):
            amount = replace(written, unit=unit if not unit else amount.unit)
    if comparable(amount.unit, unit):
        return amount if amount.unit.base == unit.base and not unit.per else amount.to(unit)
    dimensions = {amount.unit.dimension, unit.dimension}
    if dimensions == set(_RELATIVE) and {amount.unit, unit} == {PERCENT, POINTS}:
        return amount
    bare_cell = figure.statement.row is not None and not amount.unit
    if COUNT not in dimensions or (unit.dimension in _RELATIVE and (not bare_cell or amount.scale > 1)):
        return None
    counts_things = figure.counted and unit and unit != TIMES
    return amount if bare_cell or (not counts_things and dimensions.isdisjoint((MONEY, *_RELATIVE))) else None


def with_usual_scale(every: Sequence[Series]) -> Iterator[Series]:
    """A table of money that names no scale is in that of the document's other tables, if most have one."""
    scales: defaultdict[Block, set[int]] = defaultdict(set)
    for series in every:
        for figure in series.figures if series.in_table else ():
            if figure.amount.unit.dimension == MONEY:
                scales[series.statement.block].add(figure.amount.scale)
    usual, tables = next(iter(Counter(map(max, scales.values())).most_common(1)), (1, 0))

    def scaled(figure: Figure) -> Figure:
        amount = figure.amount
        if amount.step != 1 or amount.unit.dimension not in (MONEY, COUNT):
            return figure
        larger = replace(amount, value=amount.value * usual, step=Fraction(usual), scale=usual, rounded=True)
        return replace(figure, amount=larger)

    for series in every:
        table = series.statement.block.table
        unscaled = (
            table and series.in_table and tables >= _MANY_TABLES and scales.get(series.statement.block) == {1}
        )
        if (
            unscaled
            and table
            and not parse_table_unit(
                " ".join((table.caption, table.corner, *table.headers)), series.statement.language
            )
        ):
            series = replace(series, figures=tuple(map(scaled, series.figures)))
        yield series


def agrees(claimed: Amount, given: Amount, *, denied: bool = False) -> bool | None:
    """Whether `given` bears the claim out. None if it neither does nor rules it out.

    `denied` says that one of the two sentences is negated, which may turn a bound round: "no more than".
    """
    if denied and (claimed.is_bound or given.is_bound):
        return None
    if (
        abs(claimed.value) == abs(given.value)
        and claimed.upper == given.upper
        and not _opposed(claimed, given)
    ):
        return True
    allowed, found = (replace(one, value=abs(one.value)).loose for one in (claimed, given))
    if given.is_bound:
        if found.within(allowed):
            return True
        same_way = any({claimed.hedge, given.hedge} <= bounds for bounds in (LOWER_BOUNDS, UPPER_BOUNDS))
        if same_way or claimed.upper is not None:  # two limits of one rule, perhaps in different units
            return claimed.upper is None and claimed.unit != given.unit and distance(claimed, given) < 0.02
        return None if allowed.overlaps(found) else False
    if claimed.hedge is Hedge.OVER and abs(given.value) > 2 * abs(claimed.value):
        return None  # the word may be a mere preposition
    return abs(given.value) in allowed if claimed.is_bound else allowed.overlaps(found)


def distance(claimed: Amount, given: Amount) -> float:
    """In powers of ten."""
    if not claimed.value or not given.value:
        return _FARTHEST / 2
    return min(_FARTHEST, abs(log10(abs(claimed.value / given.value))))


def _opposed(first: Amount, second: Amount) -> bool:
    return not first.interval.overlaps(second.interval) and first.value == second.value
