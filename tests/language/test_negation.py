import pytest

from belie.language.knowledge import Language
from belie.language.negation import denies_existence, is_negated, negations

EN, DE, CS = Language


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (EN, "The shop doesn’t deliver."),
        (EN, "Nobody came."),
        (DE, "Der Laden liefert keine Möbel."),
        (CS, "Obchod nábytek nedodává."),
        (CS, "Nikdo nic nehradí."),
        (CS, "Dveře nejsou zamčené."),
    ],
)
def test_denied_clauses(language, text):
    assert is_negated(text, language)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (EN, "The union is not only under invoice no. 12."),
        (DE, "Unser Unternehmen meldet nicht nur den Unfall."),
        (CS, "Nejlepší nemocnice nese náklady v neděli nebo v pondělí."),
    ],
)
def test_lookalikes_and_idioms_deny_nothing(language, text):
    assert negations(text, language) == ()


@pytest.mark.parametrize(
    ("language", "text"), [(EN, "It is unpaid."), (DE, "Es ist unbezahlt."), (CS, "Poplatek je nevratný.")]
)
def test_an_opposite_by_prefix_leaves_the_clause_affirmed(language, text):
    assert len(negations(text, language)) == 1
    assert not is_negated(text, language)


def test_only_quantifiers_deny_existence():
    assert denies_existence("There is no dog here.", EN)
    assert not denies_existence("The dog is not here.", EN)
