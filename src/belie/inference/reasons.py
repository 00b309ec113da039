"""A verdict's reason, in a sentence or two."""

from collections.abc import Sequence
from textwrap import shorten

from belie.core.records import Span
from belie.core.verdicts import Label, Link, Reading, Relation
from belie.inference.excerpts import TOKEN, Excerpt
from belie.inference.frames import Sentence, identifiers_differ, is_unrelated, times_differ
from belie.inference.rulings import Ruling

_MOST_SHOWN = 3
_LONGEST_QUOTE = 300
_RELATIONS = {
    Relation.GENERALIZATION: "{0} implies {1}",
    Relation.SIMILAR: "{1} restates {0}",
    Relation.EXCLUSION: "{0} rules out {1}",
    Relation.SPECIFICATION: "{1} is more specific than {0}",
    Relation.INDEPENDENCE: "{0} neither implies nor rules out {1}",
}


def reason(ruling: Ruling, links: Sequence[Link], reading: Reading) -> str:
    opinion = ruling.opinion
    premise, hypothesis = opinion.premise.wording, opinion.hypothesis.wording
    proof = opinion.proof if opinion.proof and opinion.proof.label is ruling.label else None
    if proof:
        why = proof.reason
    elif ruling.label is Label.CONTRADICTION:
        why = _clash(premise, hypothesis, links, reading)
    elif ruling.label is Label.ENTAILMENT:
        why = _sentence("The hypothesis follows from the premise", _ties(links))
    else:
        why = _different_things(premise, hypothesis, opinion.apart) or _open_question(links)
    cited = [
        f"The {name} says: {quote}"
        for name, side, spans in (
            ("premise", opinion.premise, proof.premise if proof else ()),
            ("hypothesis", opinion.hypothesis, proof.hypothesis if proof else ()),
        )
        if (proof or ruling.label is not Label.NEUTRAL or side is opinion.hypothesis)
        and (quote := _citation(side, spans))
    ]
    return " ".join([why, *cited])


def _clash(premise: Sentence, hypothesis: Sentence, links: Sequence[Link], reading: Reading) -> str:
    if premise.frame.negated != hypothesis.frame.negated:
        denier, other = ("premise", "hypothesis") if premise.frame.negated else ("hypothesis", "premise")
        return _sentence(f"The {denier} denies what the {other} says", _ties(links))
    if reading is Reading.SCENE and not links and is_unrelated(premise, hypothesis):
        return "They describe different people doing different things, so they cannot be one scene."
    return _sentence("They cannot both be true", _ties(links))


def _different_things(premise: Sentence, hypothesis: Sentence, apart: bool) -> str | None:
    one, other = premise.frame, hypothesis.frame
    if times_differ(one, other):
        return (
            f"They are about different times: {_quoted(one.time[0].span)} and {_quoted(other.time[0].span)}."
        )
    if identifiers_differ(one, other):
        first, second = (
            next(
                name.span for name in side.identifiers if name.code not in {n.code for n in rest.identifiers}
            )
            for side, rest in ((one, other), (other, one))
        )
        return f"They are about different things: {_quoted(first)} and {_quoted(second)}."
    if is_unrelated(premise, hypothesis):
        return "They are about different things, so both can be true."
    return "Nothing shows that they are about the same thing, so both can be true." if apart else None


def _open_question(links: Sequence[Link]) -> str:
    news = [_quoted(link.hypothesis) for link in links if link.hypothesis and not link.premise]
    unsaid = [f"it says nothing of {' or '.join(news[:_MOST_SHOWN])}"] if news else []
    return _sentence("The premise leaves the hypothesis open", [*unsaid, *_ties(links)])


def _ties(links: Sequence[Link]) -> list[str]:
    return [
        _RELATIONS[link.relation].format(_quoted(link.premise), _quoted(link.hypothesis))
        for link in links
        if link.relation
        and link.premise
        and link.hypothesis
        and link.premise.text.casefold() != link.hypothesis.text.casefold()
    ][:_MOST_SHOWN]


def _sentence(opening: str, details: Sequence[str]) -> str:
    return f"{opening}: {'; '.join(details)}." if details else f"{opening}."


def _citation(side: Excerpt, spans: Sequence[Span]) -> str | None:
    """The sentences that decide, if the text has others."""
    marked = [side.in_source(span) for span in spans]
    deciding = side.with_only(span for span in side.spans if not marked or any(map(span.overlaps, marked)))
    if len(deciding.spans) > 2 or deciding.size >= len(TOKEN.findall(side.source)):
        return None
    return f'"{shorten(deciding.wording.text, _LONGEST_QUOTE, placeholder=" ...")}"'


def _quoted(span: Span) -> str:
    return f'"{" ".join(span.text.split())}"'
