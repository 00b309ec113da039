"""Why a hypothesis is not worth an annotator's time."""

import re
from collections import Counter

from belie.language.negation import is_negated
from belie.language.words import WordClass, content_stems, words
from belie.workbench.generating.arguments import ENGLISH, listed

MOST_WORDS = 14
_PLAIN = re.compile(r"[A-Z][\w ,'’-]*\.")


def tidy(text: str) -> str:
    """The first sentence of what a model wrote, with its capital and full stop."""
    first = re.split(r"[.!](?: |$)", re.sub(r" (?=[.,!]|'s\b)", "", text), maxsplit=1)[0]
    return f"{first[:1].upper()}{first[1:]}."


def objection(context: str, hypothesis: str) -> str | None:
    import simplemma

    every = words(hypothesis, ENGLISH)
    stems = Counter(word.stem for word in every if word.is_content)
    if len(stems) < 2 or len(every) > MOST_WORDS or not _PLAIN.fullmatch(hypothesis):
        return "nonsense"
    same_polarity = is_negated(context, ENGLISH) == is_negated(hypothesis, ENGLISH)
    if same_polarity and stems.keys() <= content_stems(context, ENGLISH):
        return "copies"
    is_finished = every[-1].word_class in (WordClass.CONTENT, WordClass.NUMBER)
    is_circular = max(stems.values()) > 1  # "The ball is a ball."
    known = {word.lemma for word in words(context, ENGLISH)}
    has_non_word = any(
        word.is_content
        and word.lemma not in known
        and not simplemma.is_known(word.lemma, "en", low_memory=True)
        for word in every
    )
    if is_circular or has_non_word or not (is_finished or every[-1].span.text in listed("endings")):
        return "nonsense"
    return None
