"""Counting the members of a kind: a woman and two babies are three people, and there may be more."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

from belie.core.records import Span
from belie.core.verdicts import Label
from belie.inference.arithmetic.proofs import Attempt, Family, concluded
from belie.inference.arithmetic.relations import relate
from belie.inference.arithmetic.sides import Mention, Side, counts_as
from belie.language.knowledge import knowledge
from belie.language.lexicon import is_a, is_participant
from belie.language.modality import Modality, modality
from belie.language.words import Word, WordClass, words
from belie.quantities.amounts import UPPER_BOUNDS, Amount, Hedge
from belie.quantities.intervals import Interval

_MOST_ADJECTIVES = 3
_LARGEST_SCENE = 20  # nobody counts more at a glance


class Group(NamedTuple):
    span: Span
    size: Fraction
    noun: Word
    numbered: bool


def in_one_scene(premise: Side, stated: Mention, hypothesis: Side, claimed: Mention) -> bool:
    """Whether both count participants who are in view, and neither reports a figure."""
    if not (_counts_heads(premise, stated) and _counts_heads(hypothesis, claimed)):
        return False
    if any(
        side.follows("definite", mention.span) for side, mention in ((premise, stated), (hypothesis, claimed))
    ):
        return False  # "the five judges" are all there are
    if premise.says("membership") or hypothesis.says("membership"):
        return False
    reports = [_reports(side) for side in (premise, hypothesis)]
    generalises = stated.noun and claimed.noun and stated.noun.stem != claimed.noun.stem
    return not any(reports) or (bool(generalises) and not all(reports))


def _reports(side: Side) -> bool:
    describes = "?" not in side.text and modality(side.text, side.language) is Modality.FACT
    return not describes or side.says("report")


def relate_head_counts(stated: Amount, claimed: Amount) -> Label:
    return relate(_in_view(stated), _in_view(claimed))


def tallies(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    """The premise's groups of the kind that the hypothesis counts, added up."""
    for claimed in hypothesis.mentions:
        if claimed.amount.unit or claimed.amount.value.denominator > 1:
            continue
        kind = claimed.noun or _people(hypothesis)  # "a committee of five"
        members = _members(premise, kind, hypothesis)
        if len(members) < 2 or all(group.numbered and group.noun.stem == kind.stem for group in members):
            continue
        named = [group.size for group in members if group.noun.stem == kind.stem]
        if claimed.amount.hedge is Hedge.NONE and claimed.amount.value in named:
            continue  # it is stated outright
        total = sum((group.size for group in members), Fraction())
        heads = _counts_heads(hypothesis, claimed)
        closed = premise.says("closed") or (
            hypothesis.says("total") and not heads and not premise.says("open")
        )
        stated = Interval(total, total if closed else inf)
        label = relate(stated, _in_view(claimed.amount) if heads and not closed else claimed.amount.interval)
        if total == claimed.amount.value and claimed.amount.hedge is Hedge.NONE:
            label = Label.ENTAILMENT
        unknown = sum(not counts_as(group.noun, kind, premise.language) for group in members) / len(members)
        if (
            unknown == 1
            and total > claimed.amount.value
            and claimed.amount.hedge is Hedge.NONE
            and not closed
        ):
            continue  # the claim may count only some of them, or others
        if unknown == 1 and not (heads or closed or total == claimed.amount.value):
            continue
        working = " + ".join(f'"{group.span.text}"' for group in members)
        yield Attempt(
            Family.TALLY,
            label,
            concluded(f"{working} = {'' if closed else 'at least '}{total}", label, claimed.phrase),
            tuple(group.span for group in members),
            (claimed.phrase,),
            _probe(premise, members, hypothesis, claimed),
            {
                "heads": heads,
                "closed": closed,
                "equal": total == claimed.amount.value,
                "unknown_members": unknown,
                "other_operation": any(premise.says(cue) for cue in ("each", "loss"))
                or hypothesis.says("comparison"),
            },
        )


def _probe(premise: Side, members: list[Group], hypothesis: Side, claimed: Mention) -> tuple[str, str]:
    """The claimed count takes the place of a list in the premise, or else gets a sentence of its own."""
    wording, claim = hypothesis.unhedged(claimed)
    if claimed.noun and all(_listed(one, other, premise) for one, other in pairwise(members)):
        return premise.rewritten([(Span(members[0].span.start, members[-1].span.end, ""), wording)]), claim
    return f"{premise.text} {hypothesis.gloss('sum', wording)}", claim


def _people(side: Side) -> Word:
    return words(knowledge(side.language, "lexicon")["participants"][0], side.language)[0]


def _in_view(amount: Amount) -> Interval:
    return (replace(amount, hedge=Hedge.AT_LEAST) if amount.hedge is Hedge.NONE else amount).interval


def _counts_heads(side: Side, mention: Mention) -> bool:
    if mention.amount.unit or mention.noun is None or mention.amount.value > _LARGEST_SCENE:
        return False
    return is_participant(mention.noun.lemma, side.language)


