import pytest

from belie.language.directions import directions
from belie.language.knowledge import Language


@pytest.mark.parametrize(
    ("language", "text", "signs"),
    [
        ("en", "Sales rose while costs were down.", [1, -1]),
        ("en", "Delivery is up to you, and margins improved.", []),
        ("de", "Der Umsatz nahm deutlich zu, die Kosten gingen zurück.", [1, -1]),
        ("de", "Die Sitzung fiel aus.", []),
        ("cs", "Tržby vzrostly a náklady se snížily.", [1, -1]),
    ],
)
def test_directions(language, text, signs):
    assert [move.sign for move in directions(text, Language(language))] == signs
