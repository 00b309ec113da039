"""Where a sentence denies something."""

import re

from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, WordClass, words


def negations(text: str, language: Language) -> tuple[Word, ...]:
    """The words that deny: "not", "kein", "nemá", and opposites by prefix such as "unpaid"."""
    found = [word for word in words(text, language) if word.negated or word.word_class is WordClass.NEGATION]
    if not found:
        return ()
    idioms = [match.span() for match in re.finditer(knowledge(language, "negation")["idioms"], text, re.I)]
    return tuple(word for word in found if not any(start <= word.span.start < end for start, end in idioms))


def is_negated(text: str, language: Language) -> bool:
    """Whether a clause is denied. Several negative words agree with each other and do not cancel."""
    return any(denies_clause(word, language) for word in negations(text, language))


def denies_clause(word: Word, language: Language) -> bool:
    """True for "not" and "nemá", false for "unpaid" and "nevratný"."""
    if word.word_class is WordClass.NEGATION:
        return True
    negation = knowledge(language, "negation")
    if not (word.negated and negation["prefix_negates_verbs"]):
        return False
    return word.word_class is WordClass.AUXILIARY or bool(re.search(negation["verbs"], word.lemma))


def denies_existence(text: str, language: Language) -> bool:
    """Whether it says "no" or "nobody", which clashes with any instance, whoever is meant."""
    quantifiers = knowledge(language, "negation")["quantifiers"].split()
    return any(word.span.text.lower() in quantifiers for word in negations(text, language))
