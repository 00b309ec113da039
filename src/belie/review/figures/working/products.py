"""Totals that do not follow from a number of items and the price of each."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod

from belie.core.findings import Comparison, Kind
from belie.language.knowledge import knowledge
from belie.language.words import fold
from belie.quantities.intervals import Interval
from belie.quantities.units import MONEY, PERCENT, POINTS
from belie.review.figures.pieces import COMPARES, MOVES, Sort
from belie.review.figures.series import Figure, Role
from belie.review.figures.working.sentence import Sentence, outcome, written_like
from belie.review.figures.working.shares import is_whole

_LIKELY = 0.7
_MOST_INPUTS = 5
_NEAR = Fraction(35, 100)  # that a product comes this close by chance is unlikely
_SLACK = Interval.around(1, Fraction(1, 100))  # for fees and averages


def check_products(sentence: Sentence) -> Iterator[Comparison]:
    figures = [figure for figure in sentence.figures if figure.amount.unit not in (PERCENT, POINTS)]
    money = [figure for figure in figures if figure.amount.unit.dimension == MONEY]
    if len(money) < 2 or not 2 < len(figures) <= _MOST_INPUTS + 1 or len(figures) < len(sentence.figures):
        return
    if any(
        f.role in (Role.CHANGE, Role.COMPARATIVE) or f.amount.is_bound or f.amount.value <= 0 for f in figures
    ):
        return
    result = max(money, key=lambda figure: figure.amount.value)
    inputs = [figure for figure in figures if figure is not result]
    priced = any(figure.amount.unit.per for figure in money) or sentence.has(Sort.EACH)
    if not priced and not (result is figures[-1] and sentence.has(Sort.TOTAL, Sort.HENCE)):
        return
    groups = _groups(inputs)
    if not groups or any(figure.amount.unit.name != result.amount.unit.name for figure in money):
        return
    value = sum(
        (prod((figure.amount.value for figure in group), start=Fraction(1)) for group in groups), Fraction()
    )
    terms = " + ".join(" × ".join(figure.shown for figure in group) for group in groups)
    working = f"{terms} is {written_like(value, result.amount)}"
    if _gives(groups, result):
        yield outcome(Kind.DERIVED, inputs, working, result, doubt=0)
    elif abs(result.amount.value / value - 1) <= _NEAR and result.amount.value > 1.5 * _dearest(groups):
        fewer = (chosen for size in (2, 3) for chosen in combinations(inputs, size))
        if not any(_gives([chosen], result) for chosen in fewer):
            yield outcome(Kind.DERIVED, inputs, working, result, doubt=_LIKELY)


def check_rates(sentence: Sentence) -> Iterator[Comparison]:
    """A worked example: a rate of an amount, or the amount with that rate added or taken off."""
    rates = [figure for figure in sentence.figures if figure.amount.unit == PERCENT]
    money = [figure for figure in sentence.figures if figure.amount.unit.dimension == MONEY]
    if (len(rates), len(money), len(sentence.figures)) != (1, 2, 3) or not sentence.has(Sort.HENCE):
        return
    (rate,), (base, result) = rates, money
    plain = all(
        f.role is Role.LEVEL and not f.amount.is_bound and f.amount.value > 0 for f in sentence.figures
    )
    if not plain or result is not sentence.figures[-1] or base.amount.unit.name != result.amount.unit.name:
        return
    if sentence.has(*MOVES, *COMPARES, Sort.VERSUS) or is_whole(sentence, base) or is_whole(sentence, result):
        return  # a change or a share, which have their own checks
    forms = {"{rate} of {base}": (0, 1), "{base} less {rate}": (1, -1), "{base} plus {rate}": (1, 1)}
    factors = {form: whole + sign * rate.amount.value / 100 for form, (whole, sign) in forms.items()}
    form = min(factors, key=lambda form: abs(base.amount.value * factors[form] - result.amount.value))
    (whole, sign), value = forms[form], base.amount.value * factors[form]
    allowed = rate.size * Fraction(sign, 100) + whole
    agrees = result.size.overlaps(base.size * allowed)
    working = f"{form.format(rate=rate.shown, base=base.shown)} is {written_like(value, result.amount)}"
    if agrees or (
        value < 2 * result.amount.value < 4 * value and not base.size.overlaps(result.size * allowed)
    ):
        yield outcome(Kind.DERIVED, (base, rate), working, result, doubt=0 if agrees else _LIKELY)


def check_yearly(sentence: Sentence) -> Iterator[Comparison]:
    """An amount a month, and what that makes in a year."""
    if len(sentence.figures) != 2 or any(figure.amount.is_bound for figure in sentence.figures):
        return
    monthly, yearly = sentence.figures
    units = monthly.amount.unit, yearly.amount.unit
    if units[0].base != units[1].base or not units[0].per or units[0].per.name != "month":
        return
    language = sentence.statement.language
    rest = sentence.statement.text[monthly.amount.span.end :]
    names_year = re.search(rf"\b(?:{knowledge(language, 'figures')['yearly']})\b", fold(rest))
    restates = any(p.sort is Sort.HENCE or "or" in p.governs for p in sentence.between(monthly, yearly))
    value = 12 * monthly.amount.value
    if names_year and restates and abs(yearly.amount.value - value) < _NEAR * value:
        agrees = yearly.size.overlaps(monthly.amount.interval * 12)
        working = f"12 × {monthly.shown} is {written_like(value, yearly.amount)}"
        yield outcome(Kind.DERIVED, (monthly,), working, yearly, doubt=0 if agrees else _LIKELY)


def _groups(inputs: Sequence[Figure]) -> list[list[Figure]]:
    """Each price with its counts: all of them if there is one price, or else those before it."""
    prices = [figure for figure in inputs if figure.amount.unit.dimension == MONEY]
    if len(prices) == 1:
        return [list(inputs)]
    groups: list[list[Figure]] = [[]]
    for figure in inputs:
        groups[-1].append(figure)
        groups += [[]] if figure in prices else []
    return groups[:-1] if not groups[-1] and all(len(group) > 1 for group in groups[:-1]) else []


def _dearest(groups: Sequence[Sequence[Figure]]) -> Fraction:
    return max(f.amount.value for group in groups for f in group if f.amount.unit.dimension == MONEY)


def _gives(groups: Sequence[Sequence[Figure]], result: Figure) -> bool:
    one, nothing = Interval.around(1), Interval.around(0)
    total = sum((prod((figure.amount.interval for figure in group), start=one) for group in groups), nothing)
    return result.size.overlaps(total * _SLACK if result.amount.rounded else total)
