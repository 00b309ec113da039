"""belie attention"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from belie.core.errors import InputError, needs_extra
from belie.core.files import StrPath
from belie.core.records import Record
from belie.core.verdicts import LABELS
from belie.inference.judge import check_text
from belie.models.loading import load_trained
from belie.models.trained.card import Architecture, read_card
from belie.models.trained.vectors import split_words

MOST_WORDS = 150  # of one side: more cannot be read in a picture


@dataclass(frozen=True, slots=True)
class Attention(Record):
    label: str
    probabilities: Mapping[str, float]
    premise: list[str]
    hypothesis: list[str]
    weights: list[list[float]]  # for each word of the hypothesis, over the premise; each row sums to 1


def attention(premise: str, hypothesis: str, *, model: StrPath, out: StrPath | None = None) -> Attention:
    """Where a trained `attention` or `esim` model looks. ``out`` names a heat map: PNG, SVG or PDF."""
    with needs_extra("train", "Showing attention"):
        from belie.models.trained.neural import NetworkModel
        from belie.training.pictures import draw_heat_map

    for side, text in {"premise": premise, "hypothesis": hypothesis}.items():
        check_text(text, f"The {side}")
        if out and (count := len(split_words(text))) > MOST_WORDS:
            raise InputError(f"The {side} has {count:,} words, and a picture holds {MOST_WORDS}. Shorten it.")
    card = read_card(model)
    if card is None or card.model not in (Architecture.ATTENTION, Architecture.ESIM):
        raise InputError(f"{model}: has no attention to show. Name a folder trained as attention or esim.")
    network = load_trained(Path(model), card)
    assert isinstance(network, NetworkModel)
    chances = network.predict([(premise, hypothesis)])[0].tolist()
    if single := card.singled_out:
        chances = [chances[LABELS.index(single)], 1 - chances[LABELS.index(single)]]
    probabilities = dict(zip(card.labels, chances, strict=True))
    label = max(probabilities, key=probabilities.__getitem__)
    weights, words = network.attention(premise, hypothesis), (split_words(premise), split_words(hypothesis))
    if out:
        draw_heat_map(weights, *words, f"{card.model}: {label}, {probabilities[label]:.0%}", Path(out))
    return Attention(label, probabilities, *words, weights.tolist())
