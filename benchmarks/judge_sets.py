"""The public pair sets on which the judge is scored, read from the folder that BELIE_DATA names."""

import json
import os
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from belie.core.verdicts import LABELS, Label
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus

DATA = Path(os.environ.get("BELIE_DATA", "."))
EQUATE = ("AWPNLI", "StressTest", "NewsNLI", "RedditNLI", "RTE_Quant")


class Highlights(NamedTuple):
    premise: str
    hypothesis: str
    marked: set[tuple[int, int]]  # side, and the word's index when the text is split at spaces


def corpus(name: str, **options: object) -> list[Pair]:
    pairs = read_corpus(DATA / name, **options)
    return [pair for pair in pairs if not pair.blank and (pair.label or pair.rating is not None)]


def sampled(pairs: Sequence, count: int | None) -> list:
    """A smaller sample is the start of a larger one."""
    return random.Random(0).sample(list(pairs), len(pairs))[:count]


def corrected_sick(split: str = "test") -> list[Pair]:
    """The pairs whose two directions agree on contradiction, with the experts' labels."""
    corrected = corpus("corpora/sick-corrections/SICK_whole_corpus_reannotated.csv")
    labels = {pair.id: pair.label for pair in corrected}
    return [
        replace(pair, label=labels[pair.id])
        for pair in corpus("corpora/sick/SICK.txt", split=split)
        if pair.directions.count(Label.CONTRADICTION) != 1
    ]


def xnli(name: str) -> list[Pair]:
    return corpus(f"corpora/xnli/{name}.jsonl", labels=list(LABELS))


def esnli() -> list[Highlights]:
    """A word counts as marked if two people or more marked it."""
    votes: dict[tuple[str, str], Counter] = defaultdict(Counter)
    with (DATA / "corpora/esnli-highlights/annotations_esnli.jsonl").open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            indices = (str(row[f"Sentence{number}_Highlighted"]).split(",") for number in (1, 2))
            votes[row["premise"], row["hypothesis"]].update(
                {
                    (side, int(index))
                    for side, listed in enumerate(indices)
                    for index in listed
                    if index.isdigit()
                }
            )
    return [
        Highlights(*texts, {word for word, count in counts.items() if count > 1})
        for texts, counts in votes.items()
    ]
