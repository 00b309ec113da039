"""From disagreements to findings: one error is one finding, under an id that outlasts a redraft."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from belie.core.findings import DOUBTFUL, LIKELY, Comparison, Finding, Kind, Passage

ID_LENGTH = 10
_MOST_PASSAGES = 4

Place = tuple[str, int | None, int | None, str]


def gather_findings(comparisons: Iterable[Comparison]) -> list[Finding]:
    """Surest first. A disagreement that repeats a surer one joins it."""
    groups: dict[str, list[Comparison]] = {}
    by_place: dict[Place, list[list[Comparison]]] = defaultdict(list)
    disagreements = (found for found in comparisons if not found.agrees and found.confidence >= DOUBTFUL)
    for found in sorted(disagreements, key=lambda found: -found.confidence):
        nearby = (group for passage in found.passages for group in by_place[_place(passage)])
        key = _identify(found)
        if group := groups.get(key) or next(
            (group for group in nearby if _same_error(group[0], found)), None
        ):
            group.append(found)
            continue
        groups[key] = [found]
        for passage in found.passages:
            by_place[_place(passage)].append(groups[key])
    return [_finding(key, group) for key, group in groups.items()]


def _identify(found: Comparison) -> str:
    """Made of the words alone: a new draft moves them to other pages and often to another file name."""
    sides = sorted(
        # One row can be wrong in two columns.
        (passage.text, *(span.text for span in passage.highlights if passage.cells))
        for passage in found.passages
    )
    letters = "".join(filter(str.isalnum, "".join(part for side in sides for part in side).casefold()))
    return hashlib.sha256(letters.encode()).hexdigest()[:ID_LENGTH]


def _same_error(one: Comparison, other: Comparison) -> bool:
    """They share a passage, and do not point at different numbers in it."""
    return any(
        Kind.STATEMENT in (one.kind, other.kind)
        or not (mine.highlights and theirs.highlights)
        or any(span.overlaps(rival) for span in mine.highlights for rival in theirs.highlights)
        for mine in one.passages
        for theirs in other.passages
        if _place(mine) == _place(theirs)
    )


def _finding(key: str, group: Sequence[Comparison]) -> Finding:
    surest = group[0]
    clashing = _distinct(
        passage
        for found in group
        if found is surest or found.confidence >= LIKELY
        for passage in found.passages
    )[:_MOST_PASSAGES]
    everything = _distinct(
        [*clashing, *(passage for found in group for passage in (*found.passages, *found.related))]
    )
    return Finding(
        key,
        surest.kind,
        surest.confidence,
        surest.reason,
        tuple(clashing),
        tuple(everything[len(clashing) :]),
    )


def _distinct(passages: Iterable[Passage]) -> list[Passage]:
    first: dict[Place, Passage] = {}
    for passage in passages:
        first.setdefault(_place(passage), passage)
    return list(first.values())


def _place(passage: Passage) -> Place:
    return passage.file, passage.page, passage.line, passage.text
