"""The phrases in which two sentences differ, and which of them stand in for each other."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from itertools import pairwise
from operator import eq

from belie.core.records import Span
from belie.inference.frames import Pair, Sentence, unmatched
from belie.language.knowledge import Language
from belie.language.lexicon import antonyms, hypernyms, is_a
from belie.language.words import Word, WordClass
from belie.models.loading import load_embedder

_BREAK = re.compile(r"[^\w -]")
_ARTICLES = (WordClass.DEFINITE, WordClass.INDEFINITE)
_TELLING = (WordClass.CONTENT, WordClass.NUMBER)
# What a shared role, a shared neighbour and a like kind of word add to two phrases' kinship.
_SAME_ROLE, _SAME_NEIGHBOUR, _SAME_KIND = 0.25, 0.15, 0.1
_RELATIVES, _COUSINS, _STRANGERS = 0.8, 0.6, 0.3
_NEAREST, _SHARED_LETTERS = 6, 4
_MOST_PHRASES = 24


@dataclass(frozen=True, slots=True)
class Phrase:
    span: Span
    role: str  # subject, predicate, object, place, or empty
    words: tuple[Word, ...]
    before: str  # the neighbouring words' stems
    after: str


@dataclass(frozen=True, slots=True)
class Match:
    """A phrase of the hypothesis, with its counterpart in the premise if it has one."""

    premise: Span | None
    hypothesis: Span
    score: float
    same_slot: bool = False  # the two play one role, after the same word


def deciding_spans(premise: str, hypothesis: str, language: Language) -> tuple[list[Span], list[Span]]:
    """The words that set two sentences apart, on each side, without running a checkpoint."""
    (matches,) = align([(Sentence(premise, language), Sentence(hypothesis, language))], [True])
    return sorted(match.premise for match in matches if match.premise), [
        match.hypothesis for match in matches
    ]


def align(pairs: Sequence[Pair], clashing: Sequence[bool]) -> list[list[Match]]:
    """For each pair, a match for every phrase of the hypothesis that the premise lacks, in order.

    Where the two clash, a verb and its object make one phrase: it is whole actions that exclude each other.
    """
    differences = [_differences(*pair, whole) for pair, whole in zip(pairs, clashing, strict=True)]
    # Only across languages is the embedder worth its start, which takes as long as the rest of a verdict.
    foreign = [
        phrase.span.text
        for (premise, hypothesis), (given, new) in zip(pairs, differences, strict=True)
        if premise.language is not hypothesis.language
        for phrase in (*given, *new)
    ]
    vectors = dict(zip(foreign, load_embedder().embed(foreign), strict=True)) if foreign else {}

    def cosine(one: Phrase, other: Phrase) -> float:
        return float(vectors[one.span.text] @ vectors[other.span.text])

    return [
        _match(
            given,
            new,
            partial(_kinship, premise.language) if premise.language is hypothesis.language else cosine,
        )
        for (premise, hypothesis), (given, new) in zip(pairs, differences, strict=True)
    ]


def repeated_phrases(premise: Sentence, hypothesis: Sentence) -> Iterator[tuple[Span, Span, bool]]:
    """Where a longer premise says what the hypothesis does, and whether it says so more narrowly."""
    if len(_novel(premise, hypothesis)) <= len(_novel(hypothesis, premise)):
        return
    given = _phrases(premise, set(premise.frame.content))
    stems = {phrase: _stems(phrase.span, premise) for phrase in given}
    for phrase in _phrases(hypothesis, set(hypothesis.frame.content) - _novel(hypothesis, premise)):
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


def _kinship(language: Language, one: Phrase, other: Phrase) -> float:
    return max(_word_kinship(first, second, language) for first in one.words for second in other.words)


def _word_kinship(first: Word, second: Word, language: Language) -> float:
    """On the scale of a cosine: by the lexicon, or else by spelling."""
    one, other = first.lemma, second.lemma
    if is_a(one, other, language) or is_a(other, one, language) or other in antonyms(one, language):
        return _RELATIVES
    shared = SequenceMatcher(None, first.stem, second.stem).find_longest_match().size
    siblings = set(hypernyms(one, language)[:_NEAREST]) & set(hypernyms(other, language)[:_NEAREST])
    return _COUSINS if siblings or shared >= _SHARED_LETTERS else _STRANGERS


def _match(
    given: Sequence[Phrase], new: Sequence[Phrase], kinship: Callable[[Phrase, Phrase], float]
) -> list[Match]:
    def score(one: Phrase, other: Phrase) -> float:
        kinds = ((phrase.role == "predicate", phrase.words[0].word_class) for phrase in (one, other))
        return (
            kinship(one, other)
            + _SAME_ROLE * (one.role == other.role != "")
            + _SAME_NEIGHBOUR * ((one.before == other.before) + (one.after == other.after))
            + _SAME_KIND * bool(eq(*kinds))
        )

    matches: dict[Span, Match] = {}
    taken = set()
    candidates = [
        Match(one.span, other.span, score(one, other), (one.role, one.before) == (other.role, other.before))
        for one in given
        for other in new
    ]
    for match in sorted(candidates, key=lambda match: -match.score):
        if match.hypothesis not in matches and match.premise not in taken:
            matches[match.hypothesis] = match
            taken.add(match.premise)
    return [matches.get(phrase.span, Match(None, phrase.span, 0)) for phrase in new]


def _differences(
    premise: Sentence, hypothesis: Sentence, whole_actions: bool
) -> tuple[list[Phrase], list[Phrase]]:
    given, new = _novel(premise, hypothesis), _novel(hypothesis, premise)
    if not new and (not given or premise.frame.negated != hypothesis.frame.negated):
        given, new = _rearranged(premise, hypothesis), _rearranged(hypothesis, premise)
    return (
        _phrases(premise, given, whole_actions)[:_MOST_PHRASES],
        _phrases(hypothesis, new, whole_actions)[:_MOST_PHRASES],
    )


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


def _phrases(sentence: Sentence, marked: set[Word], whole_actions: bool = False) -> list[Phrase]:
    """Runs of marked words. A verb is a phrase of its own, but for the negation before it."""
    every, frame = sentence.words, sentence.frame

    def continues(last: int, index: int) -> bool:
        before, word, between = every[last], every[index], every[last + 1 : index]
        if _BREAK.search(sentence.text, before.span.end, word.span.start):
            return False
        if whole_actions and before in frame.predicate:
            return all(other.word_class in _ARTICLES for other in between)
        return not between and (
            not before.is_content or (word in frame.predicate) == (before in frame.predicate)
        )

    runs: list[list[int]] = []
    for index, word in enumerate(every):
        if word not in marked:
            continue
        if runs and continues(runs[-1][-1], index):
            runs[-1].append(index)
        else:
            runs.append([index])
    roles = {
        "predicate": frame.predicate,
        "subject": frame.subject,
        "place": frame.place,
        "object": _objects(sentence),
    }
    stems = [word.stem if word.word_class not in _ARTICLES else "" for word in every]
    return [
        Phrase(
            span=Span.of(sentence.text, every[first].span.start, every[last].span.end),
            role=next(
                (
                    role
                    for role, members in roles.items()
                    if every[first] in members or every[last] in members
                ),
                "",
            ),
            words=every[first : last + 1],
            before=next(filter(None, reversed(stems[:first])), ""),
            after=next(filter(None, stems[last + 1 :]), ""),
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
