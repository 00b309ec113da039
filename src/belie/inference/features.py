"""What the heads see of a pair: the checkpoint's reading both ways, and how the two frames compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belie.inference.frames import (
    Pair,
    Sentence,
    closeness,
    identifiers_differ,
    share,
    times_differ,
    unmatched,
)
from belie.language.lexicon import antonyms
from belie.language.negation import denies_existence
from belie.language.sentences import split_sentences
from belie.language.words import Word, WordClass
from belie.models.protocol import Floats, PairModel, softmax
from belie.quantities.parsing import parse_quantities

# Checkpoints differ most in how sure they get, so nothing beyond this counts.
_SUREST = 0.002
# The first columns: each label's log odds as given, the other way round, and the lesser of the two.
ODDS = 9


class Grammar(NamedTuple):
    """What can be compared across languages."""

    first_length: float
    second_length: float
    one_negated: float
    both_negated: float
    denies_existence: float
    somebody_new: float
    both_new: float
    pronoun_subject: float
    times_differ: float
    amounts_for_other_times: float
    identifiers_differ: float
    both_have_amounts: float
    modalities_differ: float
    totality: float
    both_atomic: float
    either_new: float
    denies_several_things: float


class Overlap(NamedTuple):
    """What the two share in words. The defaults stand for a pair in two languages."""

    unknown: float = 1
    closeness: float = 0
    first_repeated: float = 0
    second_repeated: float = 0
    first_novelties: float = 0
    second_novelties: float = 0
    nothing_shared: float = 0
    first_subject_repeated: float = 0
    second_subject_repeated: float = 0
    subjects_differ: float = 0
    predicate_shared: float = 0
    denial_covered: float = 0
    denial_novelties: float = 0
    names_differ: float = 0
    places_differ: float = 0
    opposites: float = 0
    roles_swapped: float = 0
    other_actor: float = 0
    other_actor_same_action: float = 0
    new_and_distant: float = 0
    new_and_elaborated: float = 0
    denied_of_another: float = 0


WIDTH = ODDS + len(Grammar._fields) + len(Overlap._fields)


@dataclass(frozen=True, slots=True)
class Evidence:
    """One row a pair in each direction: ``WIDTH`` features, then the checkpoint's final state."""

    given: Floats
    turned: Floats
    longer_first: NDArray[np.bool_]  # in the pair as given

    @property
    def ordered(self) -> Floats:
        """With the longer sentence first. Whatever is computed from this is symmetric."""
        return np.where(self.longer_first[:, None], self.given, self.turned)


def gather(pairs: Sequence[Pair], model: PairModel) -> Evidence:
    count = len(pairs)
    both_ways = [*pairs, *((second, first) for first, second in pairs)]
    readout = model.read((first.text, second.text) for first, second in both_ways)
    odds = _log_odds(readout.logits)
    opposite = np.roll(odds, count, axis=0)
    compared = {pair: _compare(*pair) for pair in dict.fromkeys(both_ways)}
    cues = np.array([compared[pair] for pair in both_ways], np.float32)
    rows = np.hstack([odds, opposite, np.minimum(odds, opposite), cues, readout.states])
    return Evidence(
        rows[:count], rows[count:], np.array([first.rank >= second.rank for first, second in pairs])
    )


def _compare(first: Sentence, second: Sentence) -> tuple[float, ...]:
    focused = _focus(first, second), _focus(second, first)
    return *_grammar(*focused), *_overlap(*focused)


def _focus(passage: Sentence, other: Sentence) -> Sentence:
    """A frame describes one sentence: of several, the one that comes closest to the other side."""
    sentences = [Sentence(span.text, passage.language) for span in split_sentences(*passage)]
    if len(sentences) < 2:
        return passage
    return max(sentences, key=lambda sentence: share(other.frame.content, sentence.frame.content))


def _log_odds(logits: Floats) -> Floats:
    chances = np.clip(softmax(logits), _SUREST, 1 - _SUREST)
    return np.asarray(np.log(chances / (1 - chances)), np.float32)


def _grammar(first: Sentence, second: Sentence) -> Grammar:
    one, other = first.frame, second.frame
    opposed = one.negated != other.negated
    amounts = all(parse_quantities(*side).amounts for side in (first, second))
    classes = [word.word_class for word in (*second.words, *first.words)]
    return Grammar(
        first_length=log1p(len(one.content)),
        second_length=log1p(len(other.content)),
        one_negated=opposed,
        both_negated=one.negated and other.negated,
        denies_existence=opposed and denies_existence(*(first if one.negated else second)),
        somebody_new=not opposed and other.indefinite,
        both_new=not opposed and one.indefinite and other.indefinite,
        pronoun_subject=WordClass.PRONOUN in classes[:2] and not other.indefinite,
        times_differ=times_differ(one, other),
        amounts_for_other_times=amounts and times_differ(one, other),
        identifiers_differ=identifiers_differ(one, other),
        both_have_amounts=amounts,
        modalities_differ=one.modality is not other.modality,
        totality=WordClass.EXCLUSIVE in classes or WordClass.UNIVERSAL in classes,
        both_atomic=one.atomic and other.atomic,
        either_new=not opposed and (one.indefinite or other.indefinite),
        denies_several_things=opposed and not (one if one.negated else other).atomic,
    )


def _overlap(first: Sentence, second: Sentence) -> Overlap:
    if first.language is not second.language:
        return Overlap()
    one, other = first.frame, second.frame
    first_news, second_news = unmatched(one.content, other.content), unmatched(other.content, one.content)
    first_alone, second_alone = len(first_news), len(second_news)
    opposed = one.negated != other.negated
    denial, denied_news = (one, first_news) if one.negated else (other, second_news)
    somebody_new = not opposed and (one.indefinite or other.indefinite)
    other_actor = one.passive == other.passive and _apart(
        one.subject, other.subject, one.subject, other.subject
    )
    return Overlap(
        unknown=0,
        closeness=closeness(one, other),
        first_repeated=share(one.content, other.content),
        second_repeated=share(other.content, one.content),
        first_novelties=log1p(first_alone),
        second_novelties=log1p(second_alone),
        nothing_shared=second_alone == len(other.content),
        first_subject_repeated=share(one.subject, other.content),
        second_subject_repeated=share(other.subject, one.content),
        subjects_differ=_apart(one.subject, other.subject, one.content, other.content),
        predicate_shared=share(other.predicate, one.content),
        denial_covered=opposed and not denied_news,
        denial_novelties=opposed * log1p(len(denied_news)),
        names_differ=_apart(one.scope, other.scope, one.content, other.content),
        places_differ=_apart(one.place, other.place, one.content, other.content),
        opposites=_has_opposites(first, second),
        roles_swapped=other_actor and not (first_alone or second_alone),
        other_actor=other_actor,
        other_actor_same_action=other_actor and all(word in other.subject for word in second_news),
        new_and_distant=somebody_new * log1p(min(first_alone, second_alone)),
        new_and_elaborated=somebody_new * log1p(max(first_alone, second_alone)),
        denied_of_another=opposed and any(word in denial.subject for word in denied_news),
    )


def _apart(
    these: Sequence[Word], those: Sequence[Word], ours: Sequence[Word], theirs: Sequence[Word]
) -> bool:
    """Each side fills a slot with something that the other does not mention."""
    return bool(unmatched(these, theirs) and unmatched(those, ours))


def _has_opposites(first: Sentence, second: Sentence) -> bool:
    one, other = ({word.lemma for word in side.words} for side in (first, second))
    return any(not (other - one).isdisjoint(antonyms(lemma, first.language)) for lemma in one - other)
