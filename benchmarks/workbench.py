"""Score the corpus audit and repair, and time them and convert.

python -m benchmarks.workbench labels|lists|repair|noise      needs BELIE_DATA
python -m benchmarks.workbench speed [--pairs N] [--no-judge]

SICK's pairs with an even id were looked at while the rules were written. Those with an odd id were not.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain, cycle, islice, starmap
from pathlib import Path

from python_calamine import CalamineWorkbook

from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus
from belie.inference.frames import frame
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH
from belie.models.loading import load_model
from belie.workbench.audit import audit
from belie.workbench.auditing.network import is_asymmetric
from belie.workbench.auditing.results import LIKELY
from belie.workbench.repair import repair

CORPORA = Path(os.environ.get("BELIE_DATA", "."), "corpora")
SICK, EXPERTS = CORPORA / "sick/SICK.txt", CORPORA / "sick-corrections"
SNLI = CORPORA / "snli"
PARTS = {"all": (0, 1), "even ids (tuned on)": (0,), "odd ids (kept aside)": (1,)}


@cache
def by_id(path, **columns):
    return {pair.id: pair for pair in read_corpus(path, columns=columns)}


def corrected():
    return by_id(EXPERTS / "SICK_whole_corpus_reannotated.csv")


def within(ids, part):
    return [id_ for id_ in ids if int(id_) % 2 in PARTS[part]]


def table(header, rows):
    for row in chain([header, ["---"] * len(header)], rows):
        print(
            "|",
            " | ".join(f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in row),
            "|",
            flush=True,
        )
    print(flush=True)


def mean(values):
    values = list(values)
    return sum(values) / len(values) if values else 0.0


def ranked(result):
    return [problem.id for problem in result.problems_of("label")]


def labels(_):
    """The share of the top 500 (250 for a half) that the experts changed."""
    pairs, result = list(by_id(SICK).values()), audit(SICK)
    changed = {pair.id for pair in pairs if corrected()[pair.id].label != pair.label}
    chances = load_model(ENGLISH).predict([pair.texts for pair in pairs])
    confidence = {pair.id: row[LABELS.index(pair.label)] for pair, row in zip(pairs, chances, strict=True)}
    one_way = [replace(pair, directions=None) for pair in pairs]
    rankings = {
        "audit": ranked(result),
        "audit, given one label a pair": ranked(audit(one_way)),
        "audit --no-judge": ranked(audit(SICK, judge=False)),
        "the checkpoint's confidence in the label": sorted(confidence, key=confidence.get),
    }
    table(
        ["ranking", *PARTS],
        [
            [
                name,
                *(
                    mean(id_ in changed for id_ in within(ids, part)[: 250 * len(PARTS[part])])
                    for part in PARTS
                ),
            ]
            for name, ids in rankings.items()
        ],
    )
    likely = [problem.id in changed for problem in result.problems_of("label") if problem.score >= LIKELY]
    print(f"{len(changed)} changed. {len(likely)} called likely wrong, {mean(likely):.1%} of them changed.")
    print(result.directions, {str(cause): count for cause, count in result.causes.items()}, sep="\n")


def lists(_):
    """The one-word-apart list and the atomic test, against the experts'."""
    book = CalamineWorkbook.from_path(EXPERTS / "all_oneWordDifference.xlsx")
    rows = book.get_sheet_by_name(book.sheet_names[0], load_merged_cells=False).to_python()
    theirs = {str(int(row[0])) for row in rows[1:]}
    ours = {found.id: found for found in audit(SICK, judge=False).one_word_apart}

    def right(part, label):
        sorted_so = (id_ for id_ in within(ours, part) if ours[id_].expected == label)
        return mean(corrected()[id_].label == label for id_ in sorted_so)

    measures = {
        "ours that they list": lambda part: mean(id_ in theirs for id_ in within(ours, part)),
        "theirs that we list": lambda part: mean(id_ in ours for id_ in within(theirs, part)),
        **{
            f"sorted as {label}, with that label": lambda part, label=label: right(part, label)
            for label in LABELS
        },
    }
    print(
        f"{len(ours)} pairs, and {len(theirs)} of theirs: {Counter(str(f.expected) for f in ours.values())}"
    )
    table(["one word apart", *PARTS], [[name, *map(measure, PARTS)] for name, measure in measures.items()])
    rows = []
    for name in ("atomic", "non-atomic"):
        sentences = (
            (EXPERTS / f"SICK_unique_{name}_sent.txt").read_text(encoding="utf-8").strip().splitlines()
        )
        rows.append([name, len(sentences), mean(frame(text, Language.ENGLISH).atomic for text in sentences)])
    table(["their list", "sentences", "atomic by our test"], rows)


