"""Pairs a second in belie's training loop, beside a plain padded PyTorch loop on the same network.

python -m benchmarks.training [MODEL...] [--pairs N] [--device cuda]
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from belie.core.verdicts import LABELS
from belie.language.knowledge import Language
from belie.models.devices import Device
from belie.models.trained.card import Architecture
from belie.models.trained.networks import NETWORKS, Sentences
from belie.models.trained.sequences import WordPairs
from belie.models.trained.vectors import split_words
from belie.training import loop
from belie.training.examples import Data, Examples
from belie.training.runs import claimed
from belie.training.settings import settle
from belie.training.word_vectors import vectors_for
from benchmarks.judge_sets import corpus, sampled


def plain_epoch(network, examples: Examples, vectors, settings, device: Device) -> Callable[[], None]:
    """Shuffled batches, split and padded as they are drawn, in fp32 with the stock optimizer."""
    words = sorted({word for pair in examples.texts for text in pair for word in split_words(text)})
    ids, table = (
        {word: row for row, word in enumerate(words)},
        torch.from_numpy(vectors(words)).to(device.value),
    )
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate)

    def side(texts) -> Sentences:
        rows = [torch.tensor([ids[word] for word in split_words(text)]) for text in texts]
        padded = pad_sequence(rows, batch_first=True, padding_value=-1).to(device.value)
        return Sentences(table[padded], padded >= 0)

    def epoch() -> None:
        order = random.Random(0).sample(range(len(examples.pairs)), len(examples.pairs))
        for start in range(0, len(order), settings.batch_size):
            rows = order[start : start + settings.batch_size]
            logits = network(*map(side, zip(*(examples.texts[row] for row in rows), strict=True)))
            loss = torch.nn.functional.cross_entropy(
                logits, torch.tensor(examples.targets[rows]).to(device.value)
            )
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimizer.step()
            loss.item()

    return epoch


def rates(model: Architecture, examples: Examples, device: Device, clock: Callable[[], float]) -> list[float]:
    settings, data = settle(model, Language.ENGLISH, False, 0), Data("SNLI", examples, examples, Counter())
    with (
        tempfile.TemporaryDirectory() as folder,
        claimed(Path(folder), [], print) as run,
        loop.seeded(0, device),
    ):
        vectors = vectors_for(data, settings, run)
        inputs = WordPairs(examples.texts, vectors, device.value)

        def network():
            return NETWORKS[model](vectors.width, settings.hidden, settings.dropout).to(device.value)

        def tuned(bf16: bool) -> Callable[[], None]:
            return loop.Trainer(
                loop.Task(network(), inputs, inputs, bf16), data, settings, run, device
            ).train_epoch

        def rate(make: Callable[[], Callable[[], None]]) -> float:
            seconds = []
            for epoch in (make(), make()):  # the first also compiles a kernel for each shape
                start = clock()
                epoch()
                seconds.append(clock() - start)
            return len(examples.pairs) / min(seconds)

        return [
            rate(lambda: plain_epoch(network(), examples, vectors, settings, device)),
            rate(lambda: tuned(False)),
            rate(lambda: tuned(True)) if loop.has_bf16(device) else float("nan"),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Architecture, default=list(NETWORKS))
    parser.add_argument("--pairs", type=int, default=4096)
    parser.add_argument("--device", type=Device, default=Device.CPU)
    parser.add_argument(
        "--cpu-time", action="store_true", help="count processor time, for one thread on a busy machine"
    )
    options = parser.parse_args()
    pairs = sampled(corpus("corpora/snli/train-sample.jsonl"), options.pairs)
    examples = Examples(pairs, tuple(LABELS))
    print("| model | plain loop | belie in fp32 | belie in bf16 |\n|---|---|---|---|")
    for model in options.models:
        found = rates(
            model, examples, options.device, time.process_time if options.cpu_time else time.perf_counter
        )
        print(f"| `{model}` | {' | '.join(f'{rate:,.0f}' for rate in found)} |", flush=True)


if __name__ == "__main__":
    main()
