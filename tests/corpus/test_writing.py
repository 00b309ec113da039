import datetime
import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair, Vote
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus

FORMATS = ["jsonl", "csv", "tsv", "parquet", "xlsx", "csv.gz"]
PAIR = Pair("a1", "A heron stands in the pond.", "A bird is wet.", Label.ENTAILMENT)

labels = st.sampled_from(Label)
ratings = st.none() | st.sampled_from([0.0, 2.5, 5.0])
texts = st.lists(
    st.sampled_from([*" \t\n\r\",;'=\\", "kůň", "Größe", "🚲", "007", "NA", "_x000D_"]),
    max_size=5,
).map("".join)
votes = st.builds(Vote, labels) | st.builds(Vote, st.none() | labels, ratings, st.sampled_from([None, "ann"]))
pairs = st.builds(
    Pair,
    id=st.sampled_from(["1", "007", "x#2"]),
    premise=texts,
    hypothesis=texts,
    label=st.none() | labels,
    directions=st.none() | st.tuples(labels, labels),
    rating=ratings,
    votes=st.lists(votes, max_size=3).map(tuple),
    split=st.sampled_from([None, "test"]),
    extra=st.fixed_dictionaries(
        dict.fromkeys(["note", "gold_label", "label1", "extra.id"], texts.filter(bool))
    ),
)


@pytest.mark.parametrize("layout", ["belie", "sick", "snli"])
@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(pairs, min_size=1, max_size=4))
def test_a_round_trip_loses_nothing(tmp_path, suffix, layout, corpus):
    corpus = [*corpus, replace(corpus[0], premise="<r>&</r>", label=None, ruled_out=Label.CONTRADICTION)]
    write_corpus(corpus, tmp_path / f"pairs.{suffix}", layout=layout)
    assert list(read_corpus(tmp_path / f"pairs.{suffix}")) == corpus


@pytest.mark.parametrize("suffix", FORMATS)
def test_typed_extras_are_kept_or_named(tmp_path, suffix):
    extra = {"count": 3, "tags": ["a", "b"], "day": datetime.date(2020, 2, 3), "empty": {}, "big": 10**20}
    written = write_corpus([replace(PAIR, extra=extra)], tmp_path / f"pairs.{suffix}")
    (pair,) = read_corpus(written.file)
    for name, value in extra.items():
        assert (pair.extra[name] == value) != (repr(name) in " ".join(written.notes))


def test_json_has_no_nan(tmp_path):
    written = write_corpus([replace(PAIR, extra={"score": float("nan")})], tmp_path / "pairs.jsonl")
    row = json.loads((tmp_path / "pairs.jsonl").read_text())
    assert (row["score"], row["format_version"], len(written.notes)) == (None, 1, 1)


def test_a_newer_format_is_refused(read):
    with pytest.raises(InputError, match="Upgrade belie"):
        read('{"premise": "a", "hypothesis": "b", "format_version": 2}')


def test_a_formula_is_pointed_out_in_csv(tmp_path):
    assert "formula" in write_corpus([replace(PAIR, premise="=1+1")], tmp_path / "pairs.csv").notes[0]


@pytest.mark.parametrize(
    ("corpus", "name", "message"),
    [
        ([PAIR], "pairs.doc", "no format"),
        ([PAIR], "missing/pairs.csv", "folder"),
        ([], "pairs.csv", "no pair"),
        ([replace(PAIR, premise="x" * 40_000)], "pairs.xlsx", "32,767"),
    ],
)
def test_a_failure_leaves_no_file(tmp_path, corpus, name, message):
    with pytest.raises(InputError, match=message):
        write_corpus(corpus, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_sick_comes_back_in_its_own_layout(data, tmp_path):
    source = data / "corpora/sick/SICK.txt"
    write_corpus(read_corpus(source), tmp_path / "sick.txt", layout="sick")
    assert (tmp_path / "sick.txt").read_text().splitlines() == source.read_text().splitlines()
