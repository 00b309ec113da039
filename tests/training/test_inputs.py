"""Word vectors, batches and padding."""

import gzip
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.language.knowledge import Language
from belie.models.trained.vectors import WordVectors, split_words
from belie.training import word_vectors
from belie.training.word_vectors import read_vectors

torch = pytest.importorskip("torch")
sequences = pytest.importorskip("belie.models.trained.sequences")
networks = pytest.importorskip("belie.models.trained.networks")


def test_a_fasttext_file_is_read_with_its_common_and_wanted_words(tmp_path, monkeypatch):
    monkeypatch.setattr(word_vectors, "COMMONEST", 2)
    path = tmp_path / "cs.vec.gz"
    path.write_bytes(gzip.compress("4 2\na 1 2 \n. . . 3 4 \nrare 5 6 \nkůň 7 8 \n".encode()))
    listed = read_vectors(path, {"kůň"})
    assert listed.words == ["a", ". . .", "kůň"]
    known, unknown, again, other = listed(["Kůň", "rare", "Rare", "rarer"]).tolist()
    assert known == [7, 8]
    assert unknown == again != other


@pytest.mark.parametrize(
    "content", [b"a 1 2\nb 1\n", b"a 1 2\nb nan 2\n", b"1 2\na \x00\xff\x80?\n", b"\nword\n"]
)
def test_a_bad_line_of_vectors_is_named(content, tmp_path):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.txt, line 2"):
        read_vectors(tmp_path / "bad.txt", ())


def test_published_glove_vectors_are_read(data):
    listed = read_vectors(data / "corpora/glove/glove.6B.50d-relativized.txt", ())
    good, great, table = listed(["good", "great", "table"])
    assert listed.table.shape == (8453, 50)
    assert np.linalg.norm(good - great) < np.linalg.norm(good - table)


@pytest.mark.parametrize(
    ("language", "three", "big", "half"),
    [("en", "Three", "1,200", "2.5"), ("de", "drei", "1.200", "2,5"), ("cs", "tři", "1200", "2,5")],
)
def test_number_words_and_digits_get_the_same_size(language, three, big, half):
    numbers = word_vectors._numbers([], Language(language))
    spelled, digits, large, small, other = numbers([three, "3", big, half, "dog"])
    assert spelled.tolist() == digits.tolist()
    assert large.sum() > digits.sum() > small.sum() > other.sum() == 0


@given(st.text())
def test_splitting_loses_no_letter(text):
    words = split_words(text)
    assert words
    assert not text.isascii() or "".join(words) == "".join(text.split())


@given(st.lists(st.tuples(st.integers(1, 400), st.integers(1, 30)), min_size=1), st.integers(1, 9))
def test_batches_hold_each_row_once(lengths, size):
    plan = sequences.batches(np.array(lengths), size, random.Random(0))
    assert sorted(row for batch in plan for row in batch) == list(range(len(lengths)))
    assert all(0 < len(batch) <= size for batch in plan)


@pytest.mark.parametrize("model", networks.NETWORKS)
def test_padding_changes_no_result(model, glove):
    vectors = WordVectors(read_vectors(glove, ()), np.zeros(16, np.float32))
    texts = [("The dog runs.", "A cat sleeps."), ("The man sings " * 9, "The boy never waits " * 5), ("", "")]
    encoded = sequences.WordPairs(texts, vectors, "cpu")
    network = networks.NETWORKS[model](16, 8, 0.5).eval()
    together = network(*encoded[[0, 1, 2]])
    assert torch.allclose(together, torch.cat([network(*encoded[[row]]) for row in range(3)]), atol=1e-5)
