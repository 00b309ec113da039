"""Score the judge beside the bare checkpoint behind it, and time it beside CrossEncoder.

Usage: BELIE_DATA=FOLDER python -m benchmarks.judge [--only PART...] [--sample N]
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean, median

import numpy as np

import belie
from belie.core.verdicts import CONTRADICTION, LABELS, Label, Reading, Verdict
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.evaluation.scores import score_ratings
from belie.inference.panels import default_checkpoint
from belie.language.knowledge import Language
from benchmarks.judge_sets import EQUATE, Highlights, corpus, corrected_sick, esnli, sampled, xnli

EN, DE, CS = Language
STRICT, SCENE = Reading
Row = tuple[str, int, str, str, str]  # set, pairs, bare checkpoint, belie, target
Words = set[tuple[int, int]]


def bare(texts: Sequence[tuple[str, str]], language: Language, reading: Reading = STRICT) -> np.ndarray:
    return belie.load_model(default_checkpoint(reading, language, language)).predict(texts)


def accuracies(pairs: Sequence[Pair], language: Language, reading: Reading = STRICT, two_way: bool = False):
    """The bare checkpoint's and belie's. A two-way set is scored as entailed or not."""
    texts = [pair.texts for pair in pairs]
    alone = [LABELS[column] for column in bare(texts, language, reading).argmax(axis=1)]
    judged = [verdict.label for verdict in belie.judge_all(texts, reading=reading, links=False)]
    key = (lambda label: label is Label.ENTAILMENT) if two_way else str
    return [
        mean(key(label) == key(pair.label) for label, pair in zip(labels, pairs, strict=True))
        for labels in (alone, judged)
    ]


def row(name: str, count: int, shares: Sequence[float], target: str = "") -> Row:
    return name, count, f"{shares[0]:.1%}", f"{shares[1]:.1%}", target


def labelled(
    name: str, pairs: Sequence[Pair], language: Language, target: str = "", reading: Reading = STRICT
) -> Row:
    return row(name, len(pairs), accuracies(pairs, language, reading), target)


def pairs(most: int | None) -> Iterator[Row]:
    for language in Language:
        yield labelled(
            f"pairs, {language}", sampled(corpus(f"benchmarks/pairs/{language}.jsonl"), most), language, "90%"
        )


def own_pairs(most: int | None) -> Iterator[Row]:
    for language in Language:
        written = read_corpus(Path(__file__).with_name("data") / f"pairs-{language}.tsv")
        yield labelled(f"our own pairs, {language}", sampled(list(written), most), language, "85%")


def equate(most: int | None) -> Iterator[Row]:
    scores, total = [], 0
    for name in EQUATE:
        whole = corpus(f"corpora/equate/{name}.csv")
        part = sampled(whole, most)
        scores.append(accuracies(part, EN, two_way=len({pair.label for pair in whole}) < len(LABELS)))
        total += len(part)
        yield row(
            f"EQUATE {name}", len(part), scores[-1], {"AWPNLI": "80%", "StressTest": "92%"}.get(name, "")
        )
    yield row("EQUATE, mean of five", total, np.mean(scores, axis=0), "80%")


def sick(most: int | None) -> Iterator[Row]:
    yield labelled("corrected SICK, strict", sampled(corrected_sick(), most), EN, "86%")


def snli(most: int | None) -> Iterator[Row]:
    test = sampled(corpus("corpora/snli/snli_1.0_test.jsonl.gz"), most)
    yield labelled("SNLI test, scene", test, EN, "91%", SCENE)


def german(most: int | None) -> Iterator[Row]:
    yield labelled("XNLI German test", sampled(xnli("de-test"), most), DE, "81%")


def joci(most: int | None) -> Iterator[Row]:
    for part, target in ("A", "0.84; 0.70"), ("B", "0.70; 1.40"):
        test = sampled(corpus(f"corpora/joci/{part}.test.csv"), most)
        texts, gold = [pair.texts for pair in test], [pair.rating for pair in test]
        rated = [verdict.plausibility for verdict in belie.judge_all(texts, reading=SCENE, links=False)]
        scores = (score_ratings(gold, ratings) for ratings in (bare(texts, EN, SCENE) @ [5, 3, 1], rated))
        shown = (f"{score.spearman:.3f}; {score.mse:.2f}" for score in scores)
        yield f"JOCI {part} test, scene: rho; MSE", len(test), *shown, target


def highlights(most: int | None) -> Iterator[Row]:
    cases = sampled(esnli(), most)
    verdicts = belie.judge_all([case[:2] for case in cases], reading=SCENE)
    marks = map(differing_words, cases), map(linked_words, cases, verdicts, strict=True)
    differing, linked = (f"{word_f1(cases, list(marked)):.3f}" for marked in marks)
    yield "e-SNLI highlights, F1", len(cases), f"{differing} (the words that differ)", linked, "0.55"


def differing_words(case: Highlights) -> Words:
    sides = [[word.strip(".,").lower() for word in text.split(" ")] for text in case[:2]]
    return {
        (side, at) for side in (0, 1) for at, word in enumerate(sides[side]) if word not in sides[1 - side]
    }


def linked_words(case: Highlights, verdict: Verdict) -> Words:
    return {
        (side, at)
        for link in verdict.links
        for side, span in enumerate((link.premise, link.hypothesis))
        if span
        for at, word in enumerate(re.finditer("[^ ]+", case[side]))
        if word.start() < span.end and span.start < word.end()
    }


def word_f1(cases: Sequence[Highlights], marks: Sequence[Words]) -> float:
    right = sum(len(case.marked & marked) for case, marked in zip(cases, marks, strict=True))
    return 2 * right / (sum(len(case.marked) for case in cases) + sum(map(len, marks)))


def symmetry(most: int | None) -> Iterator[Row]:
    texts = [pair.texts for pair in sampled(corrected_sick(), most)]
    ways = texts, [pair[::-1] for pair in texts]
    alone = [bare(way, EN).argmax(axis=1) == CONTRADICTION for way in ways]
    judged = [
        np.array([verdict.label is Label.CONTRADICTION for verdict in belie.judge_all(way, links=False)])
        for way in ways
    ]
    shares = [(one ^ other).sum() / (one | other).sum() for one, other in (alone, judged)]
    yield row("SICK contradictions that hold one way only", len(texts), shares, "none")


def ctkfacts(most: int | None) -> Iterator[Row]:
    yield labelled("CTKFacts (Czech paragraphs)", sampled(corpus("corpora/ctkfacts/export.jsonl"), most), CS)


def negation(most: int | None) -> Iterator[Row]:
    for name, reading in ("MNLI", STRICT), ("SNLI", SCENE):
        test = sampled(corpus(f"corpora/negation/{name}.txt"), most)
        yield labelled(f"negation, {name}, {reading}", test, EN, reading=reading)


def speed(most: int | None) -> Iterator[Row]:
    """Each round has pairs of its own, as belie remembers the sentences that it has analysed."""
    from belie.models.checkpoints import fetch
    from benchmarks.runtime import ROUNDS, cross_encoder, timed

    size = min(most or 192, 192)
    for name, source, language in ("SICK", corrected_sick(), EN), ("XNLI German", xnli("de-test"), DE):
        texts = [pair.texts for pair in sampled(source, 2 * size * (ROUNDS + 1))]
        batches = (texts[start : start + size] for start in range(0, len(texts), size))
        peer = cross_encoder(fetch(default_checkpoint(STRICT, language, language)), "float32")
        for links, target in (False, "2 times"), (True, "no slower"):
            runs = peer, lambda batch, links=links: belie.judge_all(batch, links=links)
            rounds = [
                [timed(run, batch) for run in runs]
                for _, batch in zip(range(ROUNDS + 1), batches, strict=False)
            ]
            theirs, ours = (size / median(times) for times in zip(*rounds[1:], strict=True))
            title = f"pairs a second, {name}" + ", with links" * links
            yield (
                title,
                size,
                f"{theirs:.1f} (CrossEncoder fp32)",
                f"{ours:.1f} ({ours / theirs:.1f} times)",
                target,
            )


PARTS: dict[str, Callable[[int | None], Iterator[Row]]] = {
    part.__name__: part
    for part in (
        pairs,
        own_pairs,
        equate,
        sick,
        snli,
        german,
        joci,
        highlights,
        symmetry,
        ctkfacts,
        negation,
        speed,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART", help=", ".join(PARTS)
    )
    parser.add_argument(
        "--sample", type=int, metavar="N", help="at most N pairs of a set, drawn with a fixed seed"
    )
    options = parser.parse_args()
    print("| set | pairs | bare checkpoint | belie | target |\n|---|---|---|---|---|")
    for part in options.only:
        for cells in PARTS[part](options.sample):
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
