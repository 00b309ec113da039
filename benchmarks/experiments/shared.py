"""What the experiments share: a work folder in which finished steps are kept, tables and plots."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

import belie
from belie.evaluation.comparison import Comparison

# Smaller and shorter than the defaults, so that an experiment takes minutes on one core.
SMALL = {"hidden": 64, "batch_size": 64, "learning_rate": 0.002, "dropout": 0.1, "epochs": 4}


def work_folder(description: str) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path, help="for corpora, models and the plot; what is there is reused")
    folder = parser.parse_args().work
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def trained(folder: Path, corpus, **options) -> Path:
    if not (folder / "training.json").exists():
        belie.train(
            corpus, out=folder, report=lambda line: print(folder.name, line, file=sys.stderr), **options
        )
    card = json.loads((folder / "training.json").read_text())
    print(f"{folder.name}: {card['data']['training_pairs']:,} training pairs", file=sys.stderr)
    return folder


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def print_differences(title: str, comparison: Comparison) -> None:
    rows = [
        [Path(found.first).name, Path(found.second).name, f"{found.difference:+.3f}", f"{found.p:.3f}"]
        for found in comparison.differences
    ]
    print_table([title, "against", "difference", "p"], rows)


def draw_bars(
    path: Path, groups: Sequence[str], panels: Mapping[str, Mapping[str, Sequence[float]]], form: str
) -> None:
    """Each panel has a measure as its name, and for each series one value a group."""
    figure = Figure((9, 3.6), layout="constrained")
    for panel, (measure, series) in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
    ):
        width = 0.85 / len(series)
        for place, (name, values) in enumerate(series.items()):
            bars = panel.bar(
                [group + (place + 0.5) * width - 0.425 for group in range(len(groups))],
                values,
                width,
                label=name,
            )
            panel.bar_label(bars, fmt=form, fontsize=7.5)
        panel.set_xticks(range(len(groups)), groups)
        panel.set_ylabel(measure)
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *panel.get_legend_handles_labels(), loc="outside upper center", ncols=5, frameon=False, fontsize=9
    )
    figure.savefig(path, dpi=90)
