"""Hypernyms and antonyms of a lemma.

Each language has a short closed list in ``lexicon.toml``. English adds a table derived from WordNet 3.0,
whose notice lies beside it.
"""

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache

from belie.language.knowledge import DATA, Language, knowledge

_SHORTEST_HEAD = 4


@lru_cache(maxsize=8192)
def hypernyms(lemma: str, language: Language) -> tuple[str, ...]:
    """The more general nouns for the commonest sense, nearest first: "puppy" gives "dog" and "animal"."""
    found = list(_from_wordnet(lemma, language))
    known = [lemma, *found]
    for word in known:  # grows as it is read
        for kind in _listed_kinds(word, language):
            if kind not in known:
                known.append(kind)
                found.append(kind)
    return tuple(found)


def is_a(lemma: str, kind: str, language: Language) -> bool:
    """Whether ``lemma`` names ``kind`` itself, a synonym of it, or a sort of it."""
    kind = _synonyms(language).get(kind, kind)
    return _synonyms(language).get(lemma, lemma) == kind or kind in hypernyms(lemma, language)


def is_participant(lemma: str, language: Language) -> bool:
    """Whether the noun names a person, an animal or a vehicle."""
    return any(is_a(lemma, kind, language) for kind in knowledge(language, "lexicon")["participants"])


def antonyms(lemma: str, language: Language) -> tuple[str, ...]:
    listed = (pair.split("/") for pair in knowledge(language, "lexicon")["opposites"].split())
    opposites = [pair[pair[0] == lemma] for pair in listed if lemma in pair]
    return tuple(dict.fromkeys([*opposites, *_row(lemma, language)[1]]))


@cache
def _synonyms(language: Language) -> dict[str, str]:
    groups = knowledge(language, "lexicon")["synonyms"]
    return {word: name for name, words in groups.items() for word in words.split()}


@cache
def _kinds(language: Language) -> dict[str, list[str]]:
    kinds = {word: [name] for word, name in _synonyms(language).items()}
    for kind, members in knowledge(language, "lexicon")["kinds"].items():
        for member in members.split():
            kinds.setdefault(member, []).append(kind)
    return kinds


def _listed_kinds(lemma: str, language: Language) -> list[str]:
    """By the list, else by the last part of a compound, else by a suffix such as "-ist"."""
    known, kinds = knowledge(language, "lexicon"), _kinds(language)
    if lemma in kinds:
        return kinds[lemma]
    if known["compounds"]:
        heads = (lemma[start:] for start in range(3, len(lemma) - _SHORTEST_HEAD + 1))
        if head := next((head for head in heads if head in kinds), None):
            return [head]
    return [kind for kind, suffix in known["suffixes"].items() if re.search(suffix, lemma)]


def _from_wordnet(lemma: str, language: Language) -> tuple[str, ...]:
    senses = _row(lemma, language)[0][:1]
    found: list[str] = []
    for sense in senses:  # grows as it is read
        words, parents = _row(f"#{sense}", language)
        found += words if sense != senses[0] else ()
        senses += [parent for parent in parents if parent not in senses]
    return tuple(word for word in dict.fromkeys(found) if word != lemma)


def _row(key: str, language: Language) -> tuple[list[str], list[str]]:
    lines = _wordnet(language)
    index = bisect_left(lines, f"{key}\t")
    if index == len(lines) or not lines[index].startswith(f"{key}\t"):
        return [], []
    _, first, second = lines[index].split("\t")
    return first.split(), second.split()


@cache
def _wordnet(language: Language) -> list[str]:
    table = DATA / language / "wordnet.tsv.gz"
    return gzip.decompress(table.read_bytes()).decode().split("\n") if table.exists() else []
