"""The words that show a document's layout. Layout is read before the language is known, so all count."""

import re
from functools import cache

from belie.language.knowledge import Language, knowledge

WORD = re.compile(r"[^\W\d_]+")


@cache
def layout_words(topic: str) -> frozenset[str]:
    return frozenset(word for language in Language for word in knowledge(language, "layout")[topic])


@cache
def division_ranks() -> dict[str, int]:
    ranked = (pair for language in Language for pair in enumerate(knowledge(language, "layout")["divisions"]))
    return {word: rank for rank, words in ranked for word in words}


def lower_words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def runs_on(text: str) -> bool:
    """Whether a line breaks off in the middle of a phrase."""
    last = text.rpartition(" ")[2]
    unclosed = text.count("(") > text.count(")")
    return unclosed or text.endswith((",", "-", "/", "&")) or last in layout_words("connectives")


def is_unit(text: str) -> bool:
    """Whether a line gives a table's unit, as "(In millions, except per share)" and "in T€" do."""
    words = lower_words(text)
    known = layout_words("unit_words")
    names_one = not known.isdisjoint(words) or any(sign in text for sign in "$€£%")
    opens = text.startswith("(") or not words or words[0] in layout_words("unit_openers") | known
    return names_one and opens and len(words) <= 20 and not re.search(r"[1-9]\d", text)
