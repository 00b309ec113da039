"""What a cluster costs for each task and each report, and how a scan grows with its folder.

Usage: BELIE_DATA=FOLDER python -m benchmarks.cluster overhead|growth [--times N ...]
"""

import argparse
import os
import pickle
import random
import re
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

import numpy as np
from distributed import Client, LocalCluster

import belie
from belie.jobs.chunks import job
from belie.models.batches import Tokens
from belie.models.engine import Engine

ROOT = Path(__file__).parents[1]
TASKS, REPORTS, WORKERS = 500, 10_000, 100
DOCUMENTS = 2  # at the smallest size


def overhead() -> None:
    """The client and the scheduler share this process, so its processor time is all that is serial."""
    (report,) = Path(os.environ["BELIE_DATA"], "documents").glob("*/*KION*.pdf", case_sensitive=False)
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "memory_limit": 0,
        "silence_logs": 50,
    }
    with LocalCluster(n_workers=1, threads_per_worker=1, **settings) as own, Client(own) as client:
        belie.scan(ROOT / "examples/report.pdf", cluster=client)  # the worker loads its models
        with job("benchmark", None, cluster=client) as running:
            wall, serial = time.perf_counter(), time.process_time()
            running.map("Echoing", list, [f"{n} " * 20 for n in range(TASKS * 128)], size=128)
            wall, serial = time.perf_counter() - wall, time.process_time() - serial
        print(f"echoing 128 texts: {1000 * wall / TASKS:.1f} ms, {1000 * serial / TASKS:.1f} ms serial")

        (before,) = client.run(time.process_time).values()
        # The scheduler's share is that of two tasks. Its upkeep while it waits does not grow with the work.
        serial = 2 * serial / TASKS - time.thread_time()
        result = belie.scan(report, cluster=client)
        serial += time.thread_time()
        (after,) = client.run(time.process_time).values()
    print(f"{report.name}: {after - before:.1f} s on the worker, {serial:.2f} s serial")
    print(f"  the client keeps {_megabytes(result):.1f} MB of it")
    parallel, serial = REPORTS * (after - before) / WORKERS / 60, REPORTS * serial / 60
    print(f"{REPORTS:,} reports on {WORKERS} workers: {parallel:.0f} min of theirs, {serial:.0f} min serial")


def _megabytes(result: object) -> float:
    packed = pickle.dumps(result)
    tracemalloc.start()
    _copy = pickle.loads(packed)
    return tracemalloc.get_traced_memory()[0] / 2**20


def documents(count: int) -> Iterator[belie.Document]:
    """The project's English samples over and over, with other figures and a fifth of their words swapped."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("weights/data/documents/en/*.md"))]
    chance, words = random.Random(0), re.findall(r"\b[a-z]{5,}\b", " ".join(texts))

    def changed(found: re.Match[str]) -> str:
        if found[0].isdigit():
            return found[0] if len(found[0]) == 4 else "".join(chance.choices("123456789", k=len(found[0])))
        return chance.choice(words) if chance.random() < 0.2 else found[0]

    for number, text in enumerate(islice(cycle(texts[:DOCUMENTS]), count)):
        yield belie.Document.from_text(re.sub(r"\d+|\b[a-z]{5,}\b", changed, text), name=f"{number}.md")


def growth(times: Sequence[int]) -> None:
    """All by one author, the worst case. The models' time is linear in their inputs, so those are counted."""
    vectors = np.random.default_rng(0).standard_normal((8191, 384), np.float32)
    asked: Counter[bool] = Counter()

    def stand_in(engine: Engine, sequences: Sequence[Tokens]) -> dict[str, np.ndarray]:
        asked["MiniLM" in str(engine._graph)] += len(sequences)
        states = np.array([vectors[np.array(tokens.ids) % len(vectors)].sum(axis=0) for tokens in sequences])
        if "MiniLM" in str(engine._graph):
            return {"states": states}
        return {"logits": np.tile(np.float32([0, 3, 0]), (len(states), 1)), "states": np.hstack([states] * 2)}

    with (
        patch.object(Engine, "run", stand_in),
        patch("belie.review.authors._named", lambda: re.compile("(?!)")),
    ):
        belie.scan(ROOT / "examples/report.pdf")
        for factor in times:
            asked.clear()
            start = time.process_time()
            count = belie.scan(list(documents(DOCUMENTS * factor))).coverage.statements
            seconds = time.process_time() - start
            print(
                f"{count:7,} statements {seconds:6.1f} s; a statement: {1000 * seconds / count:.1f} ms, "
                f"{asked[True] / count:.2f} texts embedded, {asked[False] / count:.2f} pairs read",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["overhead", "growth"])
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10, 100])
    options = parser.parse_args()
    overhead() if options.what == "overhead" else growth(options.times)


if __name__ == "__main__":
    main()
