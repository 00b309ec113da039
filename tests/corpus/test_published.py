"""The public corpora, in their publishers' own formats."""

from collections import Counter

import pytest

from belie.corpus.reading import read_corpus


@pytest.mark.parametrize(
    ("name", "pairs", "unlabelled"),
    [
        ("sick/SICK_trial.txt", 500, 0),
        ("sick-corrections/SICK_whole_corpus_reannotated.csv", 9840, 0),
        ("sick-corrections/SICK_subset_corrected_12.03.2019.csv", 3016, 0),
        ("sick-corrections/all_oneWordDifference.xlsx", 2936, 0),
        ("snli/snli_1.0_test.jsonl.gz", 10000, 176),
        ("xnli/de-dev.tsv", 2490, 0),
        ("equate/StressTest.csv", 3763, 0),
        ("negation/MNLI.txt", 1500, 0),
        ("esnli-highlights/annotations_esnli.jsonl", 3108, 0),
        ("ctkfacts/export.jsonl", 3026, 0),
        ("joci/B.test.csv", 641, 641),
    ],
)
def test_reads_with_no_options(data, name, pairs, unlabelled):
    labels = Counter(pair.label for pair in read_corpus(data / "corpora" / name))
    assert (labels.total(), labels[None]) == (pairs, unlabelled)


def test_sick_keeps_its_directions_and_splits(data):
    pairs = list(read_corpus(data / "corpora/sick/SICK.txt"))
    directions = Counter(pair.directions for pair in pairs)
    assert directions["contradiction", "neutral"] == 327
    assert directions["entailment", "neutral"] == 1513
    assert Counter(pair.split for pair in pairs) == {"train": 4439, "trial": 495, "test": 4906}
