"""How far two sets of links on one pair agree: two annotators', or the judge's and an annotator's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from belie.core.records import Record, Span
from belie.core.verdicts import Link
from belie.corpus.pairs import Pair, Vote

_WORD = re.compile(r"[\w\u0300-\u036f]+")

Compared = tuple[Pair, Sequence[Link], Sequence[Link]]  # a pair, the links to score and those taken as right


@dataclass(frozen=True, slots=True)
class Match(Record):
    precision: float | None
    recall: float | None
    f1: float | None  # None if neither side marked anything


@dataclass(frozen=True, slots=True)
class LinkScores(Record):
    comparisons: int
    spans: Match  # counted in marked words
    relations: Match  # two match if their spans overlap in both sentences
    typed_relations: Match  # and their type is the same


def explained_votes(pair: Pair) -> list[Vote]:
    """The answers whose links can be compared. A text that was rewritten since leaves its links behind."""
    return [
        vote
        for vote in pair.votes
        if vote.label
        and (vote.annotator or vote.links)
        and all(pair.texts[side][span.start : span.end] == span.text for side, span in _spans(vote.links))
    ]


def has_links(pairs: Iterable[Pair]) -> bool:
    return any(vote.links for pair in pairs for vote in explained_votes(pair))


def score_judged_links(judged: Iterable[tuple[Pair, Sequence[Link]]]) -> LinkScores | None:
    """Against each annotator who gave the pair its label. One who marked nothing counts too."""
    return score_links(
        (pair, links, vote.links)
        for pair, links in judged
        for vote in explained_votes(pair)
        if vote.label is pair.label
    )


def score_links(compared: Iterable[Compared]) -> LinkScores | None:
    spans, relations, typed = Counter[str](), Counter[str](), Counter[str]()
    comparisons = 0
    for pair, given, gold in compared:
        comparisons += 1
        these, those = _marked_words(pair, given), _marked_words(pair, gold)
        spans.update(given=len(these), gold=len(those), right=len(these & those), found=len(these & those))
        first, second = (
            [link for link in side if link.premise and link.hypothesis] for side in (given, gold)
        )
        for tally, by_type in (relations, False), (typed, True):
            right, found = _matched(first, second, by_type), _matched(second, first, by_type)
            tally.update(given=len(first), gold=len(second), right=right, found=found)
    return LinkScores(comparisons, _match(spans), _match(relations), _match(typed)) if comparisons else None


def _spans(links: Iterable[Link]) -> list[tuple[int, Span]]:
    return [
        (side, span) for link in links for side, span in enumerate((link.premise, link.hypothesis)) if span
    ]


def _marked_words(pair: Pair, links: Iterable[Link]) -> set[tuple[int, int]]:
    return {
        (side, word.start())
        for side, span in _spans(links)
        for word in _WORD.finditer(pair.texts[side])
        if word.start() < span.end and span.start < word.end()
    }


def _matched(links: Iterable[Link], others: Sequence[Link], by_type: bool) -> int:
    return sum(
        any(
            (not by_type or link.relation is other.relation)
            and all(
                one.overlaps(two) for (_, one), (_, two) in zip(_spans([link]), _spans([other]), strict=True)
            )
            for other in others
        )
        for link in links
    )


def _match(tally: Counter[str]) -> Match:
    precision = tally["right"] / tally["given"] if tally["given"] else None
    recall = tally["found"] / tally["gold"] if tally["gold"] else None
    if precision is None and recall is None:
        return Match(None, None, None)
    return Match(
        precision, recall, 2 * precision * recall / (precision + recall) if precision and recall else 0.0
    )
