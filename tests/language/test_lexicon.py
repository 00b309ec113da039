import pytest

from belie.language.knowledge import Language
from belie.language.lexicon import antonyms, is_a, is_participant


@pytest.mark.parametrize(
    ("language", "lemma", "kind", "other"),
    [
        ("en", "puppy", "animal", "person"),
        ("en", "violinist", "human", "animal"),
        ("en", "pear", "fruit", "person"),
        ("de", "dackel", "tier", "mensch"),
        ("de", "busfahrer", "person", "fahrzeug"),
        ("de", "lehrerin", "frau", "mann"),
        ("cs", "kachna", "pták", "pes"),
        ("cs", "flétnistka", "osoba", "muž"),
    ],
)
def test_kinds(language, lemma, kind, other):
    assert is_a(lemma, kind, Language(language))
    assert not is_a(lemma, other, Language(language))
    assert not is_a(kind, lemma, Language(language))


@pytest.mark.parametrize(
    ("language", "yes", "no"), [("en", "boy", "seat"), ("de", "kuh", "rate"), ("cs", "pes", "stůl")]
)
def test_participants(language, yes, no):
    assert is_participant(yes, Language(language))
    assert not is_participant(no, Language(language))


@pytest.mark.parametrize(
    ("language", "one", "other"), [("en", "wet", "dry"), ("de", "voll", "leer"), ("cs", "den", "noc")]
)
def test_opposites_hold_both_ways(language, one, other):
    assert other in antonyms(one, Language(language))
    assert one in antonyms(other, Language(language))
