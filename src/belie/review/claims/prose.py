"""Grounds from wording: single statements, several read together, and their dates and ranks."""

from collections.abc import Iterator, Sequence

import numpy as np

from belie.core.claims import Stance
from belie.language.negation import is_negated
from belie.language.words import WordClass, words
from belie.quantities.amounts import Amount
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Grain
from belie.review.claims.grounds import (
    Basis,
    Ground,
    cover,
    in_setting,
    most_promising,
    needs_sentence_before,
    timing,
)
from belie.review.claims.index import Entry, Search
from belie.review.claims.periods import Fit, fit
from belie.review.claims.values import agrees, in_unit_of
from belie.review.claims.wording import capitalised, swapped, where
from belie.review.claims.workings import entry_fits, sources

_SENTENCES, _BEHIND = 4, 0.2  # read singly: so many, if no further behind the nearest than this
_WHOLE = 0.9  # a denial that covers so much of the claim is read however else it is worded
_ENOUGH = 0.7  # of what several statements cover together, for one of them to be read alone too
_POOL, _PASSAGES, _PASSAGE_WORDS = 12, 4, 125
_WORTH_A_PASSAGE = 0.07
_DATED, _DATES = 6, 2
_DATE_GRAINS = (Grain.DAY, Grain.MONTH, Grain.SEASON, Grain.YEAR)


def prose_grounds(search: Search) -> list[Ground]:
    # Rows of figures answer an amount or a direction through their cells.
    by_cell = bool(search.assertion.amounts or search.assertion.sign)
    pool = [
        entry for entry in search.nearest(_POOL) if not (by_cell and entry.statement.row and entry.series)
    ]
    if not pool:
        return []
    grounds: list[Ground] = []
    least = 0.0
    together = _passages(search, pool)
    if len(together) > 1 and together != _with_before(search, pool[0]):
        text = " ".join(entry.text for entry in sorted(together, key=lambda entry: entry.number))
        dated = _fit(search, together[0]) >= Fit.ASSUMED
        premise = in_setting(search, together[0], text, dated=dated, alone=True)
        grounds += _either_way(search, Basis.PASSAGES, together, premise)
        least = _ENOUGH * grounds[0].features["cover"]
    for entry in _singles(pool):
        denies = is_negated(entry.text, entry.language) != search.assertion.negated
        lag = search.nearness[pool[0].number] - search.nearness[entry.number]
        near = lag <= _BEHIND or (denies and search.met[entry.number] @ search.weights >= _WHOLE)
        cited = _with_before(search, entry)
        if near and cover(search, cited)["cover"] >= least:
            premise = in_setting(search, entry, entry.text, dated=_fit(search, entry) >= Fit.ASSUMED)
            grounds += _either_way(search, Basis.SENTENCE, cited, premise)
    return grounds


def _singles(nearest: Sequence[Entry]) -> list[Entry]:
    """The nearest few. However many of them agree, a denial and each file get their turn."""
    distinct = list({entry.text: entry for entry in reversed(nearest)}.values())
    distinct.sort(key=nearest.index)
    voices = {
        (entry.statement.file, is_negated(entry.text, entry.language)): entry for entry in distinct[::-1]
    }
    return list(dict.fromkeys((*distinct[:_SENTENCES], *voices.values())))


def _with_before(search: Search, entry: Entry) -> tuple[Entry, ...]:
    return (entry, entry.before) if entry.before and needs_sentence_before(search, entry) else (entry,)


def date_grounds(search: Search) -> list[Ground]:
    """A period in a claim about an amount says which amount is meant. In any other, it is what is claimed."""
    if search.assertion.amounts and not search.assertion.names_day:
        return []
    grounds = [ground for entry in search.nearest(_DATED) for ground in _dates(search, entry)]
    return most_promising(grounds, _DATES)


def _either_way(search: Search, basis: Basis, entries: tuple[Entry, ...], premise: str) -> Iterator[Ground]:
    """The model gives the stance here, so each reading is a ground for both."""
    assertion, main = search.assertion, entries[0]
    features = cover(search, entries) | timing(max(_fit(search, entry) for entry in entries))
    features |= _amounts(search, entries) | {
        "one negated": float(assertion.negated != is_negated(main.text, main.language)),
        "row": float(main.statement.row is not None),
    }
    place = capitalised(where(main.statement))
    together = " Read with the other passages cited." if len(entries) > 1 else ""
    yield Ground(basis, Stance.SUPPORTS, entries, premise, f"{place} says so.{together}", dict(features))
    yield Ground(basis, Stance.CONTRADICTS, entries, premise, f"{place} says otherwise.{together}", features)


def _passages(search: Search, nearest: Sequence[Entry]) -> tuple[Entry, ...]:
    """The nearest entry, then whichever meets most of what is still unmet, while there is room."""
    first, entries = nearest[0], search.index.entries
    beside = entries[max(0, first.number - 1) : first.number + 3]
    pool = [entry for entry in dict.fromkeys((*nearest, *beside)) if entry is not first]
    found, met, room = [first], search.met[first.number], _PASSAGE_WORDS - len(first.text.split())
    while pool and len(found) < _PASSAGES:
        rows = [entry.number for entry in pool]
        gains = np.maximum(0, search.own[rows] - met) @ search.weights
        gains += [_WORTH_A_PASSAGE * _brings_amount(search, found, entry) for entry in pool]
        # A word from a distant section is seldom about the same thing, and the sentence before often is.
        gains *= [1 if _one_section(first, entry) else 0.5 for entry in pool]
        gains += [_WORTH_A_PASSAGE * _is_antecedent(search, entry, found) for entry in pool]
        if gains.max() < _WORTH_A_PASSAGE:
            break
        best = pool.pop(int(gains.argmax()))
        if (size := len(best.text.split())) <= room:
            found.append(best)
            met, room = np.maximum(met, search.own[best.number]), room - size
    return tuple(found)


