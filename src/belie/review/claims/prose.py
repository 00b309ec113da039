"""Grounds from wording: single statements, several read together, and statements that differ in a date or a rank."""

from collections.abc import Iterator, Sequence

import numpy as np

from belie.core.claims import Stance
from belie.language.negation import is_negated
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
from belie.review.claims.workings import sources

_SENTENCES, _BEHIND = 4, 0.3  # read singly: so many, if no further behind the nearest than this
_LEAST_NEARNESS = 0.3
_POOL, _PASSAGES, _PASSAGE_WORDS = 20, 5, 140
_WORTH_A_PASSAGE = 0.04
_DATED, _DATES = 8, 2


def prose_grounds(search: Search) -> list[Ground]:
    nearest = search.nearest(_SENTENCES)
    least = max(_LEAST_NEARNESS, search.nearness[nearest[0].number] - _BEHIND)
    grounds = []
    for entry in nearest:
        if search.nearness[entry.number] >= least or entry is nearest[0]:
            cited = (
                (entry, entry.before) if entry.before and needs_sentence_before(search, entry) else (entry,)
            )
            premise = in_setting(search, entry, entry.text, dated=_fit(search, entry) >= Fit.ASSUMED)
            grounds += _either_way(search, Basis.SENTENCE, cited, premise)
    together = _passages(search)
    if len(together) > 1:
        text = " ".join(entry.text for entry in sorted(together, key=lambda entry: entry.number))
        dated = _fit(search, together[0]) >= Fit.ASSUMED
        premise = in_setting(search, together[0], text, dated=dated, alone=True)
        grounds += _either_way(search, Basis.PASSAGES, together, premise)
    return grounds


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


def _passages(search: Search) -> tuple[Entry, ...]:
    """The nearest entry, then whichever meets most of what is still unmet, while there is room."""
    chosen, *pool = search.nearest(_POOL)
    found, met, room = [chosen], search.own[chosen.number], _PASSAGE_WORDS - len(chosen.text.split())
    while pool and len(found) < _PASSAGES:
        rows = [entry.number for entry in pool]
        gains = np.maximum(0, search.own[rows] - met) @ search.weights + 0.1 * search.nearness[rows]
        gains += [0.15 * _brings_amount(search, found, entry) for entry in pool]
        gains += [0.05 * any(abs(row - entry.number) == 1 for entry in found) for row in rows]
        best = pool.pop(int(gains.argmax()))
        if gains.max() < _WORTH_A_PASSAGE:
            break
        if (size := len(best.text.split())) <= room and best.statement.file == chosen.statement.file:
            found.append(best)
            met, room = np.maximum(met, search.own[best.number]), room - size
    return tuple(found)


def _brings_amount(search: Search, found: Sequence[Entry], entry: Entry) -> bool:
    return bool(search.assertion.amounts) and _unmet(search, [*found, entry]) < _unmet(search, found)


def _unmet(search: Search, entries: Sequence[Entry]) -> int:
    """How many of the claim's amounts none of these entries gives for the claim's period."""
    figures = [source.figure for entry in entries for source in sources(entry)]
    return sum(
        not any((given := in_unit_of(claimed, figure)) and agrees(claimed, given) for figure in figures)
        for claimed in search.assertion.amounts
    )


def _amounts(search: Search, entries: Sequence[Entry]) -> dict[str, float]:
    unmet = _unmet(search, entries)
    claimed = search.assertion.periods
    given = [period for entry in entries for period in parse_quantities(entry.text, entry.language).periods]
    undated = [period for period in claimed if not any(map(period.overlaps, given))]
    return {
        "has amounts": float(bool(search.assertion.amounts)),
        "amount unmet": float(unmet > 0),
        "date unmet": float(any(period.grain in (Grain.DAY, Grain.MONTH) for period in undated)),
    }


def _fit(search: Search, entry: Entry) -> Fit:
    """Of the claim's latest period, with any that the entry speaks of."""
    reporting = entry.context.reporting
    claimed = search.assertion.times(reporting)[0]
    if not claimed.stated:
        return Fit.ASSUMED
    whens = [*entry.context.periods, *(source.figure.when for source in sources(entry))]
    whens += [
        reporting.place(p, entry.language) for p in parse_quantities(entry.text, entry.language).periods
    ]
    return max(fit(claimed, when, reporting) for when in whens)


def _dates(search: Search, entry: Entry) -> Iterator[Ground]:
    assertion, text, year = search.assertion, entry.statement.text, entry.context.reporting.year
    asked, given = assertion.quantities, parse_quantities(text, entry.language)
    pairs = []
    for claimed in asked.periods:
        for period in given.periods:
            dated = period.in_year(year) if year and (claimed.year or period.years_ahead) else period
            if claimed.contains(dated) or not claimed.overlaps(dated):
                features = {
                    "a year": float(claimed.grain is Grain.YEAR and not claimed.fiscal),
                    "a stretch": float(
                        claimed.months > 1 and (claimed.fiscal or claimed.grain is not Grain.YEAR)
                    ),
                    "given a day": float(period.grain in (Grain.DAY, Grain.MONTH)),
                    "other anchor": float(claimed.anchor is not period.anchor),
                    "other dates": float(len(asked.periods) > 1),
                }
                pairs.append((claimed.span, period.span, claimed.contains(dated), features))
    pairs += [
        (claimed.span, rank.span, claimed.value == rank.value, {"rank": 1.0})
        for claimed in asked.ordinals
        for rank in given.ordinals
    ]
    for span, found, verdict, features in pairs:
        features |= cover(search, [entry]) | _amounts(search, [entry]) | {"date unmet": 0.0}
        features["agrees beside"] = float(not verdict and any(pair[2] and pair[0] == span for pair in pairs))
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
