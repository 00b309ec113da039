"""A clash between two sentences in plain words, with the words that decide it."""

from collections.abc import Sequence

from belie.core.findings import Comparison, Kind
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.inference.alignment import deciding_spans
from belie.language.directions import directions
from belie.language.negation import negations
from belie.language.words import content_stems, words
from belie.quantities.parsing import parse_quantities
from belie.quantities.units import comparable
from belie.review.prose.candidates import Candidate

Sides = tuple[Sequence[Span], Sequence[Span]]
_TOPIC_WORDS = 4
_DENIED_WORDS = 3


def explain(candidate: Candidate, confidence: float) -> Comparison:
    one, other = candidate.first.statement, candidate.second.statement
    kind, marks = _difference(one, other)
    passages = one.passage(marks[0]), other.passage(marks[1])
    places = [
        passage.place if one.file == other.file else f"{passage.file}, {passage.place}"
        for passage in passages
    ]
    if places[0] == places[1]:
        places = [f"one sentence on {places[0]}", "another"]
    topic = _topic(one, other)
    reason = f"Both speak of {topic}, and they cannot both be true." if topic else "They cannot both be true."
    if kind is not Kind.STATEMENT:
        said = [" and ".join(f'"{span.text}"' for span in spans) for spans in marks]
        start = f"On {topic}, " if topic else "Of the same thing, "
        reason = f"{start}{places[0]} says {said[0]} and {places[1]} says {said[1]}."
    elif bool(negations(one.text, one.language)) != bool(negations(other.text, other.language)):
        denier = int(not negations(one.text, one.language))
        if marks[denier]:
            reason = f'{reason[:-1]}: what one states, the other denies ("{marks[denier][0].text}").'
    repeats = (*candidate.first.repeats, *candidate.second.repeats)
    return Comparison(
        kind, False, confidence, reason, passages, tuple(repeat.passage() for repeat in repeats)
    )


def _difference(one: Statement, other: Statement) -> tuple[Kind, Sides]:
    """The most telling way in which the two differ."""
    mine, theirs = (parse_quantities(side.text, side.language) for side in (one, other))
    ours = [a for a in mine.amounts if not any(a.interval.overlaps(b.interval) for b in theirs.amounts)]
    rivals = [b for b in theirs.amounts if not any(a.interval.overlaps(b.interval) for a in mine.amounts)]
    if pairs := [
        (a, b) for a in ours for b in rivals if comparable(a.unit, b.unit) and bool(a.unit) == bool(b.unit)
    ]:
        # Rival values of one figure are of a size.
        a, b = min(
            pairs,
            key=lambda pair: (
                abs(pair[0].value - pair[1].value) / (abs(pair[0].value) + abs(pair[1].value) or 1)
            ),
        )
        return Kind.FIGURE, ([a.span], [b.span])
    signs = [directions(side.text, side.language) for side in (one, other)]
    if opposed := [(a, b) for a in signs[0] for b in signs[1] if a.sign != b.sign]:
        return Kind.DIRECTION, ([opposed[0][0].span], [opposed[0][1].span])
    denials = [_denials(side) for side in (one, other)]
    dates = [
        [
            period.span
            for period in own.periods
            if not period.years_ahead and all(period.limits != p.limits for p in rest.periods)
        ]
        for own, rest in ((mine, theirs), (theirs, mine))
    ]
    if all(dates) and bool(denials[0]) == bool(denials[1]):
        return Kind.DATE, (dates[0], dates[1])
    differing = (
        deciding_spans(one.text, other.text, one.language) if one.language is other.language else ([], [])
    )
    if bool(denials[0]) != bool(denials[1]):
        return Kind.STATEMENT, (denials[0] or _shared(one, other), denials[1] or _shared(other, one))
    return Kind.STATEMENT, differing


def _denials(statement: Statement) -> list[Span]:
    """Each negation with the words up to the first that it can bear on."""
    every = words(statement.text, statement.language)
    spans = []
    for negation in negations(statement.text, statement.language):
        following = [word for word in every if word.span.start >= negation.span.start][:_DENIED_WORDS]
        end = next((word for word in following if word.is_content), negation)
        spans.append(Span.of(statement.text, negation.span.start, end.span.end))
    return spans


def _shared(one: Statement, other: Statement) -> list[Span]:
    stems = content_stems(other.text, other.language)
    return [word.span for word in words(one.text, one.language) if word.is_content and word.stem in stems]


def _topic(one: Statement, other: Statement) -> str:
    """The longest phrase of the first sentence whose words the second repeats."""
    phrases: list[Span] = []
    for span in _shared(one, other):
        if phrases and one.text[phrases[-1].end : span.start] in (" ", "-"):
            span = Span.of(one.text, phrases.pop().start, span.end)
        phrases.append(span)
    longest = max((phrase.text for phrase in phrases), key=len, default="")
    return f'"{" ".join(longest.split()[-_TOPIC_WORDS:])}"' if longest else ""
