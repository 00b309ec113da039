"""One cell to a text, label, rating or votes. A bad cell raises ValueError with the remedy."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from belie.core.errors import InputError
from belie.core.records import Span
from belie.core.verdicts import PLAUSIBILITY_NAMES, Label, Link, Relation
from belie.corpus.names import fold, usual_names
from belie.corpus.pairs import Directions, Vote

LabelOrder = Sequence[str] | Mapping[str, str] | Mapping[int, str]

_ABSENT = {"", "-", "–", "—", "-1", "na", "n/a", "#n/a", "nan", "null", "hidden"}
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?", re.IGNORECASE)
_BOTH_DIRECTIONS = re.compile(r"a([enc])bb([enc])a")  # AeBBnA: A entails B, and B is neutral to A
_LIST_SEPARATOR = re.compile(r"[,;|]|['\"]\s+['\"]")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can escape one; no tokenizer takes it
_TOP_RATING = len(PLAUSIBILITY_NAMES) - 1


@dataclass(frozen=True, slots=True)
class Gold:
    """What one label cell says."""

    label: Label | None = None
    ruled_out: Label | None = None
    directions: Directions | None = None


def text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case None:
            return ""
        case float() if math.isnan(cell):
            return ""
        case float() if cell.is_integer():  # spreadsheets and data frames store 7 as 7.0
            return str(int(cell))
        case list() | dict() | bytes():
            raise ValueError(
                f"{str(cell)[:60]} is not one text or number. Choose another column with --column."
            )
    return str(cell)


def passage(cell: object) -> str:
    """A list of sentences is joined. Of several sets of evidence, each enough alone, the first is taken."""
    whole = _joined(cell) if isinstance(cell, list) else text(cell)
    if not whole.isascii() and _HALF_CHARACTER.search(whole):
        raise ValueError("a text holds half of a character, as when an emoji is cut in two. Remove it.")
    return whole


def _joined(cell: list[Any]) -> str:
    if cell and isinstance(cell[0], list):
        cell = cell[0]
    if not all(isinstance(sentence, str) for sentence in cell):
        raise ValueError(f"{str(cell)[:60]} is not a list of sentences. Choose another column with --column.")
    return " ".join(cell)


def rating(cell: object) -> float | None:
    value = text(cell).strip()
    if value.casefold() in _ABSENT:
        return None
    if value.casefold() in PLAUSIBILITY_NAMES:
        return float(PLAUSIBILITY_NAMES.index(value.casefold()))
    if _NUMBER.fullmatch(value) and 0 <= (number := float(value.replace(",", "."))) <= _TOP_RATING:
        return number
    raise ValueError(
        f"the rating {value[:40]!r} is not a number from 0 to {_TOP_RATING}. "
        "Correct it, or ignore the column with --column rating=-."
    )


def listed(cell: object) -> Sequence[object]:
    """The items of a list, which a table holds as JSON, as Python prints it, or with separators."""
    if isinstance(cell, list):
        return cell
    value = text(cell).strip()
    if value.startswith("[{"):
        return list(json.loads(value))
    return [item.strip(" '\"") for item in _LIST_SEPARATOR.split(value.strip("[]"))]


def named_label(name: str) -> Gold | None:
    """The meaning of a label that is spelled out, or None if it is no usual name."""
    key = fold(name)
    labels, ruled_out = usual_names("labels"), usual_names("ruled_out")
    if key in labels:
        return Gold(Label(labels[key]))
    if key in ruled_out:
        return Gold(ruled_out=Label(ruled_out[key]))
    if both := _BOTH_DIRECTIONS.fullmatch(key):
        forward, backward = (Label(labels[letter]) for letter in both.groups())
        return Gold(forward, directions=(forward, backward))
    return None


class LabelReader:
    """Reads label cells. Numbers mean nothing until the user, or the file itself, states their order."""

    def __init__(self, given: LabelOrder = (), *, stated: Sequence[str] = ()) -> None:
        self._has_order = bool(given)
        self._stated = {str(number): name for number, name in enumerate(stated)}
        self._given = {_key(str(value)): _given_label(name) for value, name in _entries(given)}
        self._seen: dict[str, Gold] = {}
        self._votes = {label: Vote(label) for label in Label}

    def gold(self, cell: object) -> Gold:
        value = text(cell)
        if value not in self._seen:
            self._seen[value] = self._read(value)
        return self._seen[value]

    def votes(self, cell: object) -> Iterator[Vote]:
        for item in listed(cell):
            if isinstance(item, dict):
                yield self._full_vote(item)
            elif label := self.gold(item).label:
                yield self._votes[label]

    def _full_vote(self, item: Mapping[str, Any]) -> Vote:
        try:
            seconds = float(item.get("seconds") or 0)
            links = tuple(map(_link, item.get("links") or ()))
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                "a vote's links or seconds are not as belie writes them. "
                "Pull the corpus again, or ignore the column with --column votes=-."
            ) from error
        return Vote(
            label=self.gold(item.get("label")).label,
            rating=rating(item.get("rating")),
            annotator=text(item.get("annotator")) or None,
            backward=self.gold(item.get("backward")).label,
            links=links,
            seconds=seconds if 0 < seconds < math.inf else None,
            bad_translation=bool(item.get("bad_translation")),
            deciding=bool(item.get("deciding")),
        )

    def _read(self, value: str) -> Gold:
        key = _key(value)
        if key in self._given:
            return self._given[key]
        if key in _ABSENT:
            return Gold()
        if gold := named_label(self._stated.get(key, value)):
            return gold
        if not _NUMBER.fullmatch(key):
            raise ValueError(
                f"the label {value[:40]!r} is unknown. Write entailment, neutral, contradiction "
                "or - for none, or say what it means with --labels VALUE=LABEL."
            )
        if self._has_order:
            raise ValueError(f"--labels gives no meaning for the label {key}. Add it, as in {key}=neutral.")
        raise ValueError(
            f"the label is a number ({key}), and corpora number their labels differently. "
            "Give the order from 0, as in --labels entailment,neutral,contradiction. "
            "If these are ratings, use --column rating=NAME."
        )


def _link(cell: Mapping[str, Any]) -> Link:
    premise, hypothesis = (
        Span(int(span["start"]), int(span["end"]), str(span["text"])) if span else None
        for span in (cell["premise"], cell["hypothesis"])
    )
    return Link(Relation(cell["relation"]) if cell["relation"] else None, premise, hypothesis)


def _key(value: str) -> str:
    return value.strip().casefold().removesuffix(".0")


def _entries(order: LabelOrder) -> list[tuple[object, str]]:
    if isinstance(order, Mapping):
        return list(order.items())
    if isinstance(order, str):
        raise InputError(f"labels={order!r}: give a list of labels, or a mapping from values to labels.")
    if len({named_label(name) or name for name in order}) < len(order):
        raise InputError("--labels names one label twice. To merge classes, write 0=neutral,1=neutral,...")
    return list(enumerate(order))


def _given_label(name: str) -> Gold:
    gold = Gold() if _key(name) in _ABSENT else named_label(name)
    if gold is None:
        raise InputError(
            f"--labels: {name!r} is not a label. Use entailment, neutral, contradiction, not_entailment, "
            "not_contradiction, or - for none."
        )
    return gold
