"""A claim's verdict, with its confidence, reason and evidence."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from belie.core.claims import Claim, Evidence, Stance, Standing
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.language.words import words
from belie.review.claims.assertions import Assertion
from belie.review.claims.grounds import Basis, Ground
from belie.review.claims.wording import where
from belie.review.figures.terms import keys, terms_in, terms_of

_NO_GROUND = -9.0
_SURE_CLASH = 1.0  # log odds
_EVEN_MATCH = 0.05
_CITED, _CITED_WITHIN = 3, 1.5  # so many grounds, if their log odds are this close to the best
_RELATED_COVER = 0.3


class Weighed(NamedTuple):
    odds: float
    ground: Ground


def decide(weighed: Sequence[Weighed]) -> tuple[Standing, float]:
    """The best ground of each stance competes with having none. A sure clash is not outvoted by an equal source."""
    support, clash = (_ranked(weighed, stance)[:1] for stance in (Stance.SUPPORTS, Stance.CONTRADICTS))
    odds = {
        Standing.SUPPORTED: exp(support[0].odds if support else _NO_GROUND),
        Standing.UNVERIFIED: 1.0,
        Standing.CONTRADICTED: exp(clash[0].odds if clash else _NO_GROUND),
    }
    if support and (rivals := [one for one in weighed if _disputes(one, support[0].ground)]):
        surest = exp(max(one.odds for one in rivals))
        return Standing.CONTRADICTED, surest / (1 + surest)
    chances = {standing: weight / sum(odds.values()) for standing, weight in odds.items()}
    # An accusation has to be likelier than everything else together.
    if chances[Standing.CONTRADICTED] <= 0.5:
        del chances[Standing.CONTRADICTED]
    return max(chances.items(), key=lambda pair: pair[1])


def conclude(assertion: Assertion, span: Span, weighed: Sequence[Weighed]) -> Claim:
    verdict, confidence = decide(weighed)
    supports, clashes = (_ranked(weighed, stance) for stance in (Stance.SUPPORTS, Stance.CONTRADICTS))
    if verdict is Standing.UNVERIFIED:
        reason, cited = _why_open(assertion, weighed)
    elif verdict is Standing.SUPPORTED:
        reason, cited = supports[0].ground.reason, list(_cite(assertion, supports, Stance.SUPPORTS))
    else:
        reason, cited = clashes[0].ground.reason, list(_cite(assertion, clashes, Stance.CONTRADICTS))
        against = {entry for one in clashes if one.odds > 0 for entry in one.ground.entries}
        if others := [
            one for one in supports if one.odds > _SURE_CLASH and against.isdisjoint(one.ground.entries)
        ]:
            reason += (
                f" The sources disagree: {where(others[0].ground.entries[0].statement)} bears the claim out."
            )
            cited += _cite(assertion, others[:1], Stance.SUPPORTS)
    return Claim(span.text, span.start, span.end, verdict, round(confidence, 3), reason, tuple(cited))


def _ranked(weighed: Sequence[Weighed], stance: Stance) -> list[Weighed]:
    return sorted((one for one in weighed if one.ground.stance is stance), key=lambda one: -one.odds)


def _disputes(rival: Weighed, support: Ground) -> bool:
    """Whether another statement, no less about the claim than the one that supports it, surely says otherwise."""
    clash = rival.ground
    if (
        clash.stance is not Stance.CONTRADICTS
        or rival.odds < _SURE_CLASH
        or clash.entries[0] is support.entries[0]
    ):
        return False
    if clash.entries[0].statement.file != support.entries[0].statement.file:
        return True
    single = clash.basis in (Basis.SENTENCE, Basis.FIGURE, Basis.DATE)
    return single and all(
        clash.features[name] >= support.features[name] - _EVEN_MATCH for name in ("own cover", "named back")
    )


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
    singles = [one.ground for one in weighed if one.ground.basis is Basis.SENTENCE]
    nearest = max(singles, key=lambda ground: ground.features["cover"], default=None)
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
