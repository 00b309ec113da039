import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize

from belie.review import neighbours
from belie.review.similarity import Vectors

TEXTS = 513  # one more than is searched at once


@pytest.fixture(params=["exact", "indexed"])
def twins(request, monkeypatch):
    """Random texts, where each of the first 200 has a near copy 200 rows on."""
    if request.param == "indexed":
        monkeypatch.setattr(neighbours, "MOST_FOR_EXACT_SEARCH", 10)
    random = np.random.default_rng(0)
    wording, meaning = 1.0 * (random.random((TEXTS, 2000)) < 0.02), random.normal(size=(TEXTS, 32))
    wording[200:400] += 2 * wording[:200]
    meaning[200:400] += 2 * meaning[:200]
    return Vectors(sparse.csr_matrix(normalize(wording), dtype="f4"), normalize(meaning).astype("f4"))


def test_a_near_copy_comes_first(twins):
    rows, scores = neighbours.nearest(twins, 5, np.arange(TEXTS))
    assert rows.shape == (TEXTS, 5)
    assert (rows[:200, 0] == np.arange(200, 400)).all()
    assert (np.diff(scores, axis=1) <= 0).all()


def test_texts_of_one_group_are_no_neighbours(twins):
    groups = np.arange(TEXTS) % 200
    rows, scores = neighbours.nearest(twins, 5, groups)
    assert (groups[rows] != groups[:, None])[np.isfinite(scores)].all()
