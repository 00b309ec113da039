"""Pairs as named columns, in belie's own layout or in that of a published corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from belie.core.verdicts import Label
from belie.corpus.columns import extra_column
from belie.corpus.pairs import FORMAT_VERSION, Pair, notation

ABSENT = object()  # a pair has no such extra, which JSON Lines can tell from null
_SICK_VERBS = {Label.ENTAILMENT: "entails", Label.NEUTRAL: "neutral", Label.CONTRADICTION: "contradicts"}


class Style(StrEnum):
    """Whose column names and label spellings a file uses."""

    BELIE = "belie"
    SICK = "sick"
    SNLI = "snli"


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    values: Sequence[object]
    is_extra: bool = False  # the reader knows the type of every other column


def to_columns(pairs: Sequence[Pair], style: Style) -> list[Column]:
    """What a published layout has no place for goes into further columns, under belie's names."""
    own = _own_columns(pairs)
    names = dict.fromkeys(name for pair in pairs for name in pair.extra)
    extra = {
        name: Column(extra_column(name), [pair.extra.get(name, ABSENT) for pair in pairs], is_extra=True)
        for name in names
    }

    def renamed(role: str, name: str, spell: Callable[[str], str] = str, empty: str = "") -> list[Column]:
        if role not in own:
            return []
        return [Column(name, [spell(str(value)) if value else empty for value in own.pop(role).values])]

    if style is Style.SICK:
        first = [
            *renamed("id", "pair_ID"),
            *renamed("premise", "sentence_A"),
            *renamed("hypothesis", "sentence_B"),
            *renamed("label", "entailment_label", str.upper),
            *([extra.pop("relatedness_score")] if "relatedness_score" in extra else []),
            *(_sick_directions(pairs) if own.pop("directions", None) else []),
        ]
        last = renamed("split", "SemEval_set", str.upper)
    elif style is Style.SNLI:
        first = [
            *([Column("annotator_labels", own.pop("votes").values)] if "votes" in own else []),
            *renamed("label", "gold_label", empty="-"),
            *renamed("id", "pairID"),
            *renamed("premise", "sentence1"),
            *renamed("hypothesis", "sentence2"),
        ]
        last = []
    else:
        first, last = [], [Column("format_version", [FORMAT_VERSION] * len(pairs))]
    return [*first, *own.values(), *extra.values(), *last]


def _own_columns(pairs: Sequence[Pair]) -> dict[str, Column]:
    values: dict[str, Sequence[object]] = {
        "id": [pair.id for pair in pairs],
        "premise": [pair.premise for pair in pairs],
        "hypothesis": [pair.hypothesis for pair in pairs],
        "label": [
            str(pair.label) if pair.label else pair.ruled_out and f"not_{pair.ruled_out}" for pair in pairs
        ],
    }
    votes = [vote for pair in pairs for vote in pair.votes]
    has_rated_votes = any(vote.rating is not None for vote in votes)
    if any(pair.directions for pair in pairs):
        values["directions"] = [pair.directions and notation(pair.directions) for pair in pairs]
    if has_rated_votes or any(pair.rating is not None for pair in pairs):
        values["rating"] = [None if pair.rating is None else float(pair.rating) for pair in pairs]
    if has_rated_votes or any(vote.annotator or not vote.label for vote in votes):
        values["votes"] = [[vote.to_dict() for vote in pair.votes] for pair in pairs]
    elif votes:
        values["votes"] = [[str(vote.label) for vote in pair.votes] for pair in pairs]
    if any(pair.split for pair in pairs):
        values["split"] = [pair.split for pair in pairs]
    return {name: Column(name, cells) for name, cells in values.items()}


def _sick_directions(pairs: Sequence[Pair]) -> list[Column]:
    return [
        Column(
            f"entailment_{first}{second}",
            [pair.directions and f"{first}_{_SICK_VERBS[pair.directions[side]]}_{second}" for pair in pairs],
        )
        for side, (first, second) in enumerate((("A", "B"), ("B", "A")))
    ]
