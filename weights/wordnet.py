"""Rebuild the English table of hypernyms and antonyms from WordNet 3.0 (Debian's wordnet-base).

    python -m weights.wordnet [/usr/share/wordnet]

The table is sorted lines of three tab-separated fields, so that it is searched without being parsed:
``word, its commonest noun senses, its antonyms`` and ``#sense, its words, its parent senses``.
"""

import gzip
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from belie.core.files import atomic_path
from belie.language.knowledge import DATA

SENSES_KEPT = 2


class Synset(NamedTuple):
    offset: str
    words: list[str]
    pointers: list[list[str]]  # symbol, offset, part of speech, source and target word


def records(file: Path) -> Iterator[list[str]]:
    for line in file.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition(" | ")[0].split()


def synsets(file: Path) -> dict[str, Synset]:
    found = {}
    for offset, _, _, size, *rest in records(file):
        count = 2 * int(size, 16)
        words = [word.partition("(")[0] for word in rest[:count:2]]
        pointers = [rest[count + 1 + 4 * n : count + 5 + 4 * n] for n in range(int(rest[count]))]
        found[offset] = Synset(offset, words, pointers)
    return found


def is_plain(word: str) -> bool:
    return word.isalpha() and word.islower()


def antonyms(folder: Path) -> dict[str, set[str]]:
    found = defaultdict(set)
    for part in ("noun", "verb", "adj", "adv"):
        senses = synsets(folder / f"data.{part}")
        for sense in senses.values():
            for symbol, offset, _, ends in sense.pointers:
                if symbol == "!":
                    word = sense.words[int(ends[:2], 16) - 1]
                    opposite = senses[offset].words[int(ends[2:], 16) - 1]
                    if is_plain(word) and is_plain(opposite):
                        found[word].add(opposite)
    return found


def table(folder: Path) -> Iterator[str]:
    nouns, opposites = synsets(folder / "data.noun"), antonyms(folder)
    senses = {}
    for word, _, count, *rest in records(folder / "index.noun"):
        # A sense that writes the word with a capital is a name.
        common = [offset for offset in rest[-int(count) :] if word in nouns[offset].words]
        if is_plain(word) and common:
            senses[word] = common[:SENSES_KEPT]
    parents = {
        offset: [target for symbol, target, *_ in sense.pointers if symbol == "@"]
        for offset, sense in nouns.items()
    }
    needed, frontier = set(), {offset for offsets in senses.values() for offset in offsets}
    while frontier:
        needed |= frontier
        frontier = {parent for offset in frontier for parent in parents[offset]} - needed
    number = {offset: f"{index:x}" for index, offset in enumerate(sorted(needed))}
    for word in senses.keys() | opposites.keys():
        numbers = " ".join(number[offset] for offset in senses.get(word, ()))
        yield f"{word}\t{numbers}\t{' '.join(sorted(opposites.get(word, ())))}"
    for offset in needed:
        # Only words for which this sense is a common one: "soul" must not stand for every person.
        words = [word for word in nouns[offset].words if offset in senses.get(word, ())]
        above = " ".join(number[parent] for parent in parents[offset])
        yield f"#{number[offset]}\t{' '.join(words)}\t{above}"


if __name__ == "__main__":
    source = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    with atomic_path(DATA / "en" / "wordnet.tsv.gz") as scratch:
        scratch.write_bytes(gzip.compress("\n".join(sorted(table(source))).encode(), mtime=0))
