"""The base of every result: a frozen dataclass that turns into plain JSON values."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any


@dataclass(frozen=True, slots=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints: every field but those declared with ``repr=False``."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self) if field.repr}


def _plain(value: object) -> object:
    match value:
        case Record():
            return value.to_dict()
        case Enum():
            return value.value
        case Mapping():
            return {_plain(key): _plain(item) for key, item in value.items()}
        case tuple() | list():
            return [_plain(item) for item in value]
    return value


@dataclass(frozen=True, slots=True, order=True)
class Span(Record):
    """A stretch of an untouched text, in code points."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, whole: str, start: int, end: int) -> Span:
        return cls(start, end, whole[start:end])

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end
