"""Pairs about measured amounts and dates. Each is the source sentence with one phrase rewritten."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random

from belie.core.records import Span
from belie.core.verdicts import Label
from belie.language.knowledge import Language, knowledge
from belie.language.words import WordClass, words
from belie.quantities.amounts import Amount, Hedge
from belie.quantities.formatting import format_number
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Anchor
from belie.workbench.augmenting.examples import Example, SkipError
from belie.workbench.phrases import DETERMINERS, rewrite

# Symbols are not inflected. Each unit has its own, a smaller unit's, and how many of those it holds.
_UNITS = {
    "kilometer": ("km", "m", 1000),
    "meter": ("m", "cm", 100),
    "centimeter": ("cm", "mm", 10),
    "mile": ("mi", "ft", 5280),
    "tonne": ("t", "kg", 1000),
    "kilogram": ("kg", "g", 1000),
    "liter": ("l", "ml", 1000),
    "hour": ("h", "min", 60),
    "minute": ("min", "s", 60),
}
_FACTORS = (Fraction(1, 2), Fraction(2), Fraction(3), Fraction(10))


def converted_units(text: str, _: str | None, language: Language, random: Random) -> list[Example]:
    if not (amount := _measure(text, language)):
        return []
    _, small, factor = _UNITS[amount.unit.name]
    value, at_least = amount.value * factor, knowledge(language, "counting")["bounds"]["at_least"]

    def stating(number: Fraction) -> str:
        return rewrite(text, [(amount.span, f"{format_number(number, language=language)} {small}")])

    bounded = rewrite(text, [(amount.span, f"{at_least} {_in_symbols(amount, amount.value, language)}")])
    return [
        Example(text, stating(value), Label.ENTAILMENT, "the same amount in another unit"),
        Example(bounded, stating(value * random.choice(_FACTORS[1:])), Label.NEUTRAL, "within a bound"),
        Example(text, stating(value * random.choice(_FACTORS)), Label.CONTRADICTION, "another amount"),
    ]


def bounded_measures(text: str, _: str | None, language: Language, random: Random) -> list[Example]:
    if not (amount := _measure(text, language)):
        return []
    bound = random.choice(["at_least", "more_than", "at_most"])
    outer, inner = (Fraction(2), Fraction(1, 2)) if bound == "at_most" else (Fraction(1, 2), Fraction(2))

    def stating(factor: Fraction) -> str:
        hedge = knowledge(language, "counting")["bounds"][bound]
        return rewrite(
            text, [(amount.span, f"{hedge} {_in_symbols(amount, amount.value * factor, language)}")]
        )

    return [
        Example(text, stating(outer), Label.ENTAILMENT, "the amount meets the bound"),
        Example(stating(outer), stating(inner), Label.NEUTRAL, "a tighter bound"),
        Example(text, stating(inner), Label.CONTRADICTION, "the amount breaks the bound"),
    ]


def shifted_dates(text: str, _: str | None, language: Language, random: Random) -> list[Example]:
    quantities, rules = parse_quantities(text, language), knowledge(language, "counting")["dates"]
    dated = [period for period in quantities.periods if period.year and period.grain in rules["lead"]]
    if not dated:
        return []
    period, year = dated[0], dated[0].year or 0
    if len(quantities.spans) > 1:
        raise SkipError("another number may depend on this one")  # a figure holds for each period anew
    lead = re.search(rules["lead"][period.grain], text[: period.span.start], re.IGNORECASE)
    if not lead or period.anchor is not Anchor.IN or period.fiscal or not _ends_word(text, period.span):
        raise SkipError("the words around the date do not allow another")
    classes = {word.word_class for word in words(text, language)}
    if classes & {WordClass.EXCLUSIVE, WordClass.UNIVERSAL} or re.search(rules["superlative"], text):
        raise SkipError("what is said of one period may not hold for a wider one")
    span = Span.of(text, lead.start(), period.span.end)

    def stating(form: str, year: int) -> str:
        phrase = rules[form].format(year=year, month=random.choice(rules["months"].split()))
        return rewrite(text, [(span, phrase[:1].upper() + phrase[1:] if not span.start else phrase)])

    side, sign = random.choice([("before", 1), ("after", -1)])
    gap = sign * random.randint(1, 9)
    is_year = period.grain == "year"
    examples = [
        Example(
            text,
            stating(side, year + gap) if is_year or random.random() < 0.5 else stating("year", year),
            Label.ENTAILMENT,
            "a wider period",
        ),
        Example(
            text if is_year else stating("year", year),
            stating("month", year) if is_year else text,
            Label.NEUTRAL,
            "a narrower period",
        ),
    ]
    # Any other event may have happened again.
    if re.search(rules["once"], _clause(text, span, language), re.IGNORECASE | re.VERBOSE):
        excluding = stating(side, year - gap)
        examples.append(Example(text, excluding, Label.CONTRADICTION, "a period that excludes the date"))
    return examples


def _clause(text: str, span: Span, language: Language) -> str:
    cuts = [word.span.start for word in words(text, language) if word.word_class is WordClass.JOINER]
    cuts += [mark.start() for mark in re.finditer("[,;]", text)]
    start = max((cut for cut in cuts if cut < span.start), default=0)
    return text[start : min((cut for cut in cuts if cut >= span.end), default=None)]


def _measure(text: str, language: Language) -> Amount | None:
    amounts = parse_quantities(text, language).amounts
    amount = next((amount for amount in amounts if amount.unit.name in _UNITS), None)
    if amount is None:
        return None
    if len(amounts) > 1:
        raise SkipError("another number may depend on this one")
    numeral = words(amount.span.text, language)[0]
    if (
        amount.hedge is not Hedge.NONE
        or amount.unit.per
        or amount.value <= 0
        or numeral.word_class in DETERMINERS
    ):
        raise SkipError("the number is no plain amount")
    before = [word for word in words(text, language) if word.span.end <= amount.span.start][-2:]
    after = next((word for word in words(text, language) if word.span.start == amount.span.end + 1), None)
    rules = knowledge(language, "counting")["measures"]
    if re.search(rules["ambiguous"], amount.span.text):
        raise SkipError("the unit has several sizes")
    if (
        not before
        or "-" in amount.span.text
        or amount.span.text.isalpha()  # an adjective such as "šedesátimetrový"
        or text[before[-1].span.end : amount.span.start] != " "
        or not _ends_word(text, amount.span)
        or before[-1].span.text.lower() in rules["limits"].split()
        or re.search(rules["agreeing"], text[: amount.span.start])
        or (after and after.is_content and not re.fullmatch(rules["followers"], after.span.text))
        or before[-1].word_class in (*DETERMINERS, WordClass.UNIVERSAL)
    ):
        raise SkipError("the words around the amount do not allow another")
    if amount.span.end == len(text) and text.endswith("."):  # the stop of "min." also ends the sentence
        return replace(amount, span=Span.of(text, amount.span.start, len(text) - 1))
    return amount


def _in_symbols(amount: Amount, value: Fraction, language: Language) -> str:
    return f"{format_number(value, language=language)} {_UNITS[amount.unit.name][0]}"


def _ends_word(text: str, span: Span) -> bool:
    return not re.match(r"[-–/'’\w]", text[span.end :])
