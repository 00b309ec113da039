from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair
from belie.training.examples import read_data

E, N, C = LABELS


def read(pairs, validation=None, *, ratings=False, binary=False, seed=0):
    return read_data(pairs, validation, ratings=ratings, binary=binary, seed=seed)


def test_the_corpus_s_own_splits_are_kept_and_the_rest_is_counted(pairs):
    splits = ["train"] * 6 + ["trial"] * 3 + ["test"] * 2
    marked = [replace(pair, split=split) for pair, split in zip(pairs, splits, strict=False)]
    data = read([*marked, Pair("x", "A dog.", "A cat."), Pair("y", " ", "A cat.", E)])
    assert (data.training.pairs, data.validation.pairs) == (marked[:6], marked[6:9])
    assert data.summary()["left_out"] == {"in the split test": 2, "with no label": 1, "with an empty text": 1}
    with pytest.raises(InputError, match="none of its splits is called train"):
        read(marked[6:])


@given(st.lists(st.integers(0, 40), min_size=20, max_size=80, unique=False), st.integers(0, 99))
def test_what_is_set_aside_shares_no_premise_with_the_rest(premises, seed):
    pairs = [
        Pair(str(at), f"P{premise}", f"H{at}", LABELS[at % 3])
        for at, premise in enumerate([*range(12), *premises])
    ]
    data = read(pairs, seed=seed)
    assert sorted([*data.training.texts, *data.validation.texts]) == sorted(pair.texts for pair in pairs)
    assert {premise for premise, _ in data.training.texts}.isdisjoint(p for p, _ in data.validation.texts)
    assert set(data.training.gold) == set(LABELS)


def test_the_checksum_follows_texts_and_labels_only(pairs):
    def checksum(**changes):
        return read([replace(pairs[0], **changes), *pairs[1:]]).summary()["sha256"]

    assert checksum() == checksum(id="other")
    assert len({checksum(), checksum(label=C), checksum(hypothesis="Other.")}) == 3


def test_a_two_class_corpus_trains_two_classes(pairs):
    def denying(single):
        return [
            pair if pair.label is single else replace(pair, label=None, ruled_out=single) for pair in pairs
        ]

    assert read(denying(C)).training.labels == (C, "not_contradiction")
    assert read(denying(E)).training.labels == (E, "not_entailment")
    with pytest.raises(InputError, match="Leave out --binary"):
        read(denying(E), binary=True)


def test_a_corpus_that_teaches_nothing_is_an_error(pairs):
    with pytest.raises(InputError, match=r"only one class.*entailment"):
        read(pairs[::3])
    with pytest.raises(InputError, match=r"only one class.*not_contradiction"):
        read(pairs[::3] + pairs[1::3], binary=True)
    with pytest.raises(InputError, match="only one class"):
        read(pairs[::3], ratings=True)
    with pytest.raises(InputError, match="0 to validate on"):
        read(pairs[:3])
    with pytest.raises(InputError, match="--column rating=NAME"):
        read([replace(pair, rating=None) for pair in pairs], ratings=True)
