"""A ground is one reason to call a claim supported or contradicted, if it is about the same thing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import log1p

import numpy as np

from belie.core.claims import Stance
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.inference.frames import akin
from belie.language.words import content_stems, words
from belie.review.claims.index import Entry, Search, translation
from belie.review.claims.periods import Fit
from belie.review.claims.wording import under
from belie.review.figures.series import Series
from belie.review.figures.terms import QUALIFIERS, Term, keys, terms_in

_MET = 0.5
_LEAST_PROMISE, _BEHIND = 0.5, 0.35
_TELLING = 0.6
_LONGEST_BEFORE = 45  # words
_WORTH_A_SENTENCE = 0.1  # the share of a claim for which the sentence before is read too
PROMISE = {
    "cover": 1.0, "own cover": 0.3, "clause cover": 0.3, "named back": 0.4, "wording": 0.3, "meaning": 0.4,
    "name elsewhere": -0.3, "other part": -0.2, "qualified": -0.15, "other role": -0.25,
    "period same": 0.05, "period near": -0.1, "period unasked": -0.3, "period uncovered": -0.4,
    "period other": -0.6, "counts another": -0.15, "telling": 0.3, "distance": -0.15, "unit assumed": -0.05,
}  # fmt: skip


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
    # What the model reads beside the claim. Where arithmetic has set the stance, it carries the claim's own
    # value, so that the model is asked only whether the two speak of the same thing.
    premise: str
    reason: str
    features: dict[str, float]
    marks: Mapping[Statement, Sequence[Span]] = field(default_factory=dict)
    series: tuple[Series, ...] = ()  # those whose figures it rests on


def cover(search: Search, entries: Sequence[Entry], series: Sequence[Series] = ()) -> dict[str, float]:
    """How much of the claim these entries account for, and how much of their own subject the claim names."""
    rows = [entry.number for entry in entries]
    own, around = search.own[rows].max(axis=0), search.around[rows].max(axis=0)
    local = own
    if series:
        named = keys(term for one in series for term in one.terms)
        local = np.array([need.met_by(named) for need in search.needs], np.float32)
        if all(one.in_table for one in series):  # the other columns' headers are not about this cell
            setting = keys(term for entry in entries for term in entry.setting)
            own = np.maximum(own, local)
            around = np.array([need.met_by(setting) for need in search.needs], np.float32)
    met, weights = np.maximum(own, around), search.weights
    best = np.maximum(met, np.array([need.best for need in search.needs], np.float32))
    rarity = np.array([need.weight for need in search.needs], np.float32)
    names = np.array([need.is_name for need in search.needs], bool)
    elsewhere = np.maximum(0, best - met) * rarity
    subject = [term for one in series for term in one.terms] or [t for entry in entries for t in entry.terms]
    meaning, translated = (
        float(search.meaning[rows].max()),
        entries[0].language is not search.assertion.language,
    )
    named_back = max(
        _named_back(search, subject), float(translation(search.meaning[rows]).max()) * translated
    )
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
        "named back": named_back,
        "both ways": named_back * float(met @ weights),
        "worst unmet": float(((1 - met) * rarity).max(initial=0)),
        "other part": float(any(_is_other_part(search, entry) for entry in entries[:1])),
        "wording": float(search.wording[rows].max()),
        "meaning": meaning,
        "behind nearest": float(search.nearness.max() - search.nearness[rows].max()),
        "translated": float(translated),
        "qualified": float(bool(series) and bool(QUALIFIERS & (keys(subject) ^ _keys(search)))),
    }


def timing(fit: Fit) -> dict[str, float]:
    return {f"period {fit.name.lower()}": 1.0}


def promise(features: Mapping[str, float]) -> float:
    """Which grounds are worth the model's time."""
    return sum(weight * features.get(name, 0.0) for name, weight in PROMISE.items())


def most_promising(grounds: Iterable[Ground], count: int) -> list[Ground]:
    """At most `count` of each stance, and one for the same entries."""
    chosen: dict[Stance, dict[object, Ground]] = {Stance.SUPPORTS: {}, Stance.CONTRADICTS: {}}
    for ground in sorted(grounds, key=lambda ground: -promise(ground.features)):
        if len(chosen[ground.stance]) < count:
            chosen[ground.stance].setdefault((ground.entries, ground.basis), ground)
    found = [ground for grounds in chosen.values() for ground in grounds.values()]
    least = max([_LEAST_PROMISE, *(promise(ground.features) - _BEHIND for ground in found)])
    return [
        ground
        for ground in found
        if promise(ground.features) >= least or ground.features.get("telling", 0) >= _TELLING
    ]


def in_setting(search: Search, entry: Entry, text: str, *, dated: bool = False, alone: bool = False) -> str:
    """The text after what a reader of its source knows: whose it is, its headings, the sentence before.

    `dated` adds the claim's period, for a text that is known to be about it. `alone` leaves out the sentence.
    """
    assertion = search.assertion
    title = content_stems("".join(entry.statement.block.headings[:1]), entry.language) - keys(entry.terms)
    owner = [
        word.span.text
        for word in words(assertion.text, assertion.language)
        if word.stem in entry.author or (not entry.author and any(akin(word.stem, stem) for stem in title))
    ]
    period = [period.span.text for period in assertion.periods if dated and period.span.text not in text]
    if entry.before and not alone and needs_sentence_before(search, entry):
        text = f"{entry.before.text} {text}"
    heads = [title for title in entry.titles if _bears_on(search, entry, title)]
    name = " ".join(owner if entry.author else owner[:1])
    return under([name * (name not in text), *period[:2], *heads], text)


def needs_sentence_before(search: Search, entry: Entry) -> bool:
    if entry.before is None or len(entry.before.text.split()) > _LONGEST_BEFORE:
        return False
    gain = np.maximum(0, search.own[entry.before.number] - search.own[entry.number]) @ search.weights
    return bool(gain >= _WORTH_A_SENTENCE) or entry.before.text.endswith(":")


def _bears_on(search: Search, entry: Entry, title: str) -> bool:
    """A title that names a part narrows what is under it. Another matters only if the claim speaks of it."""
    named = keys(terms_in(title, entry.language))
    return title in entry.context.scope or any(need.met_by(named) >= _MET for need in search.needs)


def _keys(search: Search) -> frozenset[str]:
    return frozenset(need.term.key for need in search.needs)


def _named_back(search: Search, terms: Sequence[Term]) -> float:
    weigh = search.index.vocabulary.weight
    weights = {
        term.key: weigh(term.key) / (1 + term.minor) for term in terms if term.key not in search.index.authors
    }
    named = sum(weight * search.stand_ins.get(key, 0.0) for key, weight in weights.items())
    return named / (sum(weights.values()) or 1)


def _is_other_part(search: Search, entry: Entry) -> bool:
    """Whether the entry is about a segment or region that the claim does not name."""
    scope = entry.context.scope
    return bool(scope) and all(_named_back(search, terms_in(part, entry.language)) < _MET for part in scope)
