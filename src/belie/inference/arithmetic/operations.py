"""Every way to work out a claimed amount from a few stated ones, as far as the units allow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import reduce
from itertools import combinations, permutations
from operator import add, sub
from typing import NamedTuple

from belie.inference.arithmetic.sides import Mention
from belie.inference.arithmetic.terms import WHOLE, Term
from belie.quantities.formatting import format_value
from belie.quantities.intervals import percentage_change
from belie.quantities.units import PERCENT, POINTS, TIME, TIMES, Unit, comparable, conversion


class Operation(StrEnum):
    SUM = "sum"
    DIFFERENCE = "difference"
    PRODUCT = "product"
    QUOTIENT = "quotient"
    SHARE = "share"  # a part of a whole, or a factor
    REST = "rest"  # the share of what is left
    CHANGE = "change"  # in percent of the first operand
    PORTION = "portion"  # a percentage or a multiple of an amount
    RAISED = "raised"
    LOWERED = "lowered"
    CHAIN = "chain"  # two steps


class Derivation(NamedTuple):
    operation: Operation
    term: Term  # in the unit of the claim
    taken: tuple[Mention, ...] = ()  # the operands that are subtracted


def derivations(operands: Sequence[Mention], unit: Unit) -> Iterator[Derivation]:
    ratios = [mention for mention in operands if mention.amount.unit.base in (PERCENT, TIMES)]
    sizes = [mention for mention in operands if mention not in ratios and mention.amount.value > 0]
    if unit.base == POINTS:
        yield from _signed_sums([Term.of(m) for m in operands if m.amount.unit.base in (PERCENT, POINTS)])
        return
    if unit.base in (PERCENT, TIMES):
        yield from _proportions(operands, 100 if unit.base == PERCENT else 1)
        kinds = (PERCENT, POINTS) if unit.base == PERCENT else (TIMES,)
        yield from _signed_sums([Term.of(m) for m in operands if m.amount.unit.base in kinds])
        return
    alike = [Term.of(mention, unit) for mention in sizes if comparable(mention.amount.unit, unit)]
    sums = list(_signed_sums(alike))
    products = list(_products(sizes, unit))
    yield from (
        Derivation(Operation.PRODUCT, _per_other_time(m, unit))
        for m in sizes
        if changes_rate(m.amount.unit, unit)
    )
    yield from sums
    yield from products
    for term in alike:
        for mention in ratios:
            ratio = Term.ratio(mention)
            yield Derivation(Operation.PORTION, term * ratio)
            if mention.amount.unit.base == PERCENT:
                yield Derivation(Operation.RAISED, term * (WHOLE + ratio))
                yield Derivation(Operation.LOWERED, term * (WHOLE - ratio))
            elif ratio.value:
                yield Derivation(Operation.QUOTIENT, term / ratio)
    yield from (Derivation(Operation.CHAIN, term) for term in _chains(sizes, alike, sums, products))


def changes_rate(first: Unit, second: Unit) -> bool:
    return bool(first.per and second.per) and first.per != second.per and comparable(first, second)


def _per_other_time(mention: Mention, unit: Unit) -> Term:
    stated = format_value(mention.amount.value, mention.amount.unit, scale=mention.amount.scale)
    return replace(Term.of(mention, unit), working=stated)


def _signed_sums(terms: Sequence[Term]) -> Iterator[Derivation]:
    for size in range(2, len(terms) + 1):
        for chosen in combinations(terms, size):
            yield Derivation(Operation.SUM, reduce(add, chosen))
            for count in range(1, size):
                for taken in combinations(chosen, count):
                    term = reduce(sub, taken, reduce(add, (kept for kept in chosen if kept not in taken)))
                    if term.value >= 0:
                        yield Derivation(
                            Operation.DIFFERENCE, term, tuple(part.operands[0] for part in taken)
                        )


def _products(sizes: Sequence[Mention], unit: Unit) -> Iterator[Derivation]:
    for first, second in permutations(sizes, 2):
        one, other = first.amount.unit, second.amount.unit
        if comparable(one.base, unit.base):
            scalar = not other or other.dimension == TIME or not comparable(one.base, other.base)
            if scalar and (other or one or first.span < second.span):
                per = one.per if one.per and comparable(one.per, other) else None
                yield Derivation(Operation.PRODUCT, Term.of(first, unit.base) * Term.of(second, per))
            if scalar:
                per = unit.per if unit.per and comparable(unit.per, other) else None
                yield Derivation(Operation.QUOTIENT, Term.of(first, unit.base) / Term.of(second, per))
        elif comparable(one.base, other.base) and (not unit or (other.per and comparable(other.per, unit))):
            quotient = Term.of(first, other.base) / Term.of(second)  # how often one fits into the other
            yield Derivation(
                Operation.QUOTIENT,
                quotient.times(conversion(other.per, unit)[0] if unit and other.per else 1),
            )
        elif (
            unit.dimension == "area"
            and one.dimension == other.dimension == "length"
            and first.span < second.span
        ):
            metre, square = Unit("meter", "length"), Unit("square_meter", "area")
            area = Term.of(first, metre) * Term.of(second, metre)
            yield Derivation(Operation.PRODUCT, area.times(conversion(square, unit)[0]))


def _proportions(operands: Sequence[Mention], size: int) -> Iterator[Derivation]:
    for mention in operands:
        if (
            mention.amount.unit == TIMES and not mention.amount.step and size == 100
        ):  # to double is to rise by 100%
            factor = Term.ratio(mention)
            yield Derivation(
                Operation.CHANGE, (factor - WHOLE if factor.value > 1 else WHOLE - factor).times(size)
            )
        if mention.amount.unit == PERCENT and size == 1:
            yield Derivation(Operation.RAISED, WHOLE + Term.ratio(mention))
            yield Derivation(Operation.LOWERED, WHOLE - Term.ratio(mention))
        if mention.amount.unit == PERCENT and size == 100 and 0 < mention.amount.value < 100:
            yield Derivation(Operation.REST, (WHOLE - Term.ratio(mention)).times(size))
    for first, second in permutations(operands, 2):
        if (
            not comparable(first.amount.unit, second.amount.unit)
            or min(first.amount.value, second.amount.value) <= 0
        ):
            continue
        base, other = Term.of(first), Term.of(second, first.amount.unit)
        if size == 1 or (other.value <= base.value and first.amount.unit != PERCENT):
            yield Derivation(Operation.SHARE, (other / base).times(size))
        if size == 1:
            continue
        step = other - base if other.value > base.value else base - other
        interval = abs(percentage_change(base.interval, other.interval))
        change = step / base
        yield Derivation(
            Operation.CHANGE, Term(change.value * size, interval, change.working, (first, second))
        )
        if first.amount.unit != PERCENT:
            yield Derivation(Operation.CHAIN, (other / (base + other)).times(size))
            if other.value < base.value:
                yield Derivation(Operation.REST, change.times(size))


def _chains(
    sizes: Sequence[Mention],
    alike: Sequence[Term],
    sums: Sequence[Derivation],
    products: Sequence[Derivation],
) -> Iterator[Term]:
    for _, term, _ in (*sums, *products):
        for mention in sizes:
            if mention not in term.operands:
                yield term * Term.of(mention)
                yield term / Term.of(mention)
    for operation, term, _ in products:
        others = [*alike, *(other for kind, other, _ in products if kind is operation is Operation.PRODUCT)]
        for other in others:
            if not set(other.operands) & set(term.operands):
                yield term + other
                yield term - other if term.value > other.value else other - term
