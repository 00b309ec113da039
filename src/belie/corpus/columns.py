"""Which column plays which role."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from belie.core.errors import InputError
from belie.corpus.names import fold, usual_names

_NO_COLUMN = "-"  # leaves a role empty, so that the column with its usual name stays an extra one
_NUMBERED_VOTE = re.compile(r"(label|annotator|vote)\d+")
_NUMBERED_RATING = re.compile(r"rating\d+")
# JOCI calls its ratings "LABEL"; these columns tell it from a corpus with numbered classes.
_JOCI = {"context", "hypothesis", "label", "contextfrom", "hypothesisfrom"}
EXTRA = "extra."  # marks a written column that has a role's name without playing that role


def extra_column(name: str) -> str:
    """The name under which an extra column is read back as the same extra column."""
    key = fold(name)
    is_taken = (
        key in usual_names("columns") or _NUMBERED_VOTE.fullmatch(key) or _NUMBERED_RATING.fullmatch(key)
    )
    return EXTRA + name if is_taken or name.startswith(EXTRA) else name


@dataclass(frozen=True, slots=True)
class Layout:
    """The columns of one header, sorted by what they hold."""

    roles: Mapping[str, str]
    votes: tuple[str, ...]
    ratings: tuple[str, ...]
    extra: tuple[str, ...]


class Columns:
    """Finds the roles in a header: by the names that the user gave, then by the usual ones."""

    def __init__(self, named: Mapping[str, str | int]) -> None:
        given = {fold(role): str(name) for role, name in named.items()}
        self.named = {role: name for role, name in given.items() if name != _NO_COLUMN}
        self._settled = given.keys()
        roles = dict.fromkeys(usual_names("columns").values())
        for role in given.keys() - roles:
            raise InputError(f"--column: {role!r} is not a role. Choose from {', '.join(roles)}.")
        if len({fold(name) for name in self.named.values()}) < len(self.named):
            raise InputError("--column: one column is given two roles. Name a different column for each.")

    @property
    def by_position(self) -> bool:
        return bool(self.named) and all(name.isdecimal() for name in self.named.values())

    def is_header(self, cells: Sequence[str]) -> bool:
        return {"premise", "hypothesis"} <= self._roles(cells).keys()

    def layout(self, names: Sequence[str], *, first: bool) -> Layout:
        """Only the first row has to hold every named column: later JSON objects may leave some out."""
        roles = self._roles(names)
        for role in ("premise", "hypothesis", *(self.named if first else ())):
            if role not in roles:
                raise ValueError(self.missing(role, names))
        rest = [name for name in names if name not in roles.values()]
        votes = self._gather("votes", roles, _NUMBERED_VOTE, rest)
        ratings = self._gather("ratings", roles, _NUMBERED_RATING, rest)
        return Layout(roles, votes, ratings, tuple(name for name in rest if name not in votes + ratings))

    def missing(self, role: str, names: Sequence[str]) -> str:
        found = ", ".join(repr(name[:40]) for name in names[:20])
        if role in self.named:
            return f"there is no column {self.named[role]!r} among {found}. Check --column {role}=NAME."
        return f"no {role} column among {found}. Name it with --column {role}=NAME."

    def _roles(self, names: Sequence[str]) -> dict[str, str]:
        free = {fold(name): name for name in reversed(names)}
        is_joci = free.keys() >= _JOCI
        roles = {}
        for role, name in self.named.items():
            if match := free.pop(fold(name), None):
                roles[role] = name if name in names else match
        usual = {"label": "rating"} if is_joci else {}
        for name, role in (*usual.items(), *usual_names("columns").items()):
            if name in free and role not in roles and role not in self._settled:
                roles[role] = free.pop(name)
        return roles

    def _gather(
        self, role: str, roles: Mapping[str, str], numbered: re.Pattern[str], names: Sequence[str]
    ) -> tuple[str, ...]:
        """Annotators' answers stand in one column as a list, or in a numbered column each."""
        if role in roles:
            return (roles[role],)
        return tuple(name for name in names if role not in self._settled and numbered.fullmatch(fold(name)))
