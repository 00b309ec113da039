"""The spread of generated hypotheses, and the time that translate, augment and generate take.

Usage: BELIE_DATA=FOLDER python -m benchmarks.making [--only spread|translate|augment|generate] [--pairs N]
       BELIE_DATA=FOLDER python -m benchmarks.making --read en|de|cs    augmented pairs, to be read
"""

import argparse
import csv
import os
import random
import resource
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice, zip_longest
from pathlib import Path

from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.workbench.augment import Kind, augment
from belie.workbench.generate import generate
from belie.workbench.translate import translate

SNLI = Path(os.environ.get("BELIE_DATA", "."), "corpora/snli")
COLLECTION = SNLI / "snli_1.0_test.jsonl.gz"
READ_SOURCES = {
    "en": ["snli/snli_1.0_dev.jsonl.gz", "equate/NewsNLI.csv", "equate/RTE_Quant.csv"],
    "de": ["xnli/de-test.jsonl"],
    "cs": ["ctkfacts/export.jsonl"],
}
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


def print_sample(language: str, output: Path) -> None:
    """100 pairs, as evenly from each kind as can be. German and Czech add model-written captions."""
    order = {"labels": ["entailment", "neutral", "contradiction"]} if language == "de" else {}
    pairs = [pair for name in READ_SOURCES[language] for pair in read_corpus(SNLI.parent / name, **order)]
    with (Path(__file__).parent / "data/captions.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if language in row]
    augment(pairs + [Pair("", row[language], "") for row in rows], output, language=language)
    made = list(read_corpus(output))
    random.Random(0).shuffle(made)
    turns = zip_longest(*([pair for pair in made if pair.extra["kind"] == kind] for kind in Kind))
    for number, pair in enumerate(islice(filter(None, chain.from_iterable(turns)), 100), 1):
        print(number, pair.extra["kind"], pair.label, *pair.texts, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["spread", *COMMANDS])
    parser.add_argument("--pairs", type=int, help="to time; the default keeps the run short")
    parser.add_argument("--contexts", type=int, default=100, help="for the spread")
    parser.add_argument("--read", choices=READ_SOURCES)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.jsonl")
        if options.read:
            print_sample(options.read, output)
            return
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
