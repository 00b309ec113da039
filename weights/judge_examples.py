"""The labelled pairs on which the judge's heads are fitted."""

import csv
import os
import random
from collections.abc import Iterator
from pathlib import Path

from belie.core.verdicts import Label
from belie.corpus.reading import read_corpus
from belie.language.knowledge import Language
from weights.caption_pairs import Example

WRITTEN = Path(__file__).parent / "data"
# In these tables each row has one premise, and a column's name is the kind of its hypotheses.
_DISCOURSE = {
    "entailed": Label.ENTAILMENT,
    "possible": Label.NEUTRAL,
    "contradicted": Label.CONTRADICTION,
    "aside": Label.NEUTRAL,
}
_CONTRASTS = {"contradicts": Label.CONTRADICTION, "compatible": Label.NEUTRAL}


def snli() -> list[Example]:
    pairs = read_corpus(_corpora() / "snli/train-sample.jsonl")
    return [Example(*pair.texts, pair.label, "snli") for pair in pairs if pair.label]


def joci() -> list[Example]:
    """Each training pair once, with its rating for a label, unless the other part holds it out."""

    def read(*splits: str) -> dict[tuple[str, str], float]:
        paths = (_corpora() / f"joci/{part}.{split}.csv" for part in "AB" for split in splits)
        return {pair.texts: pair.rating for path in paths for pair in read_corpus(path)}

    held_out = read("dev", "test")
    return [
        Example(*texts, rating, "joci") for texts, rating in read("train").items() if texts not in held_out
    ]


def written(language: Language) -> list[Example]:
    """Model-written and model-labelled pairs, and some of their sentences paired at random."""
    pairs = [
        Example(row["premise"], row["hypothesis"], Label(row["label"]), row["kind"])
        for row in _table(f"pairs/{language}.tsv")
    ]
    pairs += _columns(f"discourse/{language}.tsv", "premise", _DISCOURSE)
    pick = random.Random(0).choice
    shuffled = [(pick(pairs).premise, pick(pairs)) for _ in range(150)]
    pairs += [
        Example(premise, other.hypothesis, Label.NEUTRAL, "shuffled")
        for premise, other in shuffled
        if premise != other.premise
    ]
    return pairs


def contrasts(language: Language) -> list[Example]:
    """Statements from reports, each with one that contradicts it and a like one that does not."""
    return _columns(f"contrasts/{language}.tsv", "statement", _CONTRASTS)


def sample(examples: list[Example], count: int) -> list[Example]:
    shuffled = list(examples)
    random.Random(0).shuffle(shuffled)
    return shuffled[:count]


def _columns(name: str, premise: str, labels: dict[str, Label]) -> list[Example]:
    return [
        Example(row[premise], row[kind], label, kind)
        for row in _table(name)
        for kind, label in labels.items()
    ]


def _table(name: str) -> Iterator[dict[str, str]]:
    with (WRITTEN / name).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def _corpora() -> Path:
    return Path(os.environ["BELIE_DATA"]) / "corpora"
