"""Which quantity of the premise each quantity of the hypothesis may restate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from belie.core.records import Span
from belie.core.verdicts import Label
from belie.inference.arithmetic.relations import as_date, relate_amounts, relate_clocks, relate_periods
from belie.inference.arithmetic.scenes import in_one_scene, relate_head_counts
from belie.inference.arithmetic.sides import Mention, Moment, Side, counts_as
from belie.language.directions import directions
from belie.quantities.amounts import APPROXIMATIONS, Amount, Hedge
from belie.quantities.formatting import format_value
from belie.quantities.periods import Anchor, Clock, Grain, Identifier, Period, Weekday
from belie.quantities.units import TIME, TIMES, comparable

_ALIKE_HEDGES = (
    {Hedge.NONE, Hedge.EXACTLY, Hedge.ONLY},
    {Hedge.NONE, Hedge.AT_LEAST, Hedge.OVER, *APPROXIMATIONS},
    {Hedge.NONE, Hedge.AT_MOST},
    {Hedge.OVER, Hedge.MORE_THAN},
)
_EDGES = (Anchor.SINCE, Anchor.UNTIL)


class Role(Enum):
    AMOUNT = auto()
    CLOCK = auto()
    DATE = auto()
    NAME = auto()  # an identifier or an ordinal


@dataclass(frozen=True, slots=True)
class Match:
    role: Role
    stated: Span
    claimed: Span
    label: Label
    edit: tuple[Span, str] | None = None  # what puts the stated wording in the claim's place, if not plain
    same: bool = False  # both say just the same, perhaps in other words
    affinity: float = 0  # how much the words around the two agree
    note: str = ""  # a conversion, for the reason
    same_noun: bool = False
    nested: bool = False  # a day and a period that holds it
    alike: bool = False  # two years, two months or two weekdays, which the model compares well


def matches(premise: Side, hypothesis: Side) -> list[list[Match]]:
    """For each quantity of the hypothesis that has any, the possible partners."""
    found = [list(_amounts(premise, hypothesis, claimed)) for claimed in hypothesis.mentions]
    for moment in hypothesis.moments:
        partners = (stated for stated in premise.moments if _mark_alike(premise, stated, hypothesis, moment))
        found.append([match for stated in partners if (match := _moments(stated, moment))])
    for name in _names(hypothesis):
        found.append(
            [
                Match(
                    Role.NAME, stated.span, name.span, Label.ENTAILMENT if same else Label.NEUTRAL, same=same
                )
                for stated in _names(premise)
                if (same := stated.code == name.code) or _name_one_kind(stated, name, premise, hypothesis)
            ]
        )
    return [partners for partners in found if partners]


def in_unit_of(stated: Mention, claimed: Mention) -> tuple[Amount, Amount] | None:
    """The two amounts if they can be compared. A bare number takes the other's unit: "she is four"."""
    first, second = stated.amount, claimed.amount
    if comparable(first.unit, second.unit):
        return first, second
    if {first.unit.name, second.unit.name} == {"pound", "GBP"}:
        return replace(first, unit=second.unit), second
    counts_occasions = any(amount.unit.base == TIMES and amount.step for amount in (first, second))
    if not counts_occasions and TIMES in (first.unit, second.unit):
        return None
    if not first.unit and (not stated.noun or counts_occasions):
        return replace(first, unit=second.unit), second
    if not second.unit and (not claimed.noun or counts_occasions):
        return first, replace(second, unit=first.unit)
    return None


def _amounts(premise: Side, hypothesis: Side, claimed: Mention) -> Iterator[Match]:
    context = hypothesis.stems(claimed.clause)
    for stated in premise.mentions:
        if (both := in_unit_of(stated, claimed)) is None:
            continue
        if _is_margin(premise, stated, hypothesis) or _is_margin(hypothesis, claimed, premise):
            continue
        if any(m.is_bare_one and side.says("gain") for side, m in ((premise, stated), (hypothesis, claimed))):
            continue  # "one team and another"
        first, second = both
        limits = premise.follows("within", stated.span), hypothesis.follows("within", claimed.span)
        if (
            first.unit.dimension == TIME
            and limits[0] != limits[1]
            and first.to(second.unit).value != second.value
        ):
            first, second = (
                _bounded(amount, Hedge.AT_MOST) if limit else amount
                for amount, limit in zip(both, limits, strict=True)
            )
        converted = first.to(second.unit)
        same = (converted.value, converted.upper) == (second.value, second.upper) and _hedged_alike(
            first, second
        )
        if same:
            label = Label.ENTAILMENT
        elif has_unknown_step(premise) != has_unknown_step(hypothesis):
            label = Label.NEUTRAL
        elif in_one_scene(premise, stated, hypothesis, claimed):
            label = relate_head_counts(first, second)
        elif _is_a_part(premise, stated, hypothesis, claimed):
            label = relate_amounts(_bounded(first, Hedge.AT_LEAST), second)
        elif _is_a_part(hypothesis, claimed, premise, stated):
            label = relate_amounts(first, _bounded(second, Hedge.AT_LEAST))
            label = Label.NEUTRAL if label is Label.ENTAILMENT else label
        else:
            label = relate_amounts(first, second)
        same_noun = counts_as(stated.noun, claimed.noun, premise.language)
        affinity = len(context & premise.stems(stated.clause)) / (len(context) + 1) + same_noun / 2
        note = format_value(converted.value, second.unit) if converted.value != first.value else ""
        edit = claimed.wording, premise.inline(stated.wording)
        if same_noun and _generalises(stated, claimed):
            edit = claimed.phrase, premise.inline(stated.phrase)
        yield Match(Role.AMOUNT, stated.span, claimed.span, label, edit, same, affinity, note, same_noun)


