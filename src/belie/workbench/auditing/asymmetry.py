"""Why a pair was labelled a contradiction in one direction only."""

from belie.core.verdicts import Label
from belie.corpus.pairs import Directions, Pair, notation
from belie.inference.frames import frame
from belie.language.knowledge import Language
from belie.language.negation import denies_existence
from belie.workbench.auditing.flaws import flaws
from belie.workbench.auditing.one_word import one_word_apart
from belie.workbench.auditing.referents import distance
from belie.workbench.auditing.results import Backward, Cause, Kind, Problem

_SOURCES = {
    Backward.CORPUS: "",
    Backward.REVERSED_PAIR: ", with the label of the same pair reversed",
    Backward.JUDGE: ", with the judge's label for the way back",
}


def asymmetry(pair: Pair, directions: Directions, source: Backward, language: Language) -> Problem:
    found = _causes(pair, directions, language)
    explained = "; ".join(f"{cause}: {sign}" for cause, sign in found.items())
    return Problem.of(
        pair,
        Kind.ASYMMETRIC,
        0.5 if source is Backward.JUDGE else 1.0,
        f"A contradiction one way only ({notation(directions)}{_SOURCES[source]}). Likely {explained}.",
        directions=directions,
        causes=tuple(found),
    )


def _causes(pair: Pair, directions: Directions, language: Language) -> dict[Cause, str]:
    found = flaws(*pair.texts, language)
    indefinite = any(frame(text, language).indefinite for text in pair.texts)
    difference = one_word_apart(*pair.texts, language)
    if apart := distance(*pair.texts, language):
        found[Cause.NO_COMMON_REFERENT] = apart
    elif indefinite and not (difference and any(denies_existence(text, language) for text in pair.texts)):
        found[Cause.NO_COMMON_REFERENT] = "an indefinite subject may or may not be the same one"
    if Label.ENTAILMENT in directions:
        found[Cause.PLAIN_ERROR] = "no sentence entails what contradicts it"
    elif difference and difference.directions != (Label.NEUTRAL, Label.NEUTRAL):
        found[Cause.PLAIN_ERROR] = f"one word decides it ({difference})"
    elif not found:
        found[Cause.PLAIN_ERROR] = "the sentences are close, and nothing leaves their referent open"
    return found
