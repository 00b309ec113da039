"""Which reading a corpus's labels follow."""

from collections.abc import Callable, Sequence

from belie.core.verdicts import Label, Reading
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language
from belie.language.negation import negations
from belie.language.words import content_stems

_SAMPLED_PAIRS, _FEWEST_UNRELATED = 2000, 10
_SCENE_SHARE = 0.2


def guess_reading(pairs: Sequence[Pair], language_of: Callable[[Pair], Language]) -> Reading:
    """In the scene reading, sentences that share no word and deny nothing are often a contradiction."""
    unrelated = [
        pair.label is Label.CONTRADICTION
        for pair in pairs[:: len(pairs) // _SAMPLED_PAIRS + 1]
        if pair.label and _are_unrelated(*pair.texts, language_of(pair))
    ]
    is_scene = len(unrelated) >= _FEWEST_UNRELATED and sum(unrelated) >= _SCENE_SHARE * len(unrelated)
    return Reading.SCENE if is_scene else Reading.STRICT


def _are_unrelated(first: str, second: str, language: Language) -> bool:
    shared = content_stems(first, language) & content_stems(second, language)
    return not (shared or negations(first, language) or negations(second, language))
