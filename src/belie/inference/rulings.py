"""From opinions on the parts of two texts to one ruling on the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from belie.core.verdicts import LABELS, Label
from belie.inference.excerpts import Excerpt
from belie.inference.panels import Opinion, Panel, Question
from belie.inference.paragraphs import Claim, claims, kinship

# The plausibility that goes with each label: its least, its usual and its greatest.
_PLAUSIBILITY = {
    Label.ENTAILMENT: (3.51, 4.9, 5.0),
    Label.NEUTRAL: (1.51, 3.0, 4.49),
    Label.CONTRADICTION: (1.0, 1.1, 2.49),
}
_MOST_SUSPECTS = 3
_HAIR = 1e-6


@dataclass(frozen=True, slots=True)
class Ruling:
    label: Label
    probabilities: Mapping[Label, float]
    plausibility: float
    opinion: Opinion  # on the parts that decide


def rule_all(questions: Sequence[Question], panel: Panel) -> list[Ruling]:
    # Whether two texts clash is always asked with the longer as the premise.
    ordered = [(a, b) if a.wording.rank >= b.wording.rank else (b, a) for a, b in questions]
    plans = {question: claims(*question) for question in dict.fromkeys([*questions, *ordered])}
    parts = [(grounds, claim.text) for plan in plans.values() for claim in plan for grounds in claim.grounds]
    opinions = dict(zip(parts, panel.weigh(parts), strict=True))
    rulings = []
    for question, longer_first in zip(questions, ordered, strict=True):
        weakest = min((_strongest(claim, opinions) for claim in plans[question]), key=lambda one: one.support)
        worst = max(
            (_most_decisive(claim, opinions) for claim in plans[longer_first]), key=lambda one: one.clash
        )
        if question != longer_first:
            worst = opinions.get((worst.hypothesis, worst.premise)) or _turned(worst)
        rulings.append(ruling_on(worst if worst.clash > 0.5 else replace(weakest, clash=worst.clash)))
    return _with_deciding_sentences(rulings, panel)


def _strongest(claim: Claim, opinions: Mapping[Question, Opinion]) -> Opinion:
    """The passage that supports the claim, or else the closest."""
    found = [opinions[grounds, claim.text] for grounds in claim.grounds]
    return max(found, key=lambda opinion: max(opinion.support, 0.5))


def _most_decisive(claim: Claim, opinions: Mapping[Question, Opinion]) -> Opinion:
    found = [opinions[grounds, claim.text] for grounds in claim.grounds]
    return max(found, key=lambda opinion: max(opinion.clash, (1 - opinion.clash) * opinion.support, 0.5))


def _turned(opinion: Opinion) -> Opinion:
    proof = opinion.proof
    return replace(
        opinion,
        premise=opinion.hypothesis,
        hypothesis=opinion.premise,
        support=0,
        proof=proof and replace(proof, premise=proof.hypothesis, hypothesis=proof.premise),
    )


def ruling_on(opinion: Opinion) -> Ruling:
    """A contradiction needs more than half, as the rest divides differently in the two directions."""
    clash, rest = opinion.clash, 1 - opinion.clash
    lead = rest * max(opinion.support, 1 - opinion.support)
    if clash <= 0.5:
        lead = min(max(lead, clash + _HAIR), rest)  # so that the label is also the likeliest one
    follows = opinion.support > 0.5
    chances = dict(
        zip(LABELS, (lead, rest - lead, clash) if follows else (rest - lead, lead, clash), strict=True)
    )
    label = Label.CONTRADICTION if clash > 0.5 else Label.ENTAILMENT if follows else Label.NEUTRAL
    rating = opinion.rating
    if rating is None:
        rating = sum(chances[each] * _PLAUSIBILITY[each][1] for each in LABELS)
    least, _, greatest = _PLAUSIBILITY[label]
    return Ruling(label, chances, min(max(rating, least), greatest), opinion)


def _with_deciding_sentences(rulings: Sequence[Ruling], panel: Panel) -> list[Ruling]:
    """Where a passage of several sentences decides, find the one sentence that does so alone."""
    suspects = [_suspects(ruling) for ruling in rulings]
    texts = {pair: (pair[0].wording.text, pair[1].wording.text) for group in suspects for pair in group}
    chances = dict(zip(texts, panel.model.predict(texts.values()), strict=True))
    narrowed = []
    for ruling, group in zip(rulings, suspects, strict=True):
        column = LABELS.index(ruling.label)
        scores = {pair: chances[pair][column] for pair in group}
        best = max(scores, key=scores.__getitem__, default=None)
        if best and (scores[best] > 0.5 or ruling.label is Label.CONTRADICTION):
            ruling = replace(ruling, opinion=replace(ruling.opinion, premise=best[0], hypothesis=best[1]))
        narrowed.append(ruling)
    return narrowed


def _suspects(ruling: Ruling) -> list[Question]:
    premise, hypothesis = ruling.opinion.premise, ruling.opinion.hypothesis
    if ruling.label is Label.NEUTRAL or ruling.opinion.proof:
        return []
    # One sentence is enough to contradict, but all of a hypothesis must follow.
    parts: list[Excerpt] = hypothesis.sentences if ruling.label is Label.CONTRADICTION else [hypothesis]
    grounds = premise.sentences
    if len(parts) == len(grounds) == 1:
        return []
    scores = list(kinship(parts, grounds))
    ranked = sorted(
        product(range(len(grounds)), range(len(parts))), key=lambda at: -scores[at[1]].get(at[0], 0)
    )
    most = _MOST_SUSPECTS if premise.language is hypothesis.language else None
    return [(grounds[row], parts[column]) for row, column in ranked[:most]]