def has_unknown_step(side: Side) -> bool:
    """ "She had eight and gave some away"."""
    return side.says("unknown_part") and (side.says("loss") or side.says("gain"))


def _is_margin(side: Side, mention: Mention, other: Side) -> bool:
    """ "£40 below the next bid" is no level, which is all that the other side gives."""
    if not (side.precedes("greater", mention.span) or side.precedes("lesser", mention.span)):
        return False
    compares = any(other.says(cue) for cue in ("greater", "lesser", "comparison", "total", "remainder"))
    return not (compares or directions(other.text, other.language))


def _is_a_part(premise: Side, stated: Mention, hypothesis: Side, claimed: Mention) -> bool:
    """Twelve lawyers among other staff, or six apples and some pears."""
    noun, kind = stated.noun, claimed.noun
    if premise.says("unknown_part") and not hypothesis.says("unknown_part"):
        return True
    if premise.precedes("partitive", stated.span) and not hypothesis.precedes("partitive", claimed.span):
        return not stated.amount.unit and hypothesis.says("membership")  # "two of its clients"
    if noun is None or kind is None or stated.amount.unit or noun.stem == kind.stem:
        return False
    others = [m.noun for m in premise.mentions if m.noun and not m.amount.unit and m.noun.stem != noun.stem]
    return bool(others) and any(counts_as(sort, kind, premise.language) for sort in (noun, *others))


def _generalises(stated: Mention, claimed: Mention) -> bool:
    """ "Three people" for "three toddlers": the lexicon is surer of that than the model."""
    if stated.noun is None or claimed.noun is None or stated.noun.stem == claimed.noun.stem:
        return False
    plain = claimed.phrase.text == f"{claimed.wording.text} {claimed.noun.span.text}"
    return plain and stated.phrase != stated.span and stated.wording == stated.span


def _bounded(amount: Amount, hedge: Hedge) -> Amount:
    return replace(amount, hedge=hedge) if amount.hedge is Hedge.NONE else amount


def _hedged_alike(first: Amount, second: Amount) -> bool:
    """Writers drop "about" and "at least" when they repeat a figure, so that is for the model to weigh."""
    hedges = {first.hedge, second.hedge}
    return len(hedges) == 1 or any(hedges <= alike for alike in _ALIKE_HEDGES)


def _mark_alike(premise: Side, stated: Moment, hypothesis: Side, claimed: Moment) -> bool:
    """ "Since May" compares with "since June" and "began in June", but not with "is valid in June"."""
    if isinstance(stated, Weekday) or isinstance(claimed, Weekday) or stated.anchor is claimed.anchor:
        return True
    if stated.anchor in _EDGES:
        return claimed.anchor is Anchor.IN and hypothesis.says("once")
    return claimed.anchor not in _EDGES or (stated.anchor is Anchor.IN and premise.says("once"))


def _moments(stated: Moment, claimed: Moment) -> Match | None:
    spans = stated.span, claimed.span
    if isinstance(stated, Weekday) or isinstance(claimed, Weekday):
        days, alike = (_weekday(stated), _weekday(claimed)), type(stated) is type(claimed)
        if None in days:
            return None
        agreeing = Label.ENTAILMENT if isinstance(claimed, Weekday) else Label.NEUTRAL
        label = agreeing if days[0] == days[1] else Label.CONTRADICTION
        return Match(
            Role.DATE, *spans, label, same=alike and days[0] == days[1], alike=alike, nested=not alike
        )
    if isinstance(stated, Clock) and isinstance(claimed, Clock):
        label = relate_clocks(stated, claimed)
        return Match(
            Role.CLOCK, *spans, label, same=label is relate_clocks(claimed, stated) is Label.ENTAILMENT
        )
    if not (isinstance(stated, Period) and isinstance(claimed, Period)):
        return None
    if (stated.years_ahead is None) != (claimed.years_ahead is None):
        return None  # "last year" may be any year
    label, back = relate_periods(stated, claimed), relate_periods(claimed, stated)
    return Match(
        Role.DATE,
        *spans,
        label,
        same=label is back is Label.ENTAILMENT,
        nested=Grain.DAY in (stated.grain, claimed.grain) and label is not Label.CONTRADICTION,
        alike=Grain.DAY is not stated.grain is claimed.grain and stated.anchor is claimed.anchor,
    )


def _weekday(moment: Moment) -> int | None:
    if (
        isinstance(moment, Period)
        and moment.grain is Grain.DAY
        and moment.anchor is Anchor.IN
        and moment.year
    ):
        return as_date(moment.start).weekday()
    return moment.index if isinstance(moment, Weekday) else None


def _names(side: Side) -> list[Identifier]:
    ordinals = (Identifier(ordinal.span, "#", str(ordinal.value)) for ordinal in side.quantities.ordinals)
    return [*side.quantities.identifiers, *ordinals]


def _name_one_kind(stated: Identifier, claimed: Identifier, premise: Side, hypothesis: Side) -> bool:
    """Two rooms or two ordinals, but not a room and a flight."""
    if "#" in (stated.label, claimed.label):
        return stated.label == claimed.label
    unknown = premise.language is not hypothesis.language or not (stated.label and claimed.label)
    return unknown or stated.label[:3] == claimed.label[:3]
