"""ESIM on pairs about numbers, with and without augmented training data and number-aware vectors."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean, mode

import belie
from belie.workbench.augment import augment
from benchmarks.experiments.shared import (
    SMALL,
    draw_bars,
    print_differences,
    print_table,
    trained,
    work_folder,
)
from benchmarks.judge_sets import DATA, sampled

SNLI = {"train": "train-sample.jsonl", "dev": "snli_1.0_dev.jsonl.gz", "test": "snli_1.0_test.jsonl.gz"}
KINDS = {"counts": "without addition", "addition": "with addition"}
VARIANTS = {  # augmented, number-aware
    "plain": (False, False),
    "number-aware": (False, True),
    "augmented": (True, False),
    "both": (True, True),
}
PLAIN_PAIRS, VALIDATION_PAIRS, JUDGED_PAIRS = 30_000, 1_500, 1_000


@cache
def snli(split: str) -> list[belie.Pair]:
    return [pair for pair in belie.read_corpus(DATA / "corpora/snli" / SNLI[split]) if pair.label]


@cache
def made(work: Path, split: str, kind: str) -> list[belie.Pair]:
    """Each split's pairs come from that split's own sentences."""
    if not (path := work / f"{kind}-{split}.jsonl").exists():
        augment(snli(split), path, kinds=[kind], language="en")
    return list(belie.read_corpus(path))


def material(work: Path, split: str, augmented: bool) -> list[belie.Pair]:
    return snli(split)[:PLAIN_PAIRS] + [
        pair for kind in KINDS if augmented for pair in made(work, split, kind)
    ]


def by_hypothesis_alone(training: list[belie.Pair], test: list[belie.Pair]) -> float:
    """The accuracy of giving each hypothesis the label that it had most often in training."""
    labels = defaultdict(list)
    for pair in training:
        labels[pair.hypothesis].append(pair.label)
    return mean(pair.hypothesis in labels and mode(labels[pair.hypothesis]) is pair.label for pair in test)


def main() -> None:
    work = work_folder(__doc__)
    folders = [
        trained(
            work / name,
            material(work, "train", augmented),
            validation=sampled(material(work, "dev", augmented), VALIDATION_PAIRS),
            model="esim",
            number_aware=aware,
            language="en",
            **SMALL | {"epochs": 2},
        )
        for name, (augmented, aware) in VARIANTS.items()
    ]
    seen = {pair.texts for pair in material(work, "train", True)}
    columns = {}
    for kind, title in KINDS.items():
        test = [pair for pair in made(work, "test", kind) if pair.texts not in seen]
        labels = dict(Counter(str(pair.label) for pair in test))
        print(f"{title}: {len(made(work, 'train', kind)):,} training pairs; test labels {labels}\n")
        print(f"By the hypothesis alone: {by_hypothesis_alone(made(work, 'train', kind), test):.1%}\n")
        comparison = belie.compare(test, [*folders, "judge"], reading="scene", language="en")
        print_differences(title, comparison)
        rows = [
            [Path(result.model).name, *(f"{score.recall:.1%}" for score in result.labels.classes.values())]
            for result in comparison.models
        ]
        print_table([f"{title}: recall", *comparison.models[0].labels.classes], rows)
        columns[f"{title} ({len(test):,})"] = [100 * result.accuracy for result in comparison.models]
    test = snli("test")
    judged = belie.evaluate(sampled(test, JUDGED_PAIRS), reading="scene", language="en")
    columns["SNLI test"] = [
        100 * result.accuracy for result in (*belie.compare(test, folders, language="en").models, judged)
    ]
    series = dict(zip([*VARIANTS, "judge"], zip(*columns.values(), strict=True), strict=True))
    print_table(
        ["model", *columns], ([name, *(f"{value:.1f}" for value in row)] for name, row in series.items())
    )
    draw_bars(work / "numbers.png", list(columns), {"accuracy, %": series}, "{:.1f}")


if __name__ == "__main__":
    main()
