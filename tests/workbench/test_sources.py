from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.corpus.pairs import Pair
from belie.workbench.sources import Source, originals, sentence_key
from belie.workbench.splits import assign_splits


def test_the_origin_keeps_the_first_file_and_every_step(tmp_path):
    path = tmp_path / "dev.csv"
    path.write_text("id,premise,hypothesis\n17,A cat sleeps.,A pet rests.\n")
    source = Source.read(path)
    (pair,) = source.pairs
    translated = source.derive(pair, "translate de", originals(pair), premise="Eine Katze schläft.")
    again = Source([translated]).derive(translated, "definite", originals(translated))
    assert again.extra == {
        "origin": "dev.csv#17 > translate de > definite",
        "original_premise": "A cat sleeps.",
        "original_hypothesis": "A pet rests.",
    }


def test_a_bad_output_is_refused_before_reading(tmp_path):
    path = tmp_path / "dev.csv"
    path.write_text("unreadable")
    with pytest.raises(InputError, match="one of the inputs"):
        Source.read(path, path)


def test_no_pairs_and_unknown_languages_are_errors():
    with pytest.raises(InputError, match="no pairs"):
        Source.read([])
    with pytest.raises(InputError, match="not on offer"):
        Source([Pair("1", "a", "b")]).language("fr")


def test_case_spacing_and_a_full_stop_make_no_other_sentence():
    assert sentence_key(" A  cat sleeps .") == sentence_key("a cat sleeps")


@given(st.lists(st.text("abc", max_size=3), min_size=1), st.integers())
def test_a_group_stays_in_one_split_whatever_the_order(groups, seed):
    shares = {"train": 0.7, "dev": 0.1, "test": 0.2}
    chosen = set(zip(groups, assign_splits(groups, shares, seed), strict=True))
    assert len(chosen) == len(set(groups))
    assert chosen == set(zip(groups[::-1], assign_splits(groups[::-1], shares, seed), strict=True))


def test_splits_have_their_shares_and_follow_the_seed():
    groups, shares = [str(number // 2) for number in range(200)], {"Train": 80, "test": 20}
    assert Counter(assign_splits(groups, shares, 0)) == {"train": 160, "test": 40}
    assert assign_splits(groups, shares, 0) != assign_splits(groups, shares, 1)


@pytest.mark.parametrize("share", [0, -1, float("nan"), float("inf")])
def test_a_share_is_a_positive_number(share):
    with pytest.raises(InputError, match="share above 0"):
        assign_splits(["a"], {"train": 1, "test": share}, 0)


def test_decomposed_accents_make_no_other_sentence():
    assert sentence_key("Das Cafe\u0301") == sentence_key("Das Caf\u00e9")
