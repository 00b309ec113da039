"""Builds a checkpoint's graph: fp32 first, then int8, which is kept only if the two agree here."""

import json
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from belie.core.progress import progress
from belie.models.agreement import agree, sample_sequences
from belie.models.architectures import Weights
from belie.models.batches import EMBEDDINGS, Tokens, token_limit
from belie.models.classifier import run_checked
from belie.models.dense import Channels, Dense, FloatDense, Int8Dense
from belie.models.encoder import Encoder
from belie.models.engine import Engine
from belie.models.graph import Graph, Value
from belie.models.recipes import Recipe
from belie.models.tokenizing import Windows

_WEIGHT_LEVELS = (127, 63)  # x86 without VNNI saturates on full-range weights, but not on seven bits


def build(recipe: Recipe, source: Path, config: dict[str, Any], target: Path) -> None:
    print(f"Tuning {recipe.name} for this processor. This happens once.", file=sys.stderr)
    weights = Weights(source, recipe.adapter)
    windows = Windows(source, token_limit(config))
    calibration, trial = sample_sequences(windows, recipe.classify)

    def write(stem: str, dense: Dense) -> tuple[Graph, dict[str, Value]]:
        graph = Graph(target / f"{stem}.onnx")
        encoder = Encoder(graph, dense, config, weights)
        outputs = encoder.classify() if recipe.classify else encoder.embed()
        graph.save(outputs)
        return graph, outputs

    def engine(stem: str) -> Engine:
        return Engine(target / f"{stem}.onnx", config, prepack=False)

    with progress("Building the model", 4) as advance:
        _copy_tables(source, config, weights, target)
        watched = FloatDense()
        graph, _ = write("fp32", watched)
        advance(1)
        chosen = "fp32"
        if recipe.quantize:
            exact = run_checked(recipe.name, engine("fp32").run, trial)
            advance(1)
            graph.save(watched.inputs, target / "watch.onnx")
            seen = _calibrate(engine("watch"), calibration)
            advance(1)
            for levels in _WEIGHT_LEVELS:
                write("int8", Int8Dense(seen, weight_levels=levels))
                if agree(exact, engine("int8").run(trial)):
                    chosen = "int8"
                    break
            else:
                print(
                    f"{recipe.name}: int8 disagrees with fp32 here, so it will run in fp32.", file=sys.stderr
                )
    for path in [*target.glob("*.onnx"), *target.glob("*.data")]:
        if path.stem != chosen:
            path.unlink()


def _copy_tables(source: Path, config: dict[str, Any], weights: Weights, target: Path) -> None:
    (target / "config.json").write_text(json.dumps(config))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    used = (True, config.get("position_biased_input", True), f"embeddings.{EMBEDDINGS[2]}.weight" in weights)
    for table, is_used in zip(EMBEDDINGS, used, strict=True):
        if is_used:
            np.save(target / f"{table}.npy", weights.stored(f"embeddings.{table}.weight"))


def _calibrate(engine: Engine, sequences: list[Tokens]) -> dict[str, Channels]:
    summaries = defaultdict(list)
    for _, outputs in engine.batches(sequences):
        for name, rows in outputs.items():
            summaries[name].append((rows.min(axis=0), rows.max(axis=0), rows.mean(axis=0)))
    stacked = {name: np.array(batches) for name, batches in summaries.items()}
    return {
        name: Channels(rows[:, 0].min(axis=0), rows[:, 1].max(axis=0), rows[:, 2].mean(axis=0))
        for name, rows in stacked.items()
    }
