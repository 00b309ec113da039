"""The spread of generated hypotheses, and the time that translate, augment and generate take.

Usage: BELIE_DATA=FOLDER python -m benchmarks.making [--only spread|translate|augment|generate] [--pairs N]
"""

import argparse
import os
import resource
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.workbench.augment import augment
from belie.workbench.generate import generate
from belie.workbench.translate import translate

SNLI = Path(os.environ.get("BELIE_DATA", "."), "corpora/snli")
COLLECTION = SNLI / "snli_1.0_test.jsonl.gz"
COMMANDS = {
    "translate": (partial(translate, to="de", model="google-t5/t5-small", reading="scene"), 300),
    "augment": (augment, 10_000),
    "generate": (generate, 300),
}


def snli(count: int) -> list[Pair]:
    """Past the sample's end its pairs recur with another last word, so that no cache knows them."""
    sample = list(islice(read_corpus(SNLI / "train-sample.jsonl"), count))
    pairs = []
    for index, pair in enumerate(islice(cycle(sample), count)):
        if lap := index // len(sample):
            premise, hypothesis = (
                f"{text.rstrip('. ')} in {'Abcdefghijkl'[lap % 12].upper()}ton." for text in pair.texts
            )
            pair = replace(pair, id=str(index + 1), premise=premise, hypothesis=hypothesis)
        pairs.append(pair)
    return pairs


def spread(contexts: int, output: Path) -> None:
    premises = {pair.premise: pair for pair in read_corpus(SNLI / "snli_1.0_dev.jsonl.gz")}
    result = generate(islice(premises.values(), 0, 10 * contexts, 10), output, texts=COLLECTION)
    print(f"{result.contexts} premises of SNLI dev, {result.templates:,} templates, skipped {result.skipped}")
    for way, grades in result.grades.items():
        print(f"  {way:9} {grades}, dropped {result.dropped[way]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["spread", *COMMANDS])
    parser.add_argument("--pairs", type=int, help="to time; the default keeps the run short")
    parser.add_argument("--contexts", type=int, default=100, help="for the spread")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.jsonl")
        if options.only in (None, "spread"):
            spread(options.contexts, output)
        for name, (command, usual) in COMMANDS.items():
            if options.only in (None, name):
                pairs = snli(options.pairs or usual)
                wall, cpu = time.perf_counter(), time.process_time()
                result = command(pairs, output)
                wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
                print(
                    f"{name}: {len(pairs):,} pairs in, {result.pairs:,} out, {wall:.1f} s, {cpu:.1f} CPU s, "
                    f"peak so far {peak:,} MB"
                )


if __name__ == "__main__":
    main()
