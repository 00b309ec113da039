"""The phrases in which two sentences differ, and which of them stand in for each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from belie.core.records import Span
from belie.inference.frames import Sentence, unmatched
from belie.language.knowledge import Language
from belie.language.words import Word, WordClass
from belie.models.loading import load_embedder

_TELLING = (WordClass.CONTENT, WordClass.NUMBER)
# What a shared role, a shared neighbour and a like kind of word add to two phrases' cosine.
_SAME_ROLE, _SAME_NEIGHBOUR, _SAME_KIND = 0.25, 0.15, 0.1
_MOST_PHRASES = 24


@dataclass(frozen=True, slots=True)
class Phrase:
    span: Span
    role: str  # subject, predicate, object, place, or empty
    numeric: bool
    before: str  # the neighbouring words' stems
    after: str


@dataclass(frozen=True, slots=True)
class Match:
    """A phrase of the hypothesis, with its counterpart in the premise if it has one."""

    premise: Span | None
    hypothesis: Span
    score: float


def deciding_spans(premise: str, hypothesis: str, language: Language) -> tuple[list[Span], list[Span]]:
    """The words that set two sentences apart, on each side, without running a checkpoint."""
    (matches,) = align([(Sentence(premise, language), Sentence(hypothesis, language))])
    return sorted(match.premise for match in matches if match.premise), [
        match.hypothesis for match in matches
    ]


def align(pairs: Sequence[tuple[Sentence, Sentence]]) -> list[list[Match]]:
    """For each pair, a match for every phrase of the hypothesis that the premise lacks, in order."""
    differences = [_differences(*pair) for pair in pairs]
    # With one phrase a side there is nothing to choose, and the embedder need not even load.
    texts = list(
        dict.fromkeys(
            phrase.span.text
            for given, new in differences
            if len(given) * len(new) > 1
            for phrase in (*given, *new)
        )
    )
    vectors = dict(zip(texts, load_embedder().embed(texts), strict=True)) if texts else {}
    return [_match(given, new, vectors) for given, new in differences]


def repeated_phrases(premise: Sentence, hypothesis: Sentence) -> Iterator[tuple[Span, Span, bool]]:
    """Where a longer premise says what the hypothesis does, and whether it says so more narrowly."""
    if not _novel(premise, hypothesis):
        return
    given = _phrases(premise, set(premise.frame.content))
    stems = {phrase: _stems(phrase.span, premise) for phrase in given}
    for phrase in _phrases(hypothesis, set(hypothesis.frame.content)):
        wanted = _stems(phrase.span, hypothesis)
        source = max(given, key=lambda source: len(stems[source] & wanted), default=None)
        if source and stems[source] & wanted:
            yield source.span, phrase.span, stems[source] > wanted


def with_noun(span: Span, sentence: Sentence) -> Span:
    """A modifier together with the word that follows it: "bearded man" for "bearded"."""
    frame = sentence.frame
    for last, word in pairwise(sentence.words):
        if last.span.end == span.end == word.span.start - 1 and word.is_content:
            if last not in frame.predicate and word not in frame.predicate:
                return Span.of(sentence.text, span.start, word.span.end)
            break
    return span


def _stems(span: Span, sentence: Sentence) -> set[str]:
    return {word.stem for word in sentence.words if word.span.overlaps(span)}


def _match(given: Sequence[Phrase], new: Sequence[Phrase], vectors: dict[str, np.ndarray]) -> list[Match]:
    def score(one: Phrase, other: Phrase) -> float:
        cosine = vectors[one.span.text] @ vectors[other.span.text] if len(given) * len(new) > 1 else 0.5
        return float(
            cosine
            + _SAME_ROLE * (one.role == other.role != "")
            + _SAME_NEIGHBOUR * ((one.before == other.before) + (one.after == other.after))
            + _SAME_KIND
            * ((one.role == "predicate", one.numeric) == (other.role == "predicate", other.numeric))
        )

    matches: dict[Span, Match] = {}
    taken = set()
    candidates = [Match(one.span, other.span, score(one, other)) for one in given for other in new]
    for match in sorted(candidates, key=lambda match: -match.score):
        if match.hypothesis not in matches and match.premise not in taken:
            matches[match.hypothesis] = match
            taken.add(match.premise)
    return [matches.get(phrase.span, Match(None, phrase.span, 0)) for phrase in new]


def _differences(premise: Sentence, hypothesis: Sentence) -> tuple[list[Phrase], list[Phrase]]:
    given, new = _novel(premise, hypothesis), _novel(hypothesis, premise)
    if not new and (not given or premise.frame.negated != hypothesis.frame.negated):
        given, new = _rearranged(premise, hypothesis), _rearranged(hypothesis, premise)
    return _phrases(premise, given)[:_MOST_PHRASES], _phrases(hypothesis, new)[:_MOST_PHRASES]


def _novel(sentence: Sentence, other: Sentence) -> set[Word]:
    """The words that the other sentence lacks, and those that only one of the two denies."""
    telling = [word for word in sentence.words if word.word_class in _TELLING]
    novel = set(unmatched(telling, other.words))
    mine, theirs = _denied(sentence), _denied(other)
    if bool(mine) != bool(theirs) or sentence.frame.negated != other.frame.negated:
        stems = {word.stem for word in theirs}
        novel |= {*mine, *(word for word in telling if word.stem in stems)}
    return novel


def _denied(sentence: Sentence) -> list[Word]:
    """Each negation up to the word that it bears on."""
    denied = []
    for negation in sentence.frame.negations:
        for word in sentence.words[sentence.words.index(negation) :]:
            denied.append(word)
            if word.word_class in _TELLING:
                break
    return denied


def _rearranged(sentence: Sentence, other: Sentence) -> set[Word]:
    """Where the content is the same: the small words that differ, or else a subject that has changed."""
    small = (WordClass.PREPOSITION, WordClass.UNIVERSAL, WordClass.EXCLUSIVE)
    novel = unmatched([word for word in sentence.words if word.word_class in small], other.words)
    return set(novel or unmatched(sentence.frame.subject, other.frame.subject))


def _phrases(sentence: Sentence, marked: set[Word]) -> list[Phrase]:
    """Runs of marked words. A verb is a phrase of its own, but for the negation before it."""
    every, frame = sentence.words, sentence.frame
    runs: list[list[int]] = []
    for index, word in enumerate(every):
        if word not in marked:
            continue
        last = every[index - 1]
        if (
            runs
            and runs[-1][-1] == index - 1
            and sentence.text[last.span.end : word.span.start] in (" ", "-", "")
            and (not last.is_content or (word in frame.predicate) == (last in frame.predicate))
        ):
            runs[-1].append(index)
        else:
            runs.append([index])
    roles = {
        "predicate": frame.predicate,
        "subject": frame.subject,
        "place": frame.place,
        "object": _objects(sentence),
    }
    stems = ["", *(word.stem for word in every), ""]
    return [
        Phrase(
            span=Span.of(sentence.text, every[first].span.start, every[last].span.end),
            role=next((role for role, members in roles.items() if every[last] in members), ""),
            numeric=every[first].word_class is WordClass.NUMBER,
            before=stems[first],
            after=stems[last + 2],
        )
        for first, last in ((run[0], run[-1]) for run in runs)
    ]


def _objects(sentence: Sentence) -> list[Word]:
    """What follows a verb with no preposition between."""
    objects, after_verb = [], False
    for word in sentence.words:
        if word in sentence.frame.predicate or word.word_class in (WordClass.PREPOSITION, WordClass.JOINER):
            after_verb = word.is_content
        elif after_verb:
            objects.append(word)
    return objects
