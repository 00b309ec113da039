"""Kinds of pair, read from the texts alone, and how a model does on each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from belie.core.progress import progress
from belie.core.records import Record
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.language.detection import detect_language
from belie.language.knowledge import Language
from belie.language.lexicon import antonyms
from belie.language.negation import negations
from belie.language.words import words
from belie.quantities.parsing import parse_quantities

SHORT, LONG = 15, 30  # words in both texts together


class Kind(StrEnum):
    """A pair may be of several of the first three, and has one of the last three."""

    NEGATION = "negation"  # on either side
    NUMBERS = "numbers"  # on both sides
    OPPOSITES = "opposites"  # a word on one side has its antonym on the other
    OTHER = "other"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


@dataclass(frozen=True, slots=True)
class KindScore(Record):
    pairs: int
    errors: int
    accuracy: float
    contradictions: int  # by the gold label
    recall: float | None  # of those


def kinds_of(pairs: Sequence[Pair], language: Language | str | None) -> list[set[Kind]]:
    found = []
    with progress("Sorting pairs by kind", len(pairs)) as advance:
        for pair in pairs:
            spoken = Language(language.lower()) if language else detect_language(" ".join(pair.texts))
            count = sum(len(words(text, spoken)) for text in pair.texts)
            length = Kind.SHORT if count <= SHORT else Kind.LONG if count >= LONG else Kind.MEDIUM
            found.append({*(list(_by_content(pair.texts, spoken)) or [Kind.OTHER]), length})
            advance(1)
    return found


def _by_content(texts: tuple[str, str], language: Language) -> Iterator[Kind]:
    if any(negations(text, language) for text in texts):
        yield Kind.NEGATION
    if all(parse_quantities(text, language).spans for text in texts):
        yield Kind.NUMBERS
    one, other = ({word.lemma for word in words(text, language)} for text in texts)
    if any(not (other - one).isdisjoint(antonyms(lemma, language)) for lemma in one - other):
        yield Kind.OPPOSITES


def score_kinds(
    pairs: Sequence[Pair], kinds: Sequence[set[Kind]], right: Sequence[bool]
) -> dict[Kind, KindScore]:
    scores = {}
    for kind in Kind:
        if rows := [row for row, held in enumerate(kinds) if kind in held]:
            hits = sum(right[row] for row in rows)
            clashes = [right[row] for row in rows if pairs[row].label is Label.CONTRADICTION]
            recall = sum(clashes) / len(clashes) if clashes else None
            scores[kind] = KindScore(len(rows), len(rows) - hits, hits / len(rows), len(clashes), recall)
    return scores
