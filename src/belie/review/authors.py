"""Whose document it is, so that one organisation's statements are never held against another's."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations

from belie.documents.document import Document, once_a_document
from belie.language.knowledge import Language, knowledge
from belie.language.words import content_stems

_OPENING_BLOCKS = 20
_OPENING_WEIGHT = 5
_FEW_AUTHORS = 8


def same_author(first: Document, second: Document) -> bool:
    """Whether "we" can mean the same in both. A document that names nobody may be anybody's."""
    one, other = author(first), author(second)
    return first is second or not one or not other or one <= other or other <= one


def circles[Item](authors: Mapping[Item, frozenset[str]]) -> list[list[Item]]:
    """Groups of documents between which nothing is compared.

    Among many authors, those that name nobody keep to themselves: each would meet every other document.
    """
    from scipy.cluster.hierarchy import DisjointSet

    names = DisjointSet(authors.values())
    for name in names:
        for part in (frozenset(words) for size in range(1, len(name)) for words in combinations(name, size)):
            if part in names:
                names.merge(name, part)
    if frozenset() in names and names.n_subsets - 1 <= _FEW_AUTHORS:
        return [list(authors)]
    groups = defaultdict(list)
    for item, name in authors.items():
        groups[names[name]].append(item)
    return list(groups.values())


@once_a_document
def author(document: Document) -> frozenset[str]:
    """The words of the name that stands most often before a legal form. The opening counts for more."""
    names: Counter[frozenset[str]] = Counter()
    for index, block in enumerate(document.blocks):
        for found in _named().finditer(block.text):
            name = content_stems(" ".join(found[1].split()[-2:]), Language.ENGLISH)
            names[name] += _OPENING_WEIGHT if index < _OPENING_BLOCKS else 1
    return next((name for name, count in names.most_common(2) if name and count > 1), frozenset())


@cache
def _named() -> re.Pattern[str]:
    forms = (form for language in Language for form in knowledge(language, "context")["legal_forms"].split())
    spellings = "|".join(re.escape(form).replace(r"\.", r"\. ?") for form in forms)
    return re.compile(rf"\b((?:[\dA-ZÀ-Ž][\w.-]* ){{0,2}}[\dA-ZÀ-Ž][\w.-]*),? (?:{spellings})(?!\w)")
