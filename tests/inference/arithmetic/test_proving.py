import pytest

from belie.inference.arithmetic.proving import prove_all
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.loading import load_model

# Languages | label (- for silence or neutral) | premise | hypothesis
CASES = """
en en | e | The firm was founded on 4 March 1951. | The firm was founded in 1951.
en en | c | The firm was founded on 4 March 1951. | The firm was founded on 14 March 1951.
en en | c | The bridge opened in 1974. | The bridge opened in 1981.
en en | n | Room 12 has 30 seats. | Room 14 has 45 seats.
en en | c | Room 12 has 30 seats. | Room 12 has 45 seats.
de de | e | Der Umsatz betrug 1.250,5 Tsd. Euro. | Der Umsatz betrug 1.250.500 Euro.
cs cs | e | Tržby činily 1 250 000 Kč. | Tržby činily 1,25 mil. Kč.
en en | e | A man holds two children in his arms. | Three humans together.
en en | n | A man holds two children in his arms. | Four humans together.
en en | c | A woman is holding two babies. | There are only two people.
en en | n | The brewery sold 400 casks in 2021. | In 2022 the brewery shipped 450 casks.
en en | e | Of the 80 lambs, 35 were sold and the rest kept. | 45 lambs were kept.
en en | c | Of the 80 lambs, 35 were sold and the rest kept. | 55 lambs were kept.
en en | - | Of the 80 lambs, 35 were sold and the rest kept. | The farmer is 45 years old.
en en | - | The lighthouse has 112 steps and 3 lamps. | The village has 115 inhabitants.
en en | c | Wool sales went from £200,000 to £250,000. | Wool sales rose by 40%.
en en | e | The vote was on 3 May and the count on 9 May. | The count came after the vote.
de de | c | Die Pacht stieg von 400 auf 500 Euro. | Die Pacht wurde um 10 Prozent erhöht.
de de | e | Der Stollen ist 2,4 km lang. | Die Länge des Stollens beträgt 2.400 Meter.
cs cs | e | Ze čtyřiceti ovcí jich je deset černých. | Čtvrtina ovcí je černá.
cs cs | c | Tunel měří 2,4 km. | Délka tunelu je 240 metrů.
de en | e | Der Tunnel ist 2,4 km lang. | The tunnel is 2,400 metres long.
cs de | c | Tunel měří 2,4 km. | Der Tunnel ist 3.400 Meter lang.
"""


def prove(premise, hypothesis, languages):
    model = load_model(ENGLISH if set(languages) == {Language.ENGLISH} else MULTILINGUAL)
    return prove_all([(premise, hypothesis), (hypothesis, premise)], [languages, languages[::-1]], model)


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_verdicts_are_right_and_symmetric(case):
    codes, label, premise, hypothesis = case.split(" | ")
    proof, back = prove(premise, hypothesis, tuple(map(Language, codes.split())))
    assert (proof.label[0] if proof else "-") in (label if label != "-" else "-n")
    assert (proof is None) == (back is None)
    if proof:
        assert (proof.label == "contradiction") == (back.label == "contradiction")
    if label == "c":
        assert proof.confidence == pytest.approx(back.confidence, abs=0.01)


def test_a_proof_shows_its_working_and_its_words():
    premise = "Seed cost $120 and fencing $300, and nothing else was bought."
    proof, _ = prove(premise, "In all we spent $520.", (Language.ENGLISH,) * 2)
    assert proof.reason == 'USD 120 + USD 300 = USD 420, which rules out "$520".'
    assert [span.text for span in (*proof.premise, *proof.hypothesis)] == ["$120", "$300", "$520"]
