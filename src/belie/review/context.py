"""What each statement is about beyond its own words, and whether two can be about the same thing."""

import re
from dataclasses import dataclass
from enum import StrEnum

from belie.documents.document import Document, once_a_document
from belie.documents.statements import Statement
from belie.inference.frames import frame
from belie.language.knowledge import knowledge
from belie.language.modality import Modality, modality
from belie.language.words import WordClass, words
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Anchor
from belie.review.parts import Parts
from belie.review.timing import Reporting, When, reporting_period


@dataclass(frozen=True, slots=True)
class Context:
    text: str  # with a leading pronoun, "this segment" and "the previous year" resolved
    periods: tuple[When, ...]  # those it names, or else the one that it inherits; never empty
    scope: frozenset[str]  # the parts of the organisation that it is about; empty for the whole
    names: frozenset[str]  # stems of the proper names in the resolved text
    identifiers: frozenset[tuple[str, str]]  # label and code: ("room", "12")
    modality: Modality
    reporting: Reporting


class Obstacle(StrEnum):
    """A reason why two statements are about different things."""

    PERIOD = "period"
    SCOPE = "scope"  # two different parts
    PART = "part"  # a part against the whole
    IDENTIFIER = "identifier"
    PLAN = "plan"  # a plan against a fact


def obstacles(first: Context, second: Context) -> frozenset[Obstacle]:
    labels = {label for label, _ in first.identifiers} & {label for label, _ in second.identifiers}
    shared = {label for label, _ in first.identifiers & second.identifiers}
    found = {
        Obstacle.PERIOD: not any(one.matches(other) for one in first.periods for other in second.periods),
        Obstacle.SCOPE: bool(first.scope and second.scope and first.scope.isdisjoint(second.scope)),
        Obstacle.PART: bool(first.scope) != bool(second.scope),
        Obstacle.IDENTIFIER: bool(labels - shared - {""}),
        Obstacle.PLAN: {first.modality, second.modality} == {Modality.PLAN, Modality.FACT},
    }
    return frozenset(obstacle for obstacle, stands in found.items() if stands)


def can_corefer(first: Context, second: Context, *, dates_may_differ: bool = False) -> bool:
    """Whether the two can be about the same thing. Allow for other dates when the date is what may clash."""
    ruled_out = {Obstacle.SCOPE, Obstacle.IDENTIFIER}
    if not dates_may_differ and first.periods[0].stated and second.periods[0].stated:
        ruled_out.add(Obstacle.PERIOD)
    return ruled_out.isdisjoint(obstacles(first, second))


@once_a_document
def contexts(document: Document) -> tuple[Context, ...]:
    """One for each of ``document.statements``, in order."""
    reporting, parts = reporting_period(document), Parts.of(document)
    found: list[Context] = []
    for statement in document.statements:
        found.append(_context(statement, found[-1] if found and statement.start else None, reporting, parts))
    return tuple(found)


def _context(statement: Statement, before: Context | None, reporting: Reporting, parts: Parts) -> Context:
    language, table, row = statement.language, statement.block.table, statement.row
    own = row.label if row else statement.text
    around = (*statement.block.headings, *((table.caption, row.group) if table and row else ()))
    pointer, named = parts.pointer(own), parts.named_in(own)
    with_subject = _with_subject(statement, before) if before else statement.text
    continues = before is not None and (pointer is not None or with_subject != statement.text)
    scope = parts.within(own, before.scope if before and continues else parts.of_section(around))
    quantities = parse_quantities(own, language)
    periods = tuple(
        reporting.place(period, language) for period in quantities.periods if period.anchor is Anchor.IN
    )
    text = statement.text if row else _with_years(with_subject, statement, reporting)
    if pointer and len(scope) == 1 and not named and not row:
        text = text.replace(pointer.span.text, f"{pointer.span.text} ({min(scope)})", 1)
    return Context(
        text=text,
        periods=periods
        or (before.periods if before and continues else _section_period(statement, reporting)),
        scope=scope,
        names=frozenset(word.stem for word in frame(own if row else with_subject, language).scope),
        identifiers=frozenset((found.label, found.code) for found in quantities.identifiers),
        modality=Modality.FACT if row else modality(own, language),
        reporting=reporting,
    )


def _section_period(statement: Statement, reporting: Reporting) -> tuple[When]:
    """The period of the innermost heading that names one. A title only repeats the reporting period."""
    for heading in reversed(statement.block.headings[1:] or statement.block.headings):
        if periods := parse_quantities(heading, statement.language).periods:
            when = reporting.place(periods[0], statement.language)
            return (When(when.years, when.stretch, when.usual),)
    return (reporting.now,)


def _with_subject(statement: Statement, before: Context) -> str:
    """The sentence with the previous sentence's subject in place of its opening pronoun."""
    text, known = statement.text, knowledge(statement.language, "context")
    opening = next(iter(words(text, statement.language)), None)
    if (
        opening is None
        or opening.span.text.lower() not in known["pronouns"]
        or re.match(known["expletive"], text)
    ):
        return text
    subject, earlier = frame(before.text, statement.language).subject, words(before.text, statement.language)
    article = bool(earlier) and earlier[0].word_class is WordClass.DEFINITE
    # Only a subject that opens its sentence is a safe guess.
    if not subject or subject[0] != earlier[article]:
        return text
    ending = str(known["pronouns"][opening.span.text.lower()])
    return before.text[: subject[-1].span.end] + ending + text[opening.span.end :]


def _with_years(text: str, statement: Statement, reporting: Reporting) -> str:
    """The text with the year after each relative one that has a single meaning."""
    periods = parse_quantities(text, statement.language).periods
    if reporting.year is None or any(period.year not in (None, reporting.year) for period in periods):
        return text
    for period in reversed(periods):
        years = reporting.place(period, statement.language).years
        if period.years_ahead and len(years) == 1:
            text = f"{text[: period.span.end]} ({min(years)}){text[period.span.end :]}"
    return text
