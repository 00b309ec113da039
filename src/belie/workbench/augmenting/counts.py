"""Pairs about counted participants. The sentences describe one scene, and a count in it is a lower bound."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from belie.core.verdicts import Label
from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, words
from belie.quantities.amounts import Hedge
from belie.quantities.parsing import parse_quantities
from belie.workbench.augmenting.examples import Example, SkipError
from belie.workbench.augmenting.groups import Group, counted_groups, is_head, listed, participants
from belie.workbench.nouns import Noun, find_noun, nouns
from belie.workbench.phrases import is_adjective

_LARGEST_STEP = 3


def matching_counts(text: str, entailed: str | None, language: Language, random: Random) -> list[Example]:
    """The hypotheses rewrite ``entailed``, which the corpus says follows, or else the text itself."""
    groups = _plain_groups(text, language)
    if not groups:
        return []
    group = groups[0]
    if len(groups) > 1 or len(parse_quantities(text, language).amounts) > 1:
        raise SkipError("another number may depend on this one")
    if len(group.other_counts) < 2:
        raise SkipError("the numeral is declined")
    if not group.opens_text:  # "the two boys" are all that there are
        raise SkipError("the count does not open the sentence")
    others = [word for word in participants(text, language) if word != group.head]
    base = (None if others else _same_group(group, entailed, language)) or group
    # The premise gets a new number too, so that no number gives the label away.
    count = random.choice(group.other_counts[:-1])
    larger = random.choice([other for other in group.other_counts if count < other <= count + _LARGEST_STEP])
    general = [] if others else [kind for kind in base.noun.kinds if base.takes(kind)]
    if base is group and not general:
        raise SkipError("no more general noun fits")
    noun = random.choice(general) if base is group else base.noun
    premise = group.rewritten(count)
    examples = [
        Example(premise, base.rewritten(count, noun), Label.ENTAILMENT, "numbers and objects match"),
        Example(premise, base.rewritten(larger, noun), Label.NEUTRAL, "larger number"),
    ]
    if group.noun.opposite and base.takes(opposite := nouns(language)[group.noun.opposite]):
        examples.append(
            Example(premise, base.rewritten(count, opposite), Label.CONTRADICTION, "opposite objects")
        )
    return examples


def added_counts(text: str, _: str | None, language: Language, random: Random) -> list[Example]:
    """ "A woman holds two babies" entails "There are three people"."""
    groups = _plain_groups(text, language)
    found = participants(text, language) if groups else []
    if len(found) < 2:
        return []
    parts = [_counted(word, text, groups, language) for word in found]
    kind = _top(groups[0].noun)
    parts = [(noun, count) for noun, count in parts if _top(noun) == kind]
    if len(parts) < 2:
        return []
    if any(mark in text for mark in ",;:(–—") or len({noun for noun, _ in parts}) < len(parts):
        raise SkipError("somebody may be named twice")
    total = sum(count for _, count in parts)
    return _bounds(text, kind, total, language, random, plain=0.6, rule=" + ".join(str(n) for _, n in parts))


def bounded_counts(text: str, _: str | None, language: Language, random: Random) -> list[Example]:
    groups = _plain_groups(text, language)
    if not groups:
        return []
    group = groups[0]
    if len(participants(text, language)) > 1:
        raise SkipError("others are present")
    count = group.count
    if len(group.other_counts) > 1 and len(parse_quantities(text, language).amounts) == 1:
        count = random.choice(group.other_counts[:-1])
        text = group.rewritten(count)
    noun = random.choice([group.noun, *group.noun.kinds])
    return _bounds(text, noun, count, language, random, plain=0, rule=str(count))


def _bounds(
    premise: str, noun: Noun, count: int, language: Language, random: Random, *, plain: float, rule: str
) -> list[Example]:
    """A neutral hypothesis takes either kind of bound, so that the wording does not settle the label."""
    top = len(knowledge(language, "counting")["numerals"])
    if count >= top:
        raise SkipError("the number is too large to spell")
    larger = random.randint(count + 1, min(count + _LARGEST_STEP, top))
    lower = "" if random.random() < plain else random.choice(["at_least", "more_than"])
    upper = random.choice(["only", "at_most"])
    hypotheses = {
        Label.ENTAILMENT: noun.statement(count - (lower == "more_than"), lower),
        Label.NEUTRAL: noun.statement(larger, random.choice([lower, upper])),
        Label.CONTRADICTION: noun.statement(count - 1, upper),
    }
    return [Example(premise, text, label, f"at least {rule}") for label, text in hypotheses.items()]


def _plain_groups(text: str, language: Language) -> list[Group]:
    groups = counted_groups(text, language)
    if not groups:
        return []
    if any(word.span.text.lower() in listed(language, "unsafe") for word in words(text, language)):
        raise SkipError("other words restate or divide the count")
    amounts = parse_quantities(text, language).amounts
    plain = {(amount.span.start, amount.value) for amount in amounts if amount.hedge is Hedge.NONE}
    for group in groups:
        if (group.numeral.span.start, Fraction(group.count)) not in plain:
            raise SkipError("the number is no plain count")
        if listed(language, "partitive") & set(text[: group.numeral.span.start].lower().split()[-2:]):
            raise SkipError("other words restate or divide the count")
    return groups


def _same_group(group: Group, entailed: str | None, language: Language) -> Group | None:
    try:
        groups = _plain_groups(entailed, language) if entailed else []
    except SkipError:
        return None
    if len(groups) != 1 or len(participants(groups[0].text, language)) > 1:
        return None
    (other,) = groups
    fits = other.count == group.count and other.other_counts == group.other_counts
    return other if fits and other.opens_text and other.noun in (group.noun, *group.noun.kinds) else None


def _counted(word: Word, text: str, groups: Sequence[Group], language: Language) -> tuple[Noun, int]:
    if group := next((group for group in groups if group.head == word), None):
        return group.noun, group.count
    noun = find_noun(word, language)
    if noun and is_head(text, word, language) and _is_one(word, noun, text, language):
        return noun, 1
    raise SkipError("not everybody is counted")


def _is_one(word: Word, noun: Noun, text: str, language: Language) -> bool:
    if knowledge(language, "counting")["bare_singular"]:
        return word.span.text.lower() == noun.singular
    every = words(text, language)
    before = [other for other in every[: every.index(word)] if not is_adjective(other, language)]
    return bool(before) and before[-1].span.text.lower() in knowledge(language, "phrases")["articles"]


def _top(noun: Noun) -> Noun:
    return [noun, *noun.kinds][-1]
