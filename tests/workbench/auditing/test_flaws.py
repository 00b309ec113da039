import pytest

from belie.language.knowledge import Language
from belie.workbench.auditing.flaws import flaws

CASES = """
en | The baker isn t kneading dough. | ungrammatical
en | A baker holds a apron. | ungrammatical
en | Two woman are kneading dough. | ungrammatical
en | The children is waiting. | ungrammatical
en | The baker opens the the oven. | ungrammatical
en | The baker pours flour into | ungrammatical
en | There is no baker is kneading dough. | ungrammatical
en | A tractor is singing in the barn. | nonsensical
en | The sofa eats a sandwich. | nonsensical
en | A waiter is being peeled in the kitchen. | nonsensical
en | A carrot is being eaten by a rabbit. |
en | A tractor driver is singing. |
en | A bike rider waits at the lights. |
en | A waiter is peeling a carrot. |
en | A bus with tourists singing passes by. |
en | It is a European matter for a union and an heir, who had had an X-ray. |
en | This is the bowl that the baker pours flour into. |
en | The baker took vitamin A and went to a children's party. |
de | Zwei Frau kneten den Teig. | ungrammatical
de | Die Kinder ist im Garten. | ungrammatical
de | Der Bäcker öffnet den Ofen und | ungrammatical
de | Ein Traktor singt in der Scheune. | nonsensical
de | Das Auto küsst der Mann zum Abschied. |
de | Die Frau, die die Tür öffnet, schaltet das Licht ein. |
cs | Dvě žena hnětou těsto. | ungrammatical
cs | Pekař sype mouku do | ungrammatical
cs | Traktor zpívá ve stodole. | nonsensical
cs | Pekař zpívá ve stodole. |
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_flaws(case):
    language, text, cause = map(str.strip, case.split("|"))
    assert list(flaws("", text, Language(language))) == ([cause] if cause else [])
