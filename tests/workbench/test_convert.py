import json
import os
import subprocess
import sys
from dataclasses import replace

import pandas
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair, Vote
from belie.corpus.reading import read_corpus
from belie.language.knowledge import Language
from belie.workbench.convert import convert
from belie.workbench.definite import make_definite

E, N, C = Label
PAIRS = [
    Pair(
        "a",
        "A heron stands in a pond.",
        "A heron is wet.",
        E,
        votes=(Vote(E), Vote(N)),
        extra={"kind": "bird"},
    ),
    Pair(
        "b",
        "A heron stands in a pond.",
        '"Look", it says, and flies off, far over the hills.',
        N,
        extra={"kind": "bird"},
    ),
    Pair("c", "Žluťoučký kůň stojí.", "Kůň leží.", C, directions=(C, C), extra={"kind": "horse"}),
    Pair("d", "a heron stands in a pond", "A heron is wet.", E, extra={"kind": "bird"}),
]


@pytest.fixture
def converted(tmp_path):
    def converted(pairs=PAIRS, **options):
        result = convert(pairs, tmp_path / "out.jsonl", **options)
        return result, list(read_corpus(result.file))

    return converted


steps = st.tuples(
    st.sampled_from(["jsonl", "csv", "tsv.gz", "parquet", "xlsx"]), st.sampled_from(["belie", "sick", "snli"])
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(steps, max_size=3))
def test_any_chain_of_conversions_loses_nothing(tmp_path, chain):
    path = convert(PAIRS, tmp_path / "first.jsonl").file
    for number, (suffix, layout) in enumerate(chain):
        path = convert(path, tmp_path / f"{number}.{suffix}", layout=layout).file
    expected = [replace(pair, extra={**pair.extra, "origin": f"pairs#{pair.id}"}) for pair in PAIRS]
    assert list(read_corpus(path)) == expected


def test_sick_comes_back_cell_for_cell(data, tmp_path):
    source = data / "corpora/sick/SICK.txt"
    convert(source, tmp_path / "sick.parquet", layout="sick")
    convert(tmp_path / "sick.parquet", tmp_path / "sick.txt", layout="sick")
    assert (tmp_path / "sick.txt").read_text().splitlines() == source.read_text().splitlines()


@pytest.mark.parametrize(
    ("options", "kept", "dropped"),
    [
        ({"keep": ["Neutral", C]}, "bc", {"another label": 2}),
        ({"where": {"kind": "horse"}}, "c", {"another value": 3}),
        ({"max_words": 6, "unique": True}, "ac", {"too long": 1, "repeated": 1}),
        ({"sample": 9}, "abcd", {}),
    ],
)
def test_filters_count_what_they_drop(converted, options, kept, dropped):
    result, pairs = converted(**options)
    assert ("".join(pair.id for pair in pairs), result.dropped) == (kept, dropped)


def test_a_sample_follows_its_seed(converted):
    assert converted(sample=2, seed=1) == converted(sample=2, seed=1)
    assert len({tuple(pair.id for pair in converted(sample=2, seed=seed)[1]) for seed in range(5)}) > 1


def test_splits_keep_a_premise_together(converted):
    _, (a, b, c, d) = converted(splits={"train": 1, "test": 1})
    assert a.split == b.split == d.split != c.split


def test_the_two_class_view_keeps_the_three_way_label(converted):
    _, pairs = converted(two_class="contradiction")
    assert [(pair.label, pair.ruled_out, pair.extra["three_way_label"]) for pair in pairs[1:3]] == [
        (None, C, "neutral"),
        (C, None, "contradiction"),
    ]
    with pytest.raises(InputError, match="does not say whether it is entailment"):
        converted(pairs, two_class="entailment")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": ["maybe"]}, "not a label"),
        ({"where": {"genre": "x"}}, "not among the extra columns"),
        ({"where": {"kind": "fish"}}, "no pair is left"),
        ({"two_class": "neutral"}, "choose entailment or contradiction"),
        ({"layout": "mnli"}, "belie, sick, snli"),
    ],
)
def test_a_bad_option_writes_nothing(converted, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        converted(**options)
    assert not list(tmp_path.iterdir())


DEFINITE = """
en | A tall clerk has an egg. | A clerk has a pen. | The tall clerk has an egg. | The clerk has a pen.
en | An owl sits on a post. | A cat watches an owl. | The owl sits on a post. | A cat watches the owl.
en | A dog chases a dog. | A dog runs.
en | There is a dog in the hall. | A dog barks.
en | A few geese hiss. | A few geese sleep.
en | She is a nurse. | A nurse waits.
de | Eine Ärztin hält einen Hut. | Eine Ärztin winkt. | Die Ärztin hält einen Hut. | Die Ärztin winkt.
de | Ein kleines Kind lacht. | Ein Kind weint. | Das kleine Kind lacht. | Das Kind weint.
de | Ein Hund folgt einem Mann. | Ein Mann ruft. | Ein Hund folgt dem Mann. | Der Mann ruft.
"""


@pytest.mark.parametrize("case", DEFINITE.strip().splitlines())
def test_only_a_referent_that_both_introduce_becomes_definite(case):
    language, *texts = case.split(" | ")
    assert make_definite(*texts[:2], Language(language)) == (tuple(texts[-2:]), True)


def test_definite_keeps_the_originals_and_counts_what_it_cannot_do(converted, caplog):
    result, (first, *_) = converted(PAIRS[:2], definite=True)
    assert (result.made_definite, first.hypothesis) == (1, "The heron is wet.")
    assert (first.extra["original_hypothesis"], first.extra["origin"]) == (
        "A heron is wet.",
        "pairs#a > definite",
    )
    result, _ = converted([Pair("1", "Ein Wasserkocher pfeift.", "Ein Wasserkocher ist aus.")], definite=True)
    assert (result.made_definite, result.left_indefinite) == (0, 1)
    assert converted(PAIRS[2:3], definite=True)[0].made_definite == 0
    assert "has no articles" in caplog.text


def test_pandas_and_datasets_open_the_output(tmp_path):
    readers = {
        "jsonl": lambda path: pandas.read_json(path, lines=True),
        "csv": pandas.read_csv,
        "tsv": pandas.read_table,
        "parquet": pandas.read_parquet,
        "xlsx": lambda path: pandas.read_excel(path, engine="calamine"),
    }
    expected = [pair.hypothesis for pair in PAIRS]
    for suffix, read in readers.items():
        assert list(read(convert(PAIRS, tmp_path / f"out.{suffix}").file)["hypothesis"]) == expected
    script = """
import json
from datasets import Dataset
sets = Dataset.from_json("out.jsonl"), Dataset.from_csv("out.csv"), Dataset.from_parquet("out.parquet")
print(json.dumps([list(rows["hypothesis"]) for rows in sets]))
"""
    offline = {**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "USE_TORCH": "0"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=offline)
    assert json.loads(printed) == [expected] * 3


def test_the_command(tmp_path):
    source = convert(PAIRS, tmp_path / "in.csv").file
    command = ["corpus", "convert", source, str(tmp_path / "out.parquet"), "--keep", "entailment,neutral"]
    printed = CliRunner().invoke(app, [*command, "--splits", "train=100%"]).stdout
    assert printed.splitlines()[1:] == ["Dropped: 1 another label.", "Splits: 3 train."]
    assert "a share is a number" in str(
        CliRunner().invoke(app, [*command, "--splits", "train=most"]).exception
    )
