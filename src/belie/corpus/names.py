"""The usual names of columns and labels, in every language at once."""

import unicodedata
from functools import cache, lru_cache

from belie.language.knowledge import Language, knowledge


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Make "Pair ID", "pairID" and "pair_id" one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name).casefold()))


@cache
def usual_names(table: str) -> dict[str, str]:
    """Map each folded name to what it stands for, in order of preference."""
    return {
        fold(name): meaning
        for language in Language
        for meaning, names in knowledge(language, "corpus").get(table, {}).items()
        for name in names
    }
