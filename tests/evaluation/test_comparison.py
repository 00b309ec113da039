import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import belie
from belie.core.errors import InputError
from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair
from belie.evaluation.comparison import holm, mcnemar, paired_t
from belie.evaluation.kinds import kinds_of
from belie.evaluation.scores import likeliest

E, N, C = LABELS
PAIRS = [
    *[Pair("1", "The shop is open.", "The shop is not open.", C)] * 10,
    *[Pair("2", "Two dogs run.", "Three dogs run.", N)] * 4,
    *[Pair("3", "A dog runs.", "An animal runs.", E)] * 2,
]


class Always:
    def __init__(self, label):
        self.name, self._row = label.value, np.eye(3)[LABELS.index(label)]

    def predict(self, pairs):
        return np.array([self._row for _ in pairs])


def test_models_are_compared_on_the_same_pairs_and_by_kind():
    result = belie.compare(PAIRS, [Always(C), Always(N)], bare=True)
    first, second = result.models
    assert (first.accuracy, second.accuracy) == (10 / 16, 4 / 16)
    assert (first.kinds["negation"].recall, second.kinds["negation"].recall) == (1, 0)
    assert (first.kinds["numbers"].errors, second.kinds["numbers"].errors) == (4, 0)
    (found,) = result.differences
    assert (found.difference, found.p) == (6 / 16, pytest.approx(0.1796, abs=1e-4))
    assert "right" not in result.to_dict()["models"][0]


def test_binary_scoring_merges_the_other_two_labels():
    assert belie.evaluate(PAIRS, model=Always(N), bare=True, binary=True).accuracy == 6 / 16
    assert likeliest([[0.3, 0.25, 0.45], [0.2, 0.2, 0.6]], C) == [E, C]
    with pytest.raises(InputError, match="does not tell contradiction"):
        belie.evaluate([Pair("1", "A.", "B.", ruled_out=E)], model=Always(N), bare=True, binary=True)


def test_a_model_is_not_compared_with_itself():
    with pytest.raises(InputError, match="each named once"):
        belie.compare(PAIRS, ["judge", "judge"])


@pytest.mark.parametrize(
    ("premise", "hypothesis", "kinds"),
    [
        ("The door is open.", "The door is closed.", {"opposites", "short"}),
        ("Zwei Hunde laufen.", "Drei Hunde laufen nicht.", {"numbers", "negation", "short"}),
        ("Poplatek je vratný.", "Poplatek není vratný.", {"negation", "short"}),
        ("Two dogs run on the grass. " * 5, "Dogs run.", {"other", "long"}),
    ],
)
def test_kinds_are_read_from_the_texts(premise, hypothesis, kinds):
    assert kinds_of([Pair("1", premise, hypothesis)], None) == [kinds]


def test_the_paired_tests_give_textbook_values():
    assert mcnemar([True] * 6 + [False], [False] * 6 + [False]) == 2 / 64
    assert mcnemar([True], [True]) == paired_t([1, 2], [1, 2]) == 1
    assert paired_t([2, 4, 6], [1, 2, 3]) == pytest.approx(0.0742, abs=1e-4)
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


@given(st.lists(st.floats(0, 1, allow_subnormal=False)))
def test_holm_lies_between_no_correction_and_bonferroni(chances):
    for chance, raised in zip(chances, holm(chances), strict=True):
        assert chance <= raised <= min(1, chance * len(chances))
