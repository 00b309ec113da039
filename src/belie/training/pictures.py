"""The learning curve, and a heat map of attention."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from belie.core.errors import InputError
from belie.core.files import atomic_path
from belie.models.protocol import Floats
from belie.training.runs import Point

_FORMATS = (".png", ".svg", ".pdf")


def draw_curve(history: Sequence[Point], title: str, path: Path) -> None:
    """By epoch for a neural model, and by the number of training pairs for the others."""
    has_epochs = "epoch" in history[0]
    figure = Figure((9 if has_epochs else 5, 3.4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    panels = figure.subplots(1, 2 if has_epochs else 1, squeeze=False)[0]
    places = [point["epoch" if has_epochs else "pairs"] for point in history]
    has_labels = "validation_accuracy" in history[0]
    scores = [point["validation_accuracy" if has_labels else "validation_mse"] for point in history]
    panels[-1].plot(places, scores, "o-", color="C1")
    panels[-1].set_ylabel("validation accuracy" if has_labels else "validation MSE")
    if has_labels:
        panels[-1].yaxis.set_major_formatter(PercentFormatter(1))
    if has_epochs:
        kept = max(history, key=lambda point: (point["validation_accuracy"], -point["validation_loss"]))
        panels[0].plot(places, [point["loss"] for point in history], "o-", label="training")
        panels[0].plot(places, [point["validation_loss"] for point in history], "o-", label="validation")
        for panel in panels:
            panel.axvline(kept["epoch"], color="grey", linestyle=":", label="epoch kept")
        panels[0].set_ylabel("loss")
        panels[0].legend()
    for panel in panels:
        panel.set_xlabel("epoch" if has_epochs else "training pairs")
        panel.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        panel.grid(alpha=0.3)
    _save(figure, path)


def draw_heat_map(
    weights: Floats, premise: Sequence[str], hypothesis: Sequence[str], title: str, path: Path
) -> None:
    size = max(5, 2.6 + 0.36 * len(premise)), 1.9 + 0.33 * len(hypothesis)
    figure = Figure(size, layout="constrained")
    figure.suptitle(title)
    panel = figure.subplots()
    image = panel.imshow(weights, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    panel.set_xticks(range(len(premise)), premise, rotation=45, ha="right", rotation_mode="anchor")
    panel.set_yticks(range(len(hypothesis)), hypothesis)
    panel.set(xlabel="premise", ylabel="hypothesis")
    figure.colorbar(image, label="attention")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: is no picture's name. End it in {', '.join(_FORMATS)}.")
    with atomic_path(path) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        figure.savefig(scratch, dpi=100)
