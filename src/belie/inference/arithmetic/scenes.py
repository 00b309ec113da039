"""Counting the members of a kind: a woman and two babies are three people, and there may be more."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from belie.core.records import Span
from belie.core.verdicts import Label
from belie.inference.arithmetic.proofs import VERBS, Attempt
from belie.inference.arithmetic.relations import relate
from belie.inference.arithmetic.sides import Mention, Side, counts_as
from belie.language.knowledge import knowledge
from belie.language.lexicon import is_a, is_participant
from belie.language.words import Word, WordClass
from belie.quantities.amounts import Amount, Hedge
from belie.quantities.intervals import Interval

_LARGEST_SCENE = 20  # nobody counts more at a glance


class Group(NamedTuple):
    span: Span
    count: Fraction
    noun: Word
    numbered: bool


def in_one_scene(premise: Side, stated: Mention, hypothesis: Side, claimed: Mention) -> bool:
    """Whether both count participants who are in view, and neither reports a figure."""
    if not (_counts_heads(premise, stated) and _counts_heads(hypothesis, claimed)):
        return False
    reports = premise.says("report"), hypothesis.says("report")
    generalises = stated.noun and claimed.noun and stated.noun.stem != claimed.noun.stem
    return not any(reports) or (bool(generalises) and not all(reports))


def relate_head_counts(stated: Amount, claimed: Amount) -> Label:
    return relate(_in_view(stated), _in_view(claimed))


def tallies(premise: Side, hypothesis: Side) -> Iterator[Attempt]:
    """The premise's groups of the kind that the hypothesis counts, added up."""
    for claimed in hypothesis.mentions:
        if claimed.amount.unit or claimed.noun is None or claimed.amount.value.denominator > 1:
            continue
        members = _members(premise, claimed.noun, hypothesis)
        if len(members) < 2 or all(
            group.numbered and group.noun.stem == claimed.noun.stem for group in members
        ):
            continue
        total = sum((group.count for group in members), Fraction())
        heads = _counts_heads(hypothesis, claimed)
        closed = premise.says("closed") or (
            hypothesis.says("total") and not heads and not premise.says("open")
        )
        stated = Interval(total, total if closed else inf)
        label = relate(stated, _in_view(claimed.amount) if heads and not closed else claimed.amount.interval)
        if total == claimed.amount.value and claimed.amount.hedge is Hedge.NONE:
            label = Label.ENTAILMENT
        working = " + ".join(f'"{group.span.text}"' for group in members)
        yield Attempt(
            "tally",
            label,
            f'{working} = {"" if closed else "at least "}{total}, which {VERBS[label]} "{claimed.phrase.text}".',
            tuple(group.span for group in members),
            (claimed.phrase,),
            (f"{premise.text} {hypothesis.gloss('sum', claimed.phrase.text)}", hypothesis.text),
            {
                "heads": heads,
                "closed": closed,
                "equal": total == claimed.amount.value,
                "unknown_members": sum(not counts_as(g.noun, claimed.noun, premise.language) for g in members)
                / len(members),
                "other_operation": any(premise.says(cue) for cue in ("each", "loss"))
                or hypothesis.says("comparison"),
            },
        )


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
    members = list(known)
    for group in unknown:
        leads = top == 0 and group is groups[0] and not premise.text[: group.span.start].strip()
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
        and not mention.amount.unit
        and mention.amount.interval.low >= mention.amount.value > 0
    ]
    for index, word in enumerate(side.words):
        if (
            not word.is_content
            or side.is_quantity(word.span)
            or any(g.span.overlaps(word.span) for g in groups)
        ):
            continue
        if single := _unnumbered(side, index):
            groups.append(single)
    return sorted(groups)


def _unnumbered(side: Side, index: int) -> Group | None:
    """ "A woman", "his wife", "a couple"; and a bare noun where the language has no articles."""
    word, following = side.words[index], side.words[index + 1 : index + 2]
    known = _top_kind(word, side) is not None
    adjoins = bool(following) and not side.text[word.span.end : following[0].span.start].strip(" -'’s")
    if side.is_cue("pair", word):
        return Group(
            word.span,
            Fraction(2),
            following[0] if adjoins and _top_kind(following[0], side) is not None else word,
            False,
        )
    if adjoins and following[0].is_content and _modifies(word, following[0], side):
        return None
    first = index
    while (
        first > max(0, index - 4)
        and side.words[first - 1].is_content
        and _top_kind(side.words[first - 1], side) is None
    ):
        first -= 1
    if index and side.is_cue("pair", side.words[index - 1]):
        return None
    if first and side.is_cue("single", side.words[first - 1]):
        if not known and (first < index or side.words[first - 1].word_class is not WordClass.INDEFINITE):
            return None
        return Group(
            Span.of(side.text, side.words[first - 1].span.start, word.span.end), Fraction(1), word, False
        )
    bare = not knowledge(side.language, "arithmetic")["cues"]["single"] and (known or index == 0)
    return Group(word.span, Fraction(1), word, False) if bare else None


def _modifies(word: Word, following: Word, side: Side) -> bool:
    """ "Baby" in "baby girl"."""
    return _top_kind(following, side) is not None and following.span.text.lower() == following.lemma
