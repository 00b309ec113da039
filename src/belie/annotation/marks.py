"""An answer's spans and relations as links, and the rules of the instructions that it breaks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from belie.annotation.design import FITTING_LABEL, SIDES
from belie.core.records import Record, Span
from belie.core.verdicts import Label, Link, Relation
from belie.corpus.pairs import Vote

_Mark = tuple[str, Span]  # a span after the name of its sentence


class Rule(StrEnum):
    UNFITTING_RELATION = "unfitting relation"
    UNTYPED_RELATION = "untyped relation"
    ONE_SENTENCE = "relation in one sentence"
    ONE_WAY_CONTRADICTION = "one-way contradiction"
    LOST_SPAN = "lost span"


@dataclass(frozen=True, slots=True)
class Breach(Record):
    rule: Rule
    reason: str


def read_links(
    result: Sequence[Mapping[str, Any]], texts: Mapping[str, str]
) -> tuple[tuple[Link, ...], list[Breach], int]:
    """The links, what is wrong with them, and how many were turned round. No marked word is dropped."""
    marks: dict[str, _Mark] = {}
    links, breaches, turned = [], [], 0
    for part in result:
        if part["type"] == "labels":
            side, value = part["to_name"], part["value"]
            if span := locate(texts[side], int(value["start"]), int(value["end"]), value.get("text")):
                marks[part["id"]] = side, span
            else:
                breaches.append(
                    Breach(Rule.LOST_SPAN, f"The mark “{value.get('text')}” is not in the {side}.")
                )
    for part in result:
        if part["type"] != "relation" or not {part["from_id"], part["to_id"]} <= marks.keys():
            continue
        (side, first), (other_side, second) = marks[part["from_id"]], marks[part["to_id"]]
        if side == other_side:
            reason = f"The relation from “{first.text}” to “{second.text}” stays inside the {side}."
            breaches.append(Breach(Rule.ONE_SENTENCE, reason))
            continue
        spans = {side: first, other_side: second}
        turned += part.get("direction") != "bi" and (side == SIDES[0]) == (part.get("direction") == "left")
        types: list[Relation | None] = [Relation(name.casefold()) for name in part.get("labels") or ()]
        links += [Link(relation, spans["premise"], spans["hypothesis"]) for relation in types or [None]]
    tied = {mark for link in links for mark in zip(SIDES, (link.premise, link.hypothesis), strict=True)}
    links += [
        Link(None, span, None) if side == SIDES[0] else Link(None, None, span)
        for side, span in marks.values()
        if (side, span) not in tied
    ]
    return tuple(dict.fromkeys(links)), breaches, turned


def locate(text: str, start: int, end: int, stored: str | None) -> Span | None:
    """Versions of Label Studio count in code points or in UTF-16 units, so the stored words decide."""
    if stored is None:
        return Span.of(text, start, end) if 0 <= start < end <= len(text) else None
    # Label Studio stores a line break as a backslash and "n", and may trim or fold white space.
    words = re.split(r"(?:\s|\\n)+", stored.strip())
    pattern = r"(?:\s|\\n)+".join(map(re.escape, words))
    units = text.encode("utf-16-le")[: 2 * max(start, 0)].decode("utf-16-le", errors="ignore")
    found = [match.span(1) for match in re.finditer(f"(?=({pattern}))", text)] if any(words) else []
    # Of several places, the one at the offset as it stands, else the nearest to it read as UTF-16.
    places = sorted(found, key=lambda place: (place != (start, end), abs(place[0] - len(units))))
    return Span.of(text, *places[0]) if places else None


def label_breaches(vote: Vote) -> Iterator[Breach]:
    for link in vote.links:
        if not (link.premise and link.hypothesis):
            continue
        ends = f"“{link.premise.text}” to “{link.hypothesis.text}”"
        if link.relation is None:
            yield Breach(Rule.UNTYPED_RELATION, f"The relation from {ends} has no type.")
        elif (fitting := FITTING_LABEL[link.relation]) is not vote.label:
            reason = f"The {link.relation} from {ends} goes with {fitting}, and the label is {vote.label}."
            yield Breach(Rule.UNFITTING_RELATION, reason)
    if vote.backward and (vote.label, vote.backward).count(Label.CONTRADICTION) == 1:
        reason = f"A contradiction holds both ways, but these are {vote.label} and {vote.backward}."
        yield Breach(Rule.ONE_WAY_CONTRADICTION, reason)
