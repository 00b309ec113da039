"""Time `--device cuda` beside CrossEncoder on one checkpoint, from texts to probabilities.

Usage: BELIE_DATA=FOLDER python -m benchmarks.gpu [--model NAME]
"""

import argparse
import gzip
import json
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import batched
from pathlib import Path
from statistics import median

import numpy as np
import torch
from sentence_transformers import CrossEncoder

import belie
from belie.models.catalog import ENGLISH
from belie.models.checkpoints import fetch, label_columns, read_config

type Pairs = Sequence[tuple[str, str]]
ROUNDS = 3


def workloads() -> dict[str, Pairs]:
    with gzip.open(Path(os.environ["BELIE_DATA"], "corpora/snli/snli_1.0_test.jsonl.gz"), "rt") as lines:
        pairs = list(dict.fromkeys((row["sentence1"], row["sentence2"]) for row in map(json.loads, lines)))
    groups = batched(pairs, 16, strict=False)
    passages = [(" ".join(premise for premise, _ in group), group[0][1]) for group in groups]
    return {"short pairs": pairs, "passages": passages, "one pair": pairs[:1]}


def seconds(predict: Callable[[Pairs], np.ndarray], pairs: Pairs) -> float:
    predict(pairs)  # the first pass at each shape picks its kernels
    times = []
    for _ in range(ROUNDS if len(pairs) > 1 else 30):
        start = time.perf_counter()
        predict(pairs)
        times.append(time.perf_counter() - start)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=ENGLISH)
    name = parser.parse_args().model
    folder = fetch(name)
    columns = label_columns(name, read_config(folder))
    whole, half = (
        partial(
            CrossEncoder(str(folder), device="cuda", model_kwargs={"dtype": dtype}).predict,
            apply_softmax=True,
            show_progress_bar=False,
        )
        for dtype in (torch.float32, torch.float16)
    )
    ours = belie.load_model(name, device="cuda").predict
    entrants = {
        f"CrossEncoder fp16, batches of {size}": partial(half, batch_size=size) for size in (32, 128, 512)
    }
    print(torch.cuda.get_device_name(), "torch", torch.__version__)
    for workload, pairs in workloads().items():
        exact = whole(pairs, batch_size=128)[:, columns]
        shift = np.abs(ours(pairs) - exact).max(axis=1)
        print(f"{workload} ({len(pairs)}): probabilities differ from fp32 by {shift.max():.4f} at most")
        for entrant, predict in (entrants | {"belie": ours}).items():
            taken = seconds(predict, pairs)
            print(f"  {entrant:36}{len(pairs) / taken:9,.0f} pairs/s {1000 * taken:9.1f} ms", flush=True)


if __name__ == "__main__":
    main()