def repairs(_):
    """Agreement with the experts on SICK's asymmetric pairs. A pair that is set aside counts as a miss."""
    before = {id_: pair for id_, pair in by_id(SICK).items() if is_asymmetric(pair.directions)}
    subset = EXPERTS / "SICK_subset_corrected_12.03.2019.csv"
    reviewed = by_id(subset, premise="SentenceA", hypothesis="SentenceB")
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "first.jsonl"), Path(folder, "second.jsonl")
        print(repair(SICK, first).to_dict())
        again, after = repair(first, second), by_id(first)
        print(f"Left: {again.asymmetric}. Second run alike: {first.read_bytes() == second.read_bytes()}.")

    def agreement(pairs, gold, field, part):
        ids = within(before.keys() & gold.keys(), part)
        agreed = sum(id_ in pairs and getattr(pairs[id_], field) == getattr(gold[id_], field) for id_ in ids)
        return f"{agreed} of {len(ids)}"

    golds = {
        "reviewed, both directions": (reviewed, "directions"),
        "reviewed, label": (reviewed, "label"),
        "whole-corpus file, label": (corrected(), "label"),
    }
    table(
        ["experts' file", "labels", *PARTS],
        [
            [name, state, *(agreement(pairs, *gold, part) for part in PARTS)]
            for name, gold in golds.items()
            for state, pairs in (("repaired", after), ("left as they were", before))
        ],
    )
    missed = (
        after.get(id_)
        for id_ in before.keys() & reviewed.keys()
        if id_ not in after or after[id_].label != reviewed[id_].label
    )
    print("Missed:", Counter(pair.extra["repair"] if pair else "set aside" for pair in missed))


def noise(options):
    """Change a tenth of the labels at random, in corpora that nothing was tuned on, and hide the votes."""
    corpora = {
        "SNLI test": read_corpus(SNLI / "snli_1.0_test.jsonl.gz"),
        "XNLI German test": read_corpus(CORPORA / "xnli/de-test.jsonl", labels=list(LABELS)),
        "CTKFacts, Czech": read_corpus(CORPORA / "ctkfacts/export.jsonl"),
    }
    size = options.pairs or 300

    def row(name, stream):
        chance = random.Random(0)
        usable = [pair for pair in stream if pair.label and not pair.blank][:size]
        pairs = [Pair(str(at), *pair.texts, pair.label) for at, pair in enumerate(usable)]
        planted = chance.sample(range(len(pairs)), len(pairs) // 10)
        for at in planted:
            pairs[at] = replace(
                pairs[at], label=chance.choice([one for one in LABELS if one != pairs[at].label])
            )
        result = audit(pairs)
        found = mean(int(id_) in planted for id_ in ranked(result)[: len(planted)])
        return [name, len(pairs), result.reading, len(planted), found]

    table(
        ["corpus", "pairs", "reading", "planted", "among as many at the top"], starmap(row, corpora.items())
    )


def snli_like(size):
    """SNLI's training sample, over and over. Each round ends its sentences in a word of its own."""
    sample = list(read_corpus(SNLI / "train-sample.jsonl"))
    for at, pair in enumerate(islice(cycle(sample), size)):
        end = " again" * bool(at // len(sample)) + "x" * (at // len(sample))
        yield Pair(str(at), pair.premise.rstrip(".") + end, pair.hypothesis.rstrip(".") + end, pair.label)


def speed(options):
    """Whole commands, start-up included."""
    size = options.pairs or 10_000
    commands = [
        "convert in.jsonl out.csv",
        "convert in.jsonl out.parquet --unique --splits train=90,test=10",
        "convert in.jsonl out.jsonl --definite",
        "audit in.jsonl --json --html out.html --no-judge",
        "repair in.jsonl out.jsonl",
        *(
            []
            if options.no_judge
            else ["audit in.jsonl --json --html out.html", f"repair {SICK.resolve()} out.jsonl"]
        ),
    ]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(snli_like(size), Path(folder, "in.jsonl"))
        for command in commands:
            line = [Path(sys.executable).with_name("belie"), "corpus", *command.split()]
            _, status, used = os.wait4(subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
            assert status == 0, command
            shown = command.replace(str(SICK.resolve()), SICK.name)
            rows.append([f"`{shown}`", f"{used.ru_utime + used.ru_stime:.1f}", used.ru_maxrss // 1024])
    table([f"{size:,} pairs", "CPU seconds", "peak MB"], rows)


if __name__ == "__main__":
    parts = {"labels": labels, "lists": lists, "repair": repairs, "noise": noise, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--pairs", type=int, help="for noise (300) and speed (10,000)")
    parser.add_argument("--no-judge", action="store_true", help="time only what needs no model")
    arguments = parser.parse_args()
    for chosen in arguments.parts:
        parts[chosen](arguments)
