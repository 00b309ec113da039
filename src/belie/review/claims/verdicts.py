"""A claim's verdict, with its confidence, reason and evidence."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from belie.core.claims import Claim, Evidence, Stance, Standing
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.language.words import words
from belie.review.claims.assertions import Assertion
from belie.review.claims.grounds import Basis, Ground, promise
from belie.review.claims.wording import where
from belie.review.figures.terms import keys, terms_in, terms_of

_NO_GROUND = -9.0
_ACCUSATION = 0.6  # the least chance at which a claim is called contradicted
_SURE_CLASH = 1.0  # log odds
_SAME_SUBJECT, _EVEN_MATCH = 0.75, 0.1  # shares of the claim
_ILL_TIMED = {"period other", "period uncovered", "period unasked", "period near"}
_SAME_WORDS = 0.8
_CITED, _CITED_WITHIN = 3, 1.5  # so many grounds, if their log odds are this close to the best
_RELATED_COVER = 0.3


class Weighed(NamedTuple):
    odds: float
    ground: Ground


def decide(weighed: Sequence[Weighed]) -> tuple[Standing, float]:
    """The best ground of each stance competes with having none, unless the sources disagree."""
    support, clash = (_ranked(weighed, stance)[:1] for stance in (Stance.SUPPORTS, Stance.CONTRADICTS))
    odds = {
        Standing.SUPPORTED: exp(support[0].odds if support else _NO_GROUND),
        Standing.UNVERIFIED: 1.0,
        Standing.CONTRADICTED: exp(clash[0].odds if clash else _NO_GROUND),
    }
    if rivals := _dispute(weighed):
        return Standing.CONTRADICTED, 1 / (1 + exp(-rivals[0].odds))
    chances = {standing: weight / sum(odds.values()) for standing, weight in odds.items()}
    if chances[Standing.CONTRADICTED] <= _ACCUSATION:
        # A doubtful clash is no accusation, but it still speaks against calling the claim supported.
        chances[Standing.UNVERIFIED] += chances.pop(Standing.CONTRADICTED)
    return max(chances.items(), key=lambda pair: pair[1])


def conclude(assertion: Assertion, span: Span, weighed: Sequence[Weighed]) -> Claim:
    verdict, confidence = decide(weighed)
    supports, clashes = (_ranked(weighed, stance) for stance in (Stance.SUPPORTS, Stance.CONTRADICTS))
    if verdict is Standing.UNVERIFIED:
        reason, cited = _why_open(assertion, weighed)
    elif verdict is Standing.SUPPORTED:
        reason, cited = supports[0].ground.reason, list(_cite(assertion, supports, Stance.SUPPORTS))
    else:
        clashes = _dispute(weighed) or clashes
        reason, cited = clashes[0].ground.reason, list(_cite(assertion, clashes, Stance.CONTRADICTS))
        if _dispute(weighed):
            place = where(supports[0].ground.entries[0].statement)
            reason += f" The sources disagree: {place} bears the claim out."
            cited += _cite(assertion, supports[:1], Stance.SUPPORTS)
    return Claim(span.text, span.start, span.end, verdict, round(confidence, 3), reason, tuple(cited))


def _ranked(weighed: Sequence[Weighed], stance: Stance) -> list[Weighed]:
    return sorted((one for one in weighed if one.ground.stance is stance), key=lambda one: -one.odds)


def _dispute(weighed: Sequence[Weighed]) -> list[Weighed]:
    """The sure clashes with a claim that another statement supports, best first."""
    support = next((one.ground for one in _ranked(weighed, Stance.SUPPORTS) if one.odds > 0), None)
    clashes = (one for one in _ranked(weighed, Stance.CONTRADICTS) if one.odds >= _SURE_CLASH)
    return [one for one in clashes if support and _is_equal_rival(one.ground, support)]


def _is_equal_rival(clash: Ground, support: Ground) -> bool:
    """Whether it is another statement, and no less about the claim than the one that supports it."""
    found, (own, *_), (other, *_) = clash.features, clash.entries, support.entries
    if own is other or clash.basis is Basis.PASSAGES or found["other part"] or found.keys() & _ILL_TIMED:
        return False
    if found["cover"] < max(_SAME_SUBJECT, support.features["cover"] - _EVEN_MATCH):
        return False
    if own.statement.file != other.statement.file:
        return found.get("judge for", found["model chance"]) > 0.5
    # Within one file, figures of one name differ for reasons that only the layout shows.
    alike = found["wording"] >= max(_SAME_WORDS, support.features["wording"] - _EVEN_MATCH)
    return found.get("judge for", found["model chance"] * alike * (clash.basis is not Basis.CELL)) > 0.5


def _cite(assertion: Assertion, ranked: Sequence[Weighed], stance: Stance) -> Iterator[Evidence]:
    """The best ground's statements, then those of others that are nearly as good."""
    least = max(0.0, ranked[0].odds - _CITED_WITHIN)
    grounds = [ranked[0].ground]
    grounds += [
        one.ground for one in ranked[1:_CITED] if one.odds >= least and one.ground.basis is not Basis.PASSAGES
    ]
    for statement in dict.fromkeys(entry.statement for ground in grounds for entry in ground.entries):
        marks = next((ground.marks[statement] for ground in grounds if statement in ground.marks), None)
        yield Evidence.of(statement.passage(marks or _shared_words(assertion, statement)), stance)


def _why_open(assertion: Assertion, weighed: Sequence[Weighed]) -> tuple[str, list[Evidence]]:
    nearest = max((one.ground for one in weighed), key=lambda ground: promise(ground.features), default=None)
    if nearest is None or nearest.features["cover"] < _RELATED_COVER:
        return "Nothing in the sources is about this.", []
    statement = nearest.entries[0].statement
    evidence = [Evidence.of(statement.passage(_shared_words(assertion, statement)), Stance.RELATED)]
    if nearest.features.keys() & {"period other", "period uncovered"}:
        return f"The nearest passage, {where(statement)}, is about another period.", evidence
    return f"The nearest passage, {where(statement)}, is on the topic but does not settle it.", evidence


def _shared_words(assertion: Assertion, statement: Statement) -> list[Span]:
    claimed, language = keys(terms_in(assertion.topic, assertion.language)), statement.language
    return [word.span for word in words(statement.text, language) if claimed & keys(terms_of(word, language))]
