"""With the real checkpoints."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL
from belie.models.batches import Tokens, by_length
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.models.checkpoints import fetch
from belie.models.loading import load_embedder, load_model
from belie.models.tokenizing import Windows

FILLER = "Barges carry gravel down the river, and anglers line its banks in summer. " * 62
EASY = [
    ("The shop is open on Sundays.", "The shop is closed on Sundays.", CONTRADICTION),
    ("Ein Pudel schläft auf dem Sofa.", "Ein Hund schläft.", ENTAILMENT),
    ("Dívka čte knihu.", "Dívka čte knihu o koních, kterou dostala od tety.", NEUTRAL),
    ("Poplatek je vratný.", "Poplatek není vratný.", CONTRADICTION),
]


def test_easy_pairs_in_three_languages():
    chances = load_model(MULTILINGUAL).predict([row[:2] for row in EASY])
    assert chances.argmax(axis=1).tolist() == [row[2] for row in EASY]
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)


def test_neither_the_batch_nor_stray_spaces_matter():
    model, pair = load_model(ENGLISH), ("The door is locked.", "The door is unlocked.")
    alone = model.predict([pair])[0]
    beside = model.predict([(FILLER[:1200], "Boats sail."), pair, (" The door is  locked.\n", pair[1])])
    np.testing.assert_allclose(beside[1:], [alone, alone], atol=0.01)


def test_the_end_of_a_long_text_is_read():
    fact, claim = "The bridge opened in 1974.", "The bridge opened in 1981."
    chances = load_model(ENGLISH).predict([(FILLER + fact, claim), (FILLER + fact, fact)])
    assert chances.argmax(axis=1).tolist() == [CONTRADICTION, ENTAILMENT]


def test_no_pairs_and_bad_pairs():
    assert load_model(ENGLISH).predict([]).shape == (0, 3)
    with pytest.raises(InputError):
        load_model(ENGLISH).predict([("half an emoji \ud83d", "text")])


def test_embeddings_cross_languages():
    dog, hund, tax = load_embedder().embed(["The dog barks.", "Der Hund bellt.", "Taxes rose."])
    assert dog @ hund > 0.8 > 0.4 > dog @ tax


@pytest.fixture(scope="module")
def windows():
    return Windows(fetch(ENGLISH), 24)


@given(st.integers(1, 80), st.integers(1, 80))
def test_windows_fit_and_lose_no_token(windows, first, second):
    premise, hypothesis = " ".join(map(str, range(first))), " ".join(map(str, range(100, 100 + second)))
    sequences = [tokens.ids for row in windows.of_pair(premise, hypothesis) for tokens in row]
    whole = {
        token for parts in windows.of_texts([premise, hypothesis]) for part in parts for token in part.ids
    }
    assert max(map(len, sequences)) <= 24
    assert {token for ids in sequences for token in ids} == whole


@given(st.lists(st.integers(1, 60)), st.integers(1, 200))
def test_batches_hold_each_sequence_once_within_the_budget(lengths, budget):
    batches = list(by_length([Tokens([0] * length, ()) for length in lengths], budget))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(batch) == 1 or len(batch) * max(lengths[i] for i in batch) <= budget for batch in batches)


def test_a_model_leaves_the_caller_s_arithmetic_alone():
    load_model(ENGLISH).predict([EASY[0][:2]])
    assert np.float32(1e-38) / np.float32(100) > 0  # not flushed to zero
