"""The people and animals whose forms are known, and how to count them in a sentence."""

from dataclasses import dataclass
from functools import cache

from belie.language.knowledge import Language, knowledge
from belie.language.words import Word


@dataclass(frozen=True, slots=True)
class Noun:
    singular: str
    few: str  # the plural after a small number
    many: str  # and after a large one, which differs in Czech
    gender: str
    kind: str | None  # the next more general noun
    opposite: str | None
    language: Language

    @property
    def kinds(self) -> list[Noun]:
        """From the nearest to the most general."""
        above = nouns(self.language)[self.kind] if self.kind else None
        return [above, *above.kinds] if above else []

    def form(self, count: int) -> str:
        return {"one": self.singular, "few": self.few, "many": self.many}[band(count, self.language)]

    def numeral(self, count: int) -> str:
        spelled = knowledge(self.language, "counting")["numerals"][count - 1]
        return str(spelled if isinstance(spelled, str) else spelled[self.gender])

    def statement(self, count: int, bound: str = "") -> str:
        """ "There are at least three boys.", with the verb and the noun that the number calls for."""
        rules = knowledge(self.language, "counting")
        phrase = f"{rules['bounds'][bound] if bound else ''} {self.numeral(count)} {self.form(count)}"
        return str(rules["there"][band(count, self.language)].format(phrase.strip()))


def band(count: int, language: Language) -> str:
    """Numbers of one band take the same forms of noun, adjective and verb."""
    return "one" if count == 1 else "few" if count <= knowledge(language, "counting")["few_up_to"] else "many"


def find_noun(word: Word, language: Language) -> Noun | None:
    forms = _by_form(language)
    if word.span.text.islower() and not next(iter(nouns(language))).islower():
        return None  # where nouns have capitals, "junge" is not "Junge"
    return forms.get(word.span.text.lower()) or forms.get(word.lemma)


@cache
def nouns(language: Language) -> dict[str, Noun]:
    rows = (line.split() for line in knowledge(language, "counting")["nouns"].strip().splitlines())
    return {
        singular: Noun(
            singular, few, many, gender, kind.strip("-") or None, other.strip("-") or None, language
        )
        for singular, few, many, gender, kind, other in rows
    }


@cache
def _by_form(language: Language) -> dict[str, Noun]:
    return {
        form.lower(): noun
        for noun in nouns(language).values()
        for form in (noun.singular, noun.few, noun.many)
    }
