"""Score `check` beside the usual recipe: claims against real reports, RAGTruth summaries, and time.

Usage: BELIE_DATA=FOLDER python -m benchmarks.claims [--only PART...] [--sample N] [--no-recipe]
"""

import argparse
import os
import time
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path

import numpy as np

import belie
from belie.core.claims import Claim, Standing
from belie.core.verdicts import CONTRADICTION, ENTAILMENT
from belie.documents.reading import read_documents
from benchmarks import recipe
from weights import claims

Checker = Callable[[belie.Document], Iterable[Claim]]
Checkers = Mapping[str, Callable[[claims.Source], Checker]]


def with_belie(source: claims.Source) -> Checker:
    sources = belie.Sources(source)
    assert sources.index.entries  # indexing is put off until first use, and is timed apart
    return lambda text: belie.check(text, against=sources).claims


def with_recipe(source: claims.Source, models=recipe.on_our_runtime) -> Checker:
    """Each sentence against its nearest source sentences. The surest reading above one half decides."""
    document = read_documents(source)[0][0]
    embed, predict = models(recipe.checkpoint(document.language))
    known = embed([statement.text for statement in document.statements])

    def check(text: belie.Document) -> Iterable[Claim]:
        asked = embed([statement.text for statement in text.statements])
        for statement, cosines in zip(text.statements, asked @ known.T, strict=True):
            rows = np.argsort(-cosines)[: recipe.NEIGHBOURS]
            near = [document.statements[row] for row in rows if cosines[row] >= recipe.LEAST_COSINE]
            verdict, confidence, evidence = Standing.UNVERIFIED, recipe.ALARM, ()
            for one, chances in zip(
                near, predict([(one.text, statement.text) for one in near]) if near else (), strict=True
            ):
                for column, standing in (
                    (ENTAILMENT, Standing.SUPPORTED),
                    (CONTRADICTION, Standing.CONTRADICTED),
                ):
                    if chances[column] >= confidence:
                        verdict, confidence, evidence = standing, chances[column], (one.passage(),)
            yield Claim(statement.text, *statement.source, verdict, confidence, "", evidence)

    return check


def reports(checkers: Checkers, data: Path, sample: int | None) -> None:
    print("Claims against real reports: right; other claims called contradicted")
    for name, indexed in checkers.items():
        scores = []
        for trial in islice(claims.reports(data), sample):
            text = trial.texts[0]
            found = list(indexed(trial.source)(belie.Document.from_text(text.text)))
            own = [label.score(found) for label in text.labels]
            scores += own
            print(f"  {name:7}{claims.summary(own)}  {trial.name}")
        print(f"  {name:7}{claims.summary(scores)}  all")


def summaries(checkers: Checkers, data: Path, sample: int | None) -> None:
    print("RAGTruth summaries: balanced accuracy; flagged among the labelled; flagged among the clean")
    for name, indexed in checkers.items():
        outcomes = []
        for trial in islice(claims.summaries(data), sample):
            check = indexed(trial.source)
            for text in trial.texts:
                verdicts = [claim.verdict for claim in check(belie.Document.from_text(text.text))]
                outcomes.append((bool(text.labels), any(one is not Standing.SUPPORTED for one in verdicts)))
        print(f"  {name:7}{claims.balanced(outcomes)}")


def speed(checkers: Checkers, data: Path, _: int | None) -> None:
    print(
        "Seconds to index Apple's 80-page 10-K; to check its 40 claims. The recipe runs on CrossEncoder fp32."
    )
    trial = next(claims.reports(data))
    for name, indexed in checkers.items():
        if indexed is with_recipe:
            loaded = recipe.on_cross_encoder(recipe.ENGLISH)
            indexed = lambda source, loaded=loaded: with_recipe(source, lambda _: loaded)  # noqa: E731
        warm = belie.Document.from_text("The models are loaded before the clock starts.")
        list(indexed(warm)(warm))
        start = time.perf_counter()
        check = indexed(trial.source)
        ready = time.perf_counter()
        list(check(belie.Document.from_text(trial.texts[0].text)))
        print(f"  {name:7}{ready - start:7.1f};{time.perf_counter() - ready:7.1f}")


PARTS = {part.__name__: part for part in (speed, reports, summaries)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--sample", type=int, metavar="N", help="use the first N sources of each set")
    parser.add_argument("--no-recipe", action="store_true")
    options = parser.parse_args()
    checkers = {"belie": with_belie} | ({} if options.no_recipe else {"recipe": with_recipe})
    for name in options.only:
        PARTS[name](checkers, Path(os.environ["BELIE_DATA"]), options.sample)


if __name__ == "__main__":
    main()
