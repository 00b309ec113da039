"""Pairs for the strict reading, derived from SNLI's training captions.

SNLI takes both sentences to describe one photograph. Only pairs whose label survives without that
assumption are kept, and the rest are relabelled or built by edits whose effect on the label is known.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from belie.core.verdicts import Label
from belie.inference.frames import frame, share, unmatched
from belie.language.knowledge import Language

ENTAILMENT, NEUTRAL, CONTRADICTION = Label
CLAUSE = re.compile(
    r"(?P<article>A|An|The|Two|Three|Some) (?P<who>(?:\w+ ){1,3}?)(?P<be>is|are) (?P<rest>\w+ing\b.*)"
)
OPPOSITES = """inside/outside indoors/outdoors up/down sitting/standing opening/closing entering/leaving
empty/full happy/sad crowded/deserted wet/dry winning/losing pushing/pulling laughing/crying
uphill/downhill"""
# One word of a group in place of another makes somebody or something else of it.
ACTORS = "man woman boy girl", "dog cat horse bird monkey", "men women boys girls children dogs"
THINGS = "red blue green black white brown yellow", "ball book guitar bike camera hat car phone", *ACTORS
PLENTY = {"caption entailment": 2, "caption neutral": 3, "somebody else": 2, "denied entailment": 2}


class Example(NamedTuple):
    premise: str
    hypothesis: str
    label: Label
    kind: str


def caption_pairs(snli: Sequence[Example], each: int) -> list[Example]:
    """About ``each`` pairs of every kind."""
    drawn = random.Random(0).sample(snli, 60 * each)
    affirmed = [pair for pair in drawn if not any(_frame(text).negations for text in pair[:2])]
    taken: dict[str, list[Example]] = defaultdict(list)
    for make in _relabelled, _denied, _opposed, _other_photographs, _substituted:
        for pair in make(affirmed):
            taken[pair.kind].append(pair)
    return [pair for pairs in taken.values() for pair in pairs[: each * PLENTY.get(pairs[0].kind, 1)]]


def _frame(text: str):
    return frame(text, Language.ENGLISH)


def _relabelled(snli: Sequence[Example]) -> Iterator[Example]:
    for premise, hypothesis, label, _ in snli:
        first, second = _frame(premise), _frame(hypothesis)
        if label is not CONTRADICTION:
            yield Example(premise, hypothesis, label, f"caption {label}")
            if label is ENTAILMENT and len(first.content) > len(second.content) + 2:
                yield Example(hypothesis, premise, NEUTRAL, "more specific")
            if label is ENTAILMENT and len(first.content) <= len(second.content) + 1:
                yield Example(premise, hypothesis, label, "paraphrase")
            continue
        news = unmatched(second.content, first.content)
        if (
            CLAUSE.match(hypothesis)
            and hypothesis.startswith("The ")
            and share(second.subject, first.content) == 1
        ):
            yield Example(re.sub("^An? ", "The ", premise), hypothesis, label, "same subject")
            if len(news) > 1 and first.indefinite:
                yield Example(premise, hypothesis, NEUTRAL, "distant frame")
        elif len(news) > 1 and (second.indefinite or not share(second.subject, first.content)):
            yield Example(premise, hypothesis, NEUTRAL, "somebody else")


def _substituted(snli: Sequence[Example]) -> Iterator[Example]:
    chance = random.Random(2)

    def swapped(text: str, groups: Sequence[str]) -> str | None:
        for group in chance.sample(groups, len(groups)):
            if found := re.search(rf"\b(?:{group.replace(' ', '|')})\b", text):
                others = [word for word in group.split() if word != found[0]]
                return text[: found.start()] + chance.choice(others) + text[found.end() :]
        return None

    for number, (_, caption, _, _) in enumerate(snli):
        if not (clause := CLAUSE.fullmatch(caption)):
            continue
        article, who, be, rest = clause.groups()
        if actor := swapped(who, THINGS[:1] + ACTORS):
            other = f"{article} {actor}{be} {rest}"
            if number % 3 == 0:
                yield Example(caption, other, NEUTRAL, "other actor")
            elif number % 3 == 1:
                yield Example(
                    *chance.sample([caption, _denial(other, chance)], 2), NEUTRAL, "denied of another"
                )
        if number % 3 == 2 and article != "The" and (thing := swapped(rest, THINGS)):
            yield Example(caption, f"{article} {who}{be} {thing}", NEUTRAL, "other thing")
        if article == "A" and (patient := re.search(r"\ba (\w+)\.?$", rest)):
            turned = f"A {patient[1]} {be} {rest[: patient.start(1)]}{who.strip()}."
            yield Example(caption, turned, NEUTRAL, "roles swapped")


def _denied(snli: Sequence[Example]) -> Iterator[Example]:
    chance = random.Random(1)
    for premise, hypothesis, label, _ in snli:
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
            if uses[found[0]] <= 6:
                edited = caption[: found.start()] + opposite[found[0]] + caption[found.end() :]
                yield Example(caption, edited, CONTRADICTION, "opposite")


def _other_photographs(snli: Sequence[Example]) -> Iterator[Example]:
    """Captions that open alike, but for different photographs."""
    latest: dict[str, Example] = {}
    for pair in snli:
        clause = CLAUSE.fullmatch(pair.hypothesis)
        if not clause or clause["article"] == "The":
            continue
        for kind, key in ("same actor", clause["who"]), ("same action", clause["rest"].split()[0]):
            other, latest[key] = latest.get(key), pair
            if other and other.premise != pair.premise:
                first, second = _frame(other.hypothesis).content, _frame(pair.hypothesis).content
                if unmatched(first, second) and len(unmatched(second, first)) > (kind == "same action"):
                    yield Example(other.hypothesis, pair.hypothesis, NEUTRAL, kind)
