"""What each construction gives."""

from typing import NamedTuple

from belie.core.verdicts import Label


class Example(NamedTuple):
    premise: str
    hypothesis: str
    label: Label
    rule: str  # why the label follows


class SkipError(Exception):
    """A sentence has the material for a construction, but the result might be ungrammatical or wrong."""
