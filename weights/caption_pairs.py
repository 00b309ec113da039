"""Pairs for the strict reading, derived from SNLI's training captions.

SNLI takes both sentences to describe one photograph. Only pairs whose label survives without that
assumption are kept, and the rest are relabelled or built by edits whose effect on the label is known.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from belie.core.verdicts import Label
from belie.inference.frames import frame, share, unmatched
from belie.language.knowledge import Language

ENTAILMENT, NEUTRAL, CONTRADICTION = Label
CLAUSE = re.compile(
    r"(?P<article>A|An|The|Two|Three|Some) (?P<who>(?:\w+ ){1,3}?)(?P<be>is|are) (?P<rest>\w+ing\b.*)"
)
OPPOSITES = """inside/outside indoors/outdoors up/down sitting/standing opening/closing entering/leaving empty/full
happy/sad crowded/deserted wet/dry winning/losing pushing/pulling laughing/crying uphill/downhill"""


class Example(NamedTuple):
    premise: str
    hypothesis: str
    label: Label
    kind: str


def caption_pairs(snli: Sequence[Example], each: int) -> list[Example]:
    """About ``each`` pairs of every kind."""
    affirmed = [pair for pair in snli if not any(_frame(text).negations for text in pair[:2])]
    random.Random(0).shuffle(affirmed)
    taken: dict[str, list[Example]] = defaultdict(list)
    for pair in (
        *_relabelled(affirmed),
        *_denied(affirmed),
        *_opposed(affirmed),
        *_other_photographs(affirmed),
    ):
        taken[pair.kind].append(pair)
    return [pair for pairs in taken.values() for pair in pairs[:each]]


def _frame(text: str):
    return frame(text, Language.ENGLISH)


def _relabelled(snli: Sequence[Example]) -> Iterator[Example]:
    for premise, hypothesis, label, _ in islice(snli, 6000):
        first, second = _frame(premise), _frame(hypothesis)
        if label is not CONTRADICTION:
            yield Example(premise, hypothesis, label, f"caption {label}")
            if label is ENTAILMENT and len(first.content) > len(second.content) + 2:
                yield Example(hypothesis, premise, NEUTRAL, "more specific")
            if label is ENTAILMENT and len(first.content) <= len(second.content) + 1:
                yield Example(premise, hypothesis, label, "paraphrase")
        elif (
            CLAUSE.match(hypothesis)
            and hypothesis.startswith("The ")
            and share(second.subject, first.content) == 1
        ):
            yield Example(premise, hypothesis, label, "same subject")
        elif second.indefinite and len(unmatched(second.content, first.content)) > 1:
            yield Example(premise, hypothesis, NEUTRAL, "somebody else")


def _denied(snli: Sequence[Example]) -> Iterator[Example]:
    chance = random.Random(1)
    for premise, hypothesis, label, _ in islice(snli, 20000):
        if denial := _denial(hypothesis, chance):
            sides = chance.sample([premise, denial], 2)
            yield Example(*sides, CONTRADICTION if label is ENTAILMENT else NEUTRAL, f"denied {label}")
            yield Example(*chance.sample([hypothesis, denial], 2), CONTRADICTION, "denied itself")
        if (
            label is ENTAILMENT
            and len(premise) > len(hypothesis) + 15
            and (denial := _denial(premise, chance))
        ):
            yield Example(*chance.sample([hypothesis, denial], 2), NEUTRAL, "denied the more specific")


def _denial(caption: str, chance: random.Random) -> str | None:
    if not (clause := CLAUSE.fullmatch(caption)):
        return None
    return clause.expand(
        chance.choice([r"\g<article> \g<who>\g<be> not \g<rest>", r"There \g<be> no \g<who>\g<rest>"])
    )


def _opposed(snli: Sequence[Example]) -> Iterator[Example]:
    opposite = {a: b for pair in OPPOSITES.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
    uses: dict[str, int] = defaultdict(int)
    for _, caption, _, _ in snli:
        if found := re.search(rf"\b(?:{'|'.join(opposite)})\b", caption):
            uses[found[0]] += 1
            if uses[found[0]] <= 3:
                edited = caption[: found.start()] + opposite[found[0]] + caption[found.end() :]
                yield Example(caption, edited, CONTRADICTION, "opposite")


def _other_photographs(snli: Sequence[Example]) -> Iterator[Example]:
    """Captions that open alike, but for different photographs."""
    latest: dict[str, Example] = {}
    for pair in islice(snli, 20000):
        clause = CLAUSE.fullmatch(pair.hypothesis)
        if not clause or clause["article"] == "The":
            continue
        for kind, key in ("same actor", clause["who"]), ("same action", clause["rest"].split()[0]):
            other, latest[key] = latest.get(key), pair
            if other and other.premise != pair.premise:
                first, second = _frame(other.hypothesis).content, _frame(pair.hypothesis).content
                if unmatched(first, second) and len(unmatched(second, first)) > (kind == "same action"):
                    yield Example(other.hypothesis, pair.hypothesis, NEUTRAL, kind)
