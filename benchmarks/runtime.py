"""Time the runtime beside CrossEncoder and a stock ONNX export, on one checkpoint and the same cores.

Usage: BELIE_DATA=FOLDER python -m benchmarks.runtime [--model NAME] [--only speed|labels|start]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from statistics import median

import numpy as np

import belie
from belie.core.cores import allowed_cores
from belie.core.verdicts import LABELS
from belie.corpus.reading import read_corpus
from belie.models.catalog import MULTILINGUAL
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.devices import Device

Pairs = Sequence[tuple[str, str]]
Labeller = Callable[[Pairs], np.ndarray]
DATA = Path(os.environ.get("BELIE_DATA", "."))
AGREEMENT_PAIRS = 700  # a language
ROUNDS = 3


def corpus(name: str, count: int, **options: object) -> list[tuple[str, str]]:
    pairs = [pair.texts for pair in read_corpus(DATA / name, **options) if not pair.blank]
    return random.Random(0).sample(pairs, min(count, len(pairs)))


def workloads(folder: Path) -> dict[str, Pairs]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    report = belie.Document.from_file(DATA / "documents/de/Daimler_Truck_Holding_2023.pdf")
    sentences = [statement.text for statement in report.statements if not statement.row]
    news = corpus("corpora/ctkfacts/export.jsonl", 3000)
    passages = (pair for pair in news if 270 <= len(tokenizer.encode(*pair)) <= 330)
    return {
        "short pairs": corpus("corpora/sick/SICK.txt", 192),
        "report sentences": random.Random(0).sample(list(pairwise(sentences)), 32),
        "300-token passages": list(islice(passages, 8)),
    }


def cross_encoder(folder: Path, dtype: str) -> Labeller:
    import torch
    from sentence_transformers import CrossEncoder

    torch.set_num_threads(allowed_cores())
    model = CrossEncoder(str(folder), device="cpu", model_kwargs={"dtype": getattr(torch, dtype)})
    columns = label_columns(folder.name, read_config(folder))

    def label(pairs: Pairs) -> np.ndarray:
        return (
            model.predict(pairs, convert_to_tensor=True, show_progress_bar=False)[:, columns]
            .argmax(1)
            .numpy()
        )

    return label


def stock_onnx(folder: Path, scratch: Path) -> Labeller:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()
    names, path = ["input_ids", "attention_mask"], str(scratch / "stock.onnx")
    example = tokenizer(["One sentence", "Two"], ["and another", "more"], padding=True, return_tensors="pt")
    axes = {name: {0: "batch", 1: "length"} for name in names}
    torch.onnx.export(
        model,
        tuple(example[name] for name in names),
        path,
        input_names=names,
        dynamic_axes=axes,
        dynamo=False,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = allowed_cores()
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    columns = label_columns(folder.name, read_config(folder))

    def label(pairs: Pairs) -> np.ndarray:
        order = np.argsort([len(premise + hypothesis) for premise, hypothesis in pairs])
        labels = np.empty(len(pairs), int)
        for batch in np.array_split(order, -(-len(pairs) // 32)):
            premises, hypotheses = ([pairs[index][side] for index in batch] for side in (0, 1))
            inputs = tokenizer(premises, hypotheses, padding=True, return_tensors="np")
            labels[batch] = session.run(None, {name: inputs[name] for name in names})[0][:, columns].argmax(1)
        return labels

    return label


def timed(job: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def compare_speed(runtimes: dict[str, Labeller], title: str, pairs: Pairs) -> None:
    labels = {name: run(pairs) for name, run in runtimes.items()}
    agreement = {name: np.mean(given == labels["CrossEncoder fp32"]) for name, given in labels.items()}
    # Rounds are interleaved, so that a slow moment of the machine falls on all alike.
    rounds = [{name: timed(run, pairs) for name, run in runtimes.items()} for _ in range(ROUNDS)]
    rates = {name: len(pairs) / median(times[name] for times in rounds) for name in runtimes}
    for name, run in runtimes.items():
        alone = median(timed(run, [pair]) for pair in pairs[:5])
        print(
            f"| {title} ({len(pairs)}) | {name} | {rates[name]:.1f} | {rates['belie'] / rates[name]:.1f} "
            f"| {1000 * alone:.0f} | {agreement[name]:.1%} |",
            flush=True,
        )


def compare_labels(name: str) -> None:
    """Against belie's fp32 graph, which the tests hold to transformers' logits."""
    sets = {
        "English": corpus("corpora/xnli/en-test.jsonl", AGREEMENT_PAIRS, labels=LABELS),
        "German": corpus("corpora/xnli/de-test.jsonl", AGREEMENT_PAIRS, labels=LABELS),
        "Czech": [
            *corpus("benchmarks/pairs/cs.jsonl", AGREEMENT_PAIRS),
            *sorted(corpus("corpora/ctkfacts/export.jsonl", 3000), key=lambda pair: len(pair[0])),
        ][:AGREEMENT_PAIRS],
    }
    models = belie.load_model(name), belie.load_model(name, quantize=False)
    for language, pairs in sets.items():
        quick, exact = (model.predict(pairs).argmax(axis=1) for model in models)
        print(f"{language}: {np.sum(quick == exact)} of {len(pairs)} labels agree with fp32", flush=True)


def compare_start(name: str, folder: Path) -> None:
    pair = ("Der Umsatz stieg im Jahr 2023.", "Der Umsatz ist 2023 gesunken.")
    peer = (
        "import torch; from sentence_transformers import CrossEncoder; "
        f"print(CrossEncoder({str(folder)!r}, model_kwargs=dict(dtype=torch.float32)).predict([{pair!r}]))"
    )
    chosen = [] if name == MULTILINGUAL else ["--model", name]
    commands = {
        "belie judge": [Path(sys.executable).with_name("belie"), "judge", *pair, *chosen],
        "CrossEncoder": [sys.executable, "-c", peer],
    }
    for title, command in commands.items():
        times = [
            timed(lambda given: subprocess.run(given, check=True, capture_output=True), command)
            for _ in range(ROUNDS)
        ]
        print(f"{title}: {median(times):.2f} s from process start to answer", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=MULTILINGUAL)
    parser.add_argument("--only", choices=["speed", "labels", "start"])
    parser.add_argument("--inputs", nargs="+", type=int, default=[0, 1, 2], help="by place in the table")
    options = parser.parse_args()
    folder, model = fetch(options.model), belie.load_model(options.model)
    print(f"{options.model} on {allowed_cores()} cores")
    if options.only in (None, "speed"):
        from belie.training.loop import has_bf16

        with tempfile.TemporaryDirectory() as scratch:
            runtimes = {
                "belie": lambda pairs: model.predict(pairs).argmax(axis=1),
                "CrossEncoder fp32": cross_encoder(folder, "float32"),
                "stock ONNX export": stock_onnx(folder, Path(scratch)),
            }
        if has_bf16(Device.CPU):  # elsewhere it is emulated, and slower than fp32
            runtimes["CrossEncoder bf16"] = cross_encoder(folder, "bfloat16")
        print(
            "| input | runtime | pairs/s | belie's lead | ms for one pair | agreement |\n" + "|---" * 6 + "|"
        )
        for place, (title, pairs) in enumerate(workloads(folder).items()):
            if place in options.inputs:
                compare_speed(runtimes, title, pairs)
    if options.only in (None, "labels"):
        compare_labels(options.model)
    if options.only in (None, "start"):
        compare_start(options.model, folder)


if __name__ == "__main__":
    main()
