import pytest

from belie.language.knowledge import Language
from belie.language.modality import modality

SENTENCES = {
    "fact": ("The shop opened in May.", "Der Laden öffnete im Mai.", "Obchod otevřel v květnu."),
    "plan": ("We expect growth.", "Wir erwarten Wachstum.", "Očekáváme růst."),
    "rule": ("Guests must sign in.", "Belege sind bis Mai einzureichen.", "Hosté se musí zapsat."),
    "exception": (
        "All must pay except pupils.",
        "Außer Schülern muss jeder zahlen.",
        "Platí všichni kromě žáků.",
    ),
    "condition": ("If it rains, we close.", "Falls es regnet, schließen wir.", "Prší-li, zavíráme."),
    "quotation": ("The mayor said it was late.", "Laut Amt war es spät.", "Prý bylo pozdě."),
}


@pytest.mark.parametrize("expected", SENTENCES)
def test_each_modality_in_each_language(expected):
    assert [modality(*case) for case in zip(SENTENCES[expected], Language, strict=True)] == [expected] * 3
