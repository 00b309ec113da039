"""A ground is one reason to call a claim supported or contradicted. The model says whether it is about the claim."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import log1p

import numpy as np

from belie.core.claims import Stance
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.language.words import words
from belie.review.claims.index import Entry, Search
from belie.review.claims.periods import Fit
from belie.review.claims.wording import under
from belie.review.figures.series import Series
from belie.review.figures.terms import QUALIFIERS, Term, keys, terms_in

_MET = 0.5
_WORTH_A_SENTENCE = 0.08  # the share of a claim for which the sentence before is read too


class Basis(StrEnum):
    """Each has weights of its own beside those that all share."""

    SENTENCE = "sentence"
    PASSAGES = "passages"  # several statements read together
    FIGURE = "figure"  # an amount that prose states
    CELL = "cell"
    WORKING = "working"  # a change, share, sum or difference of stated amounts
    TREND = "trend"
    DATE = "date"  # or a rank


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    basis: Basis
    stance: Stance
    entries: tuple[Entry, ...]  # what it cites, the main one first
    # What the model reads beside the claim. Where arithmetic has set the stance, the premise carries the claim's
    # own value, so that the model is asked only whether the two speak of the same thing.
    premise: str
    reason: str
    features: dict[str, float]
    marks: Mapping[Statement, Sequence[Span]] = field(default_factory=dict)


def cover(search: Search, entries: Sequence[Entry], series: Sequence[Series] = ()) -> dict[str, float]:
    """How much of the claim these entries account for, and how much of their own subject the claim names."""
    rows = [entry.number for entry in entries]
    own, around = search.own[rows].max(axis=0), search.around[rows].max(axis=0)
    local = own
    if series:
        named = keys(term for one in series for term in one.terms)
        local = np.array([need.met_by(named) for need in search.needs], np.float32)
        if series[0].in_table:  # the other columns' headers are not about this cell
            setting = frozenset().union(*(one.setting for one in series))
            own, around = np.maximum(own, local), np.array([need.met_by(setting) for need in search.needs])
    met, weights = np.maximum(own, around), search.weights
    best = np.array([need.best for need in search.needs], np.float32)
    rarity = np.array([need.weight for need in search.needs], np.float32)
    names = np.array([need.is_name for need in search.needs], bool)
    elsewhere = np.maximum(0, best - met) * rarity
    subject = [term for one in series for term in one.terms] or [t for entry in entries for t in entry.terms]
    return {
        "own cover": float(own @ weights),
        "cover": float(met @ weights),
        "clause cover": float(local @ weights),
        "shared weight": log1p(float(met @ rarity)),
        "said elsewhere": float(elsewhere.max(initial=0)),
        "name elsewhere": float(elsewhere[names].max(initial=0)),
        "unknown name": float((best[names] < _MET).any()),
        "unknown words": log1p(float((1 - best) @ rarity)),
        "unmet words": log1p(float((1 - met) @ rarity)),
        "named back": _named_back(search, subject),
        "other part": float(any(_is_other_part(search, entry) for entry in entries[:1])),
        "wording": float(search.wording[rows].max()),
        "meaning": float(search.meaning[rows].max()),
        "behind nearest": float(search.nearness.max() - search.nearness[rows].max()),
        "translated": float(entries[0].language is not search.assertion.language),
        "qualified": float(bool(series) and bool(QUALIFIERS & (keys(subject) ^ _keys(search)))),
    }


def timing(fit: Fit) -> dict[str, float]:
    return {f"period {fit.name.lower()}": 1.0}


def promise(features: Mapping[str, float]) -> float:
    """Which grounds are worth the model's time."""
    return sum(weight * features.get(name, 0.0) for name, weight in _PROMISE.items())


_PROMISE = {
    **{
        "cover": 1.0,
        "own cover": 0.3,
        "clause cover": 0.3,
        "named back": 0.4,
        "wording": 0.3,
        "meaning": 0.4,
    },
    **{"name elsewhere": -0.3, "other part": -0.2, "qualified": -0.15, "other role": -0.25, "telling": 0.3},
    **{"period other": -0.6, "period uncovered": -0.4, "period unasked": -0.3, "period near": -0.1},
    **{"distance": -0.15, "unit assumed": -0.05, "period same": 0.05},
}


def most_promising(grounds: Iterable[Ground], count: int) -> list[Ground]:
    """At most `count` of each stance, and one for the same entries."""
    chosen: dict[Stance, dict[object, Ground]] = {Stance.SUPPORTS: {}, Stance.CONTRADICTS: {}}
    for ground in sorted(grounds, key=lambda ground: -promise(ground.features)):
        if len(chosen[ground.stance]) < count:
            chosen[ground.stance].setdefault((ground.entries, ground.basis), ground)
    return [ground for grounds in chosen.values() for ground in grounds.values()]


def in_setting(search: Search, entry: Entry, text: str, *, dated: bool = False, alone: bool = False) -> str:
    """The text after what a reader of its source knows: whose it is, its headings, the sentence before.

    `dated` adds the claim's period, for a text that is known to be about it. `alone` leaves out the sentence.
    """
    assertion = search.assertion
    owner = [
        word.span.text for word in words(assertion.text, assertion.language) if word.stem in entry.author
    ]
    period = [period.span.text for period in assertion.periods if dated and period.span.text not in text]
    if entry.before and not alone and needs_sentence_before(search, entry):
        text = f"{entry.before.text} {text}"
    heads = [title for title in entry.titles if _bears_on(search, entry, title)]
    return under([*owner[:1], *period[:2], *heads], text)


def needs_sentence_before(search: Search, entry: Entry) -> bool:
    if entry.before is None:
        return False
    gain = np.maximum(0, search.own[entry.before.number] - search.own[entry.number]) @ search.weights
    return bool(gain >= _WORTH_A_SENTENCE) or entry.before.text.endswith(":")


def _bears_on(search: Search, entry: Entry, title: str) -> bool:
    """A title that names a part narrows what stands under it. Any other matters only if the claim speaks of it."""
    named = keys(terms_in(title, entry.language))
    return title in entry.context.scope or any(need.met_by(named) >= _MET for need in search.needs)


def _keys(search: Search) -> frozenset[str]:
    return frozenset(need.term.key for need in search.needs)


def _named_back(search: Search, terms: Sequence[Term]) -> float:
    weigh = search.index.vocabulary.weight
    weights = {term.key: weigh(term.key) / (1 + term.minor) for term in terms}
    named = sum(weight * search.stand_ins.get(key, 0.0) for key, weight in weights.items())
    return named / (sum(weights.values()) or 1)


def _is_other_part(search: Search, entry: Entry) -> bool:
    """Whether the entry is about a segment or region that the claim does not name."""
    scope = entry.context.scope
    return bool(scope) and all(_named_back(search, terms_in(part, entry.language)) < _MET for part in scope)
