import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.corpus.pairs import notation
from belie.language.knowledge import Language
from belie.workbench.auditing.one_word import one_word_apart

CASES = """
en | A heron stands in the reeds. | the heron stands in the reeds | articles only | AeBBeA
en | The kettle is boiling. | The kettle isn't boiling. | negation | AcBBcA
en | The clerk signs the form. | The clerk does not sign the form. | negation | AcBBcA
en | There is no clerk signing a form. | A clerk is signing a form. | negation | AcBBcA
en | Nobody sweeps the porch. | A janitor sweeps the porch. | negation | AcBBcA
en | The clerk is opening the safe. | The clerk is closing the safe. | opposite | AcBBcA
en | A kid feeds the geese. | A child feeds the geese. | synonym | AeBBeA
en | A poodle naps on the porch. | A dog naps on the porch. | more general word | AeBBnA
en | No poodle naps on the porch. | No dog naps on the porch. | more general word | AnBBeA
en | Every dog naps. | Every poodle naps. | more specific word | AeBBnA
en | No pond is shallow. | No pond is deep. | no known relation | AnBBnA
en | A rusty van waits. | A van waits. | modifier dropped | AeBBnA
en | A van waits. | A rusty van waits. | modifier added | AnBBeA
en | A toy van waits. | A van waits. | no known relation | AnBBnA
en | The clerk holds a pen. | The clerk holds a stapler. | no known relation | AnBBnA
de | Der Kessel kocht. | Der Kessel kocht nicht. | negation | AcBBcA
de | Die Ärztin hat einen Schirm. | Die Ärztin hat keinen Schirm. | negation | AcBBcA
de | Der Eimer ist voll. | Der Eimer ist leer. | opposite | AcBBcA
de | Ein Dackel schläft im Flur. | Ein Tier schläft im Flur. | more general word | AeBBnA
de | Ein rostiger Wagen wartet. | Ein Wagen wartet. | modifier dropped | AeBBnA
cs | Prodavač zavírá obchod. | Prodavač nezavírá obchod. | negation | AcBBcA
cs | Kbelík je plný. | Kbelík není plný. | negation | AcBBcA
cs | Kbelík je plný. | Kbelík je prázdný. | opposite | AcBBcA
cs | Jezevčík spí na chodbě. | Pes spí na chodbě. | more general word | AeBBnA
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_the_rule_and_its_labels(case):
    language, premise, hypothesis, rule, directions = case.split(" | ")
    found = one_word_apart(premise, hypothesis, Language(language))
    assert (found.rule, notation(found.directions)) == (rule, directions)


@pytest.mark.parametrize(
    "hypothesis",
    ["A goose chases a fox.", "A hungry fox chases a slow goose.", "A fox does not chase a rabbit."],
)
def test_two_changes_or_another_order_are_not_one_word(hypothesis):
    assert one_word_apart("A fox chases a goose.", hypothesis, Language.ENGLISH) is None


sentences = st.lists(
    st.sampled_from(["a", "no", "not", "every", "dog", "poodle", "wet", "dry", "is"]), max_size=4
)


@given(sentences, sentences)
def test_swapping_the_sentences_swaps_the_labels(first, second):
    texts = " ".join(first), " ".join(second)
    there, back = (one_word_apart(*pair, Language.ENGLISH) for pair in (texts, texts[::-1]))
    assert (there and there.directions) == (back and back.directions[::-1])
