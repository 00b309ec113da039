"""The named parts of an organisation: segments, regions and product lines with sections of their own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from belie.documents.document import Document
from belie.language.knowledge import Language, knowledge
from belie.language.words import Word, WordClass, words

_LONGEST_NAME = 6
_LEAST_MENTIONS = 2


@dataclass(frozen=True, slots=True)
class Parts:
    language: Language
    names: dict[str, list[tuple[tuple[str, ...], str]]]  # by first stem: each name's stems and its spelling

    @classmethod
    def of(cls, document: Document) -> Parts:
        """A heading that the prose writes as a name is a part if it says so, or a table lists several."""
        language = document.language
        tables = [
            {_stems(words(label, language)) for label in (*table.headers, *(row.label for row in table.rows))}
            for block in document.blocks
            if (table := block.table)
        ]
        listed = set().union(*tables)
        prose = "\n".join(statement.text for statement in document.statements if not statement.row)
        declared, candidates = {}, {}
        for heading in sorted({heading for block in document.blocks for heading in block.headings}):
            every = [word for word in words(heading, language) if word.is_content]
            own = [word for word in every if word.lemma not in _listed(language, "part_nouns")]
            if not 0 < len(own) <= _LONGEST_NAME or _names_whole(own, language):
                continue
            stems, name = _stems(own), heading[own[0].span.start : own[-1].span.end]
            if len(own) < len(every) and _is_name(name, prose, language):
                declared[stems] = name
            elif stems in listed and not name.isupper() and _is_name(name, prose, language):
                candidates[stems] = name
        for labels in tables:
            if len(siblings := labels & (candidates.keys() | declared.keys())) > 1:
                declared |= {stems: candidates[stems] for stems in siblings & candidates.keys()}
        names: defaultdict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)
        for stems in sorted(declared, key=lambda stems: (-len(stems), stems)):
            names[stems[0]].append((stems, declared[stems]))
        return cls(language, dict(names))

    def named_in(self, text: str) -> frozenset[str]:
        if not self.names:
            return frozenset()
        content = [word for word in words(text, self.language) if word.is_content]
        stems, found, index = _stems(content), set(), 0
        while index < len(stems):
            length = 1
            for name, spelling in self.names.get(stems[index], ()):
                if stems[index : index + len(name)] == name and not content[index].span.text.islower():
                    found.add(spelling)
                    length = len(name)
                    break
            index += length
        return frozenset(found)

    def of_section(self, headings: Iterable[str]) -> frozenset[str]:
        """The innermost heading that names a part, or the whole, decides."""
        scope: frozenset[str] = frozenset()
        for heading in headings:
            scope = self.within(heading, scope)
        return scope

    def within(self, text: str, inherited: frozenset[str]) -> frozenset[str]:
        whole = inherited and _names_whole(words(text, self.language), self.language)
        return self.named_in(text) or (frozenset() if whole else inherited)

    def pointer(self, text: str) -> Word | None:
        """A noun that points back to a part, as in "this segment"."""
        every = words(text, self.language)
        pointers = (
            word
            for before, word in pairwise(every)
            if before.word_class is WordClass.DEFINITE and word.lemma in _listed(self.language, "part_nouns")
        )
        return next(pointers, None)


def _listed(language: Language, key: str) -> list[str]:
    return str(knowledge(language, "context")[key]).split()


def _stems(every: Iterable[Word]) -> tuple[str, ...]:
    return tuple(word.stem for word in every if word.is_content)


def _names_whole(every: Iterable[Word], language: Language) -> bool:
    whole = _listed(language, "whole")
    return any(word.lemma in whole or word.span.text.lower() in whole for word in every)


def _is_name(name: str, prose: str, language: Language) -> bool:
    """Written with its capitals in the middle of sentences more often than without them."""
    nouns = "|".join(_listed(language, "part_nouns"))
    spelling = re.escape(name)
    if name.islower() or name not in prose:
        return False
    if not re.search(knowledge(language, "frames")["name"], name):
        return bool(re.search(rf"(?i:{nouns})\w* [„\"]?{spelling}", prose))
    if re.search(rf"[a-z,] {spelling} (?:{nouns})\b", prose):
        return True
    inside = len(re.findall(rf"{spelling}\b(?<=[a-zß-ž,] {spelling})", prose))
    return inside >= max(_LEAST_MENTIONS, prose.count(name.lower()))