def _top_kind(noun: Word, side: Side) -> int | None:
    """Person, animal or vehicle, as an index that holds in every language."""
    kinds = knowledge(side.language, "lexicon")["participants"]
    return next((index for index, kind in enumerate(kinds) if is_a(noun.lemma, kind, side.language)), None)


def _members(premise: Side, kind: Word, hypothesis: Side) -> list[Group]:
    """The groups that the lexicon places in the kind, and unknown ones that are listed beside them."""
    top = _top_kind(kind, hypothesis)
    general = top is not None and is_a(
        knowledge(hypothesis.language, "lexicon")["participants"][top], kind.lemma, hypothesis.language
    )
    groups = _groups(premise)
    known = [
        group
        for group in groups
        if (general and _top_kind(group.noun, premise) == top)
        or counts_as(group.noun, kind, premise.language)
    ]
    unknown = [group for group in groups if group not in known and _top_kind(group.noun, premise) is None]
    if top is None:
        # Things: singles count only in a list, and other nouns only if nothing has the very name.
        named = [group for group in known if group.numbered and group.noun.stem == kind.stem]
        anchors = named or [group for group in (*known, *unknown) if group.numbered]
        listed = (
            []
            if named
            else [g for g in groups if g not in anchors and any(_listed(g, a, premise) for a in anchors)]
        )
        return sorted([*anchors, *listed])
    if not general:  # "two men and three teachers": the teachers may or may not be men
        anchors = [group for group in groups if group.numbered and _top_kind(group.noun, premise) == top]
        return known or anchors
    if known and knowledge(premise.language, "arithmetic")["lexicon_is_complete"]:
        return known
    members = list(known)
    for group in unknown:
        leads = top == 0 and group.span.start == 0 and any(premise.follows("company", g.span) for g in groups)
        if leads or any(_listed(group, member, premise) for member in members):
            members.append(group)
    return (
        sorted(members) if known else sorted(group for group in unknown if group.numbered or group in members)
    )


def _listed(group: Group, other: Group, side: Side) -> bool:
    """Whether only a comma or "and" stands between the two."""
    first, second = sorted((group.span, other.span))
    between = [word for word in side.words if first.end <= word.span.start < second.start]
    if not between:
        return side.text[first.end : second.start].strip() == ","
    return len(between) == 1 and side.is_cue("joiner", between[0])


def _groups(side: Side) -> list[Group]:
    groups = [
        Group(mention.phrase, mention.amount.value, mention.noun, numbered=True)
        for mention in side.mentions
        if mention.noun
        and mention.noun.span.start >= mention.span.end
        and not mention.amount.unit
        and mention.amount.value > 0
        and mention.amount.hedge not in UPPER_BOUNDS
    ]
    for index, word in enumerate(side.words):
        is_free = not side.is_quantity(word.span) and not any(
            group.span.overlaps(word.span) for group in groups
        )
        if is_free and (group := _pair(side, word) or (word.is_content and _single(side, index))):
            groups.append(group)
    if side.says("membership"):  # the owner is not one of what it has
        return sorted(
            g for g in groups if g.numbered or any(_listed(g, o, side) for o in groups if o is not g)
        )
    return sorted(groups)


def _pair(side: Side, word: Word) -> Group | None:
    """ "A couple", "twin girls"."""
    if not side.is_cue("pair", word):
        return None
    nouns = [noun for noun in side.noun_phrase(word.span.end) if _top_kind(noun, side) is not None]
    noun = nouns[-1] if nouns else word
    return Group(Span.of(side.text, word.span.start, noun.span.end), Fraction(2), noun, numbered=False)


def _single(side: Side, index: int) -> Group | None:
    """ "A woman", "his wife"; and a bare noun where the language has no articles."""
    word, every = side.words[index], side.words
    known = _top_kind(word, side) is not None
    if index + 1 < len(every) and _modifies(word, every[index + 1], side):
        return None
    if not knowledge(side.language, "arithmetic")["cues"]["single"]:
        return Group(word.span, Fraction(1), word, numbered=False) if known or index == 0 else None
    first = index
    while first > max(0, index - _MOST_ADJECTIVES) and every[first - 1].is_content:
        if _top_kind(every[first - 1], side) is not None and not _modifies(
            every[first - 1], every[first], side
        ):
            return None
        first -= 1
    if not first or not side.is_cue("single", article := every[first - 1]):
        return None
    if not known and (first < index or article.word_class is not WordClass.INDEFINITE):
        return None
    return Group(Span.of(side.text, article.span.start, word.span.end), Fraction(1), word, numbered=False)


def _modifies(word: Word, following: Word, side: Side) -> bool:
    """ "Baby" in "baby girl"."""
    adjoins = not side.text[word.span.end : following.span.start].strip(" -")
    is_noun = _top_kind(following, side) is not None and following.span.text == following.lemma
    return adjoins and is_noun and following.is_content
