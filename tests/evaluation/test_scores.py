import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from belie.core.errors import InputError
from belie.core.verdicts import LABELS
from belie.evaluation.scores import score_labels, score_ratings

E, N, C = LABELS


def sure_of(*labels, confidence=0.8):
    return [[confidence if label == said else (1 - confidence) / 2 for label in LABELS] for said in labels]


def test_three_way_scores_match_a_worked_example():
    scores = score_labels([E, E, N, C, C], sure_of(E, N, N, C, E))
    assert (scores.accuracy, scores.majority_accuracy) == (0.6, 0.4)
    assert scores.interval == approx((0.2307, 0.8824), abs=1e-4)
    assert [score.f1 for score in scores.classes.values()] == approx([1 / 2, 2 / 3, 2 / 3])
    assert scores.macro_f1 == approx(11 / 18)
    assert scores.confusion[C] == {E: 1, N: 0, C: 1}
    assert scores.calibration.expected_error == approx(0.2)
    assert scores.calibration.brier == approx((3 * 0.06 + 2 * 1.46) / 5)
    found = scores.contradiction
    assert (found.accuracy, found.precision, found.recall, found.roc_auc) == (0.8, 1, 0.5, 0.75)


@pytest.mark.parametrize("other", [N, C, "not_entailment"])
def test_two_labels_are_scored_as_entailed_or_not(other):
    scores = score_labels([E, other, other, other], sure_of(E, N, C, E))
    assert scores.accuracy == 0.75
    assert scores.three_way_accuracy == (0.5 if other in LABELS else None)
    assert scores.confusion["not_entailment"] == {"entailment": 1, "not_entailment": 2}
    assert (scores.contradiction is not None) == (other == C)


def test_contradiction_or_not():
    scores = score_labels([C, "not_contradiction", "not_contradiction"], sure_of(C, E, N))
    assert (scores.accuracy, scores.contradiction.f1) == (1, 1)


def test_two_different_two_class_scales_are_refused():
    with pytest.raises(InputError, match="mixes not_entailment and not_contradiction"):
        score_labels(["not_entailment", "not_contradiction"], sure_of(E, E))


def test_a_stated_prediction_overrides_the_likeliest_label():
    assert score_labels([N], sure_of(E), predicted=[N]).accuracy == 1


@settings(max_examples=40)
@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(LABELS)), min_size=1, max_size=6),
    st.sampled_from([0.4, 1.0]),
)
def test_any_small_corpus_gives_consistent_plain_json(rows, confidence):
    gold, said = zip(*rows, strict=True)
    scores = score_labels(gold, sure_of(*said, confidence=confidence))
    confusion = np.array([list(row.values()) for row in scores.confusion.values()])
    assert confusion.trace() / len(rows) == approx(scores.accuracy)
    assert sum(part.pairs for part in scores.calibration.bins) == confusion.sum() == len(rows)
    assert scores.interval[0] <= scores.accuracy <= scores.interval[1]
    assert json.loads(json.dumps(scores.to_dict(), allow_nan=False)) == scores.to_dict()


def test_ratings_beside_always_the_middle():
    scores = score_ratings([1, 2, 5], [2, 1, 4])
    assert (scores.mse, scores.spearman, scores.middle_mse) == approx((1, 0.5, 3))
    assert score_ratings([1, 5], [3, 3]).spearman is None
