"""The terms that name a measure: stems, the parts of compounds, and concepts that all languages share."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, fold, words

CONCEPT = "#"
# Concepts that turn a measure into another one, however alike the rest of the name is.
QUALIFIERS = frozenset(
    CONCEPT + name
    for name in (
        *("adjusted", "net", "gross", "other", "short_term", "long_term", "external", "operating"),
        *("average", "margin", "tax"),
    )
)
RATIOS = frozenset({CONCEPT + "share", CONCEPT + "rate"})
_SHORTEST_PART = 4


class Term(NamedTuple):
    key: str  # equal for words that mean the same
    lemma: str  # for the embedder
    minor: bool = False  # a verb, which two wordings of one measure seldom share


def terms_of(word: Word, language: Language) -> tuple[Term, ...]:
    """None for a word that says nothing of what is measured, and several for a compound."""
    concepts = _concepts(language)
    if concept := concepts.get(fold(word.lemma)) or concepts.get(fold(word.span.text)):
        return (Term(concept, word.lemma),)
    if not word.is_content or len(word.lemma) < 2 or word.stem in _light(language):
        return ()
    if parts := _parts(word.lemma, language):
        return tuple(term for part in parts for term in terms_of(words(part, language)[0], language))
    return (Term(f"-{word.stem}" if word.negated else word.stem, word.lemma),)


@lru_cache(maxsize=1 << 14)
def terms_in(text: str, language: Language) -> tuple[Term, ...]:
    return tuple(term for word in words(text, language) for term in terms_of(word, language))


def keys(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset(term.key for term in terms)


@cache
def _concepts(language: Language) -> dict[str, str]:
    listed = knowledge(language, "measures")["concepts"]
    return {fold(word): CONCEPT + name for name, text in listed.items() for word in text.split()}


@cache
def _light(language: Language) -> frozenset[str]:
    return frozenset(word.stem for word in words(knowledge(language, "figures")["light"], language))


@lru_cache(maxsize=1 << 16)
def _parts(lemma: str, language: Language) -> tuple[str, ...]:
    """A compound's first part and its rest, cut where both are nouns and the shorter one is longest."""
    links = knowledge(language, "figures").get("compound_links", ())
    cuts = range(_SHORTEST_PART, len(lemma) - _SHORTEST_PART + 1) if links else ()
    for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(lemma))):
        first, rest = lemma[:cut], lemma[cut:]
        if _is_word(rest, language):
            for link in links:
                head = first.removesuffix(link)
                if first.endswith(link) and len(head) >= _SHORTEST_PART and _is_word(head, language):
                    return head.capitalize(), rest.capitalize()
    return ()


@lru_cache(maxsize=1 << 16)
def _is_word(part: str, language: Language) -> bool:
    import simplemma

    known = simplemma.is_known(part.capitalize(), language.value, low_memory=True)
    return known and words(part, language)[0].is_content
