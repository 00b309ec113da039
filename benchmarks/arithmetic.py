"""How often arithmetic speaks and how often it is then right, beside the checkpoint and the whole judge.

Usage: BELIE_DATA=FOLDER python -m benchmarks.arithmetic [--only PART...] [--sample N]
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import belie
from belie.core.verdicts import LABELS, Label, Reading
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.inference.arithmetic.proving import prove_all
from belie.inference.panels import default_checkpoint
from belie.language.knowledge import Language
from belie.workbench.augment import augment
from benchmarks.judge_sets import DATA, EQUATE, corpus, corrected_sick, sampled

SNLI = "corpora/snli/snli_1.0_test.jsonl.gz"
Set = tuple[str, Sequence[Pair], Language, Reading]


def pairs() -> Iterator[Set]:
    for language in Language:
        whole = corpus(f"benchmarks/pairs/{language}.jsonl")
        yield f"pairs, {language}, studied half", whole[::2], language, Reading.STRICT
        yield f"pairs, {language}, other half", whole[1::2], language, Reading.STRICT


def equate() -> Iterator[Set]:
    for name in EQUATE:
        whole = corpus(f"corpora/equate/{name}.csv")
        yield f"{name}, other half", whole[len(whole) // 2 :], Language.ENGLISH, Reading.STRICT


def augmented() -> Iterator[Set]:
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("counts", "addition", "bounds"):
            made = Path(folder) / f"{kind}.jsonl"
            augment(DATA / SNLI, made, kinds=[kind])
            yield f"augmented SNLI test, {kind}", list(read_corpus(made)), Language.ENGLISH, Reading.SCENE


def captions() -> Iterator[Set]:
    yield "SNLI test", corpus(SNLI), Language.ENGLISH, Reading.SCENE
    yield "corrected SICK", corrected_sick(), Language.ENGLISH, Reading.STRICT


def score(chosen: Sequence[Pair], language: Language, reading: Reading) -> list[str]:
    two_way = len({pair.label for pair in chosen}) < len(LABELS)

    def accuracy(labels: Sequence[Label], gold: Sequence[Pair]) -> str:
        key = (lambda label: label is Label.ENTAILMENT) if two_way else str
        hits = [key(label) == key(pair.label) for label, pair in zip(labels, gold, strict=True)]
        return f"{mean(hits):.1%}" if hits else "-"

    model = belie.load_model(default_checkpoint(reading, language, language))
    texts = [pair.texts for pair in chosen]
    proofs = prove_all(texts, [(language, language)] * len(texts), model)
    proved = [pair for pair, proof in zip(chosen, proofs, strict=True) if proof]
    bare = model.predict([pair.texts for pair in proved]).argmax(axis=1) if proved else []
    verdicts = belie.judge_all(texts, reading=reading, links=False)
    return [
        str(len(chosen)),
        str(len(proved)),
        accuracy([proof.label for proof in proofs if proof], proved),
        accuracy([LABELS[column] for column in bare], proved),
        accuracy([verdict.label for verdict in verdicts], chosen),
    ]


def main() -> None:
    parts = {part.__name__: part for part in (pairs, equate, augmented, captions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--sample", type=int, metavar="N", help="at most N pairs of a set, by a fixed seed")
    options = parser.parse_args()
    print("| set | pairs | proved | proofs right | checkpoint on those | judge on all |\n" + "|---" * 6 + "|")
    for part in options.only:
        for name, whole, language, reading in parts[part]():
            cells = score(sampled(whole, options.sample), language, reading)
            print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