def _one_section(first: Entry, second: Entry) -> bool:
    return first.statement.block.headings == second.statement.block.headings


def _is_antecedent(search: Search, entry: Entry, found: Sequence[Entry]) -> bool:
    return any(entry is later.before and needs_sentence_before(search, later) for later in found)


def _brings_amount(search: Search, found: Sequence[Entry], entry: Entry) -> bool:
    return bool(search.assertion.amounts) and len(_unmet(search, [*found, entry])) < len(
        _unmet(search, found)
    )


def _unmet(search: Search, entries: Sequence[Entry]) -> list[Amount]:
    """The claim's amounts that none of these entries gives for the claim's period."""
    stated = [source for entry in entries for source in sources(entry)]
    return [
        claimed.amount
        for claimed in search.assertion.figures(entries[0].context.reporting)
        if not any(
            (given := in_unit_of(claimed.amount, source.figure))
            and agrees(claimed.amount, given)
            and source.fit(claimed.when) is not Fit.OTHER
            for source in stated
        )
    ]


def _is_absent(claimed: Amount, entries: Sequence[Entry]) -> bool:
    """Whether not even its digits are there. A count in words may be of things that the entries list."""
    if claimed.spelled:
        return bool(claimed.unit)
    written = {word.span.text for entry in entries for word in words(entry.text, entry.language)}
    digits = (
        word for word in words(claimed.span.text, entries[0].language) if word.word_class is WordClass.NUMBER
    )
    return any(word.span.text not in written for word in digits)


def _amounts(search: Search, entries: Sequence[Entry]) -> dict[str, float]:
    unmet, stated = _unmet(search, entries), [source for entry in entries for source in sources(entry)]
    claimed = search.assertion.periods
    given = [period for entry in entries for period in parse_quantities(entry.text, entry.language).periods]
    undated = [period for period in claimed if not any(map(period.overlaps, given))]
    return {
        "has amounts": float(bool(search.assertion.amounts)),
        "amount unmet": float(bool(unmet)),
        "numeral unmet": float(any(not amount.spelled for amount in unmet)),
        "amount absent": float(any(_is_absent(amount, entries) for amount in unmet)),
        "amount differs": float(
            any(in_unit_of(amount, source.figure) for amount in unmet for source in stated)
        ),
        "date unmet": float(any(period.grain in (Grain.DAY, Grain.MONTH) for period in undated)),
    }


def _fit(search: Search, entry: Entry) -> Fit:
    """Of the claim's latest period, with any that the entry speaks of."""
    reporting = entry.context.reporting
    claimed = search.assertion.times(reporting)[0]
    if not claimed.stated:
        return Fit.ASSUMED
    whens = [*entry.context.periods, *(source.figure.when for source in sources(entry))]
    return max(*(fit(claimed, when, reporting) for when in whens), *entry_fits(entry, claimed), Fit.OTHER)


def _dates(search: Search, entry: Entry) -> Iterator[Ground]:
    assertion, text, year = search.assertion, entry.statement.text, entry.context.reporting.year
    asked, given = assertion.quantities, parse_quantities(text, entry.language)
    pairs = []
    for claimed in asked.periods:
        for period in given.periods:
            dated = period.in_year(year) if year and (claimed.year or period.years_ahead) else period
            if period.grain not in _DATE_GRAINS or (claimed.grain is Grain.YEAR and claimed.overlaps(dated)):
                continue
            if claimed.contains(dated) or not claimed.overlaps(dated):
                features = {
                    "a year": float(claimed.grain is Grain.YEAR and not claimed.fiscal),
                    "a stretch": float(
                        claimed.months > 1 and (claimed.fiscal or claimed.grain is not Grain.YEAR)
                    ),
                    "given a day": float(period.grain in (Grain.DAY, Grain.MONTH)),
                    "other anchor": float(claimed.anchor is not period.anchor),
                    "other dates": float(len(asked.periods) > 1),
                    "reporting year": float(claimed.months > 1 and claimed.year == year),
                    "date met": float(
                        any(map(claimed.overlaps, given.periods)) and not claimed.overlaps(dated)
                    ),
                }
                pairs.append((claimed.span, period.span, claimed.contains(dated), features))
    pairs += [
        (claimed.span, rank.span, False, {"rank": 1.0})
        for claimed in asked.ordinals
        for rank in given.ordinals
        if all(claimed.value != other.value for other in given.ordinals)
    ]
    for span, found, verdict, features in pairs:
        features |= cover(search, [entry]) | _amounts(search, [entry]) | {"date unmet": 0.0}
        if verdict and features["amount unmet"]:
            continue
        premise = swapped(text, found, span.text)
        ending = f", which agrees with “{span.text}”." if verdict else f"; the claim says “{span.text}”."
        yield Ground(
            Basis.DATE,
            Stance.SUPPORTS if verdict else Stance.CONTRADICTS,
            (entry,),
            in_setting(search, entry, premise),
            capitalised(f"{where(entry.statement)} gives {found.text}{ending}"),
            features,
            {entry.statement: [found]},
        )
