"""Training `head`: the judge's own heads, on a frozen checkpoint."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from belie.core.progress import progress
from belie.core.verdicts import LABELS, Label, Reading
from belie.evaluation.scores import score_labels
from belie.inference.features import WIDTH, Evidence
from belie.inference.fitting import fit_chance, fit_heads, read_evidence
from belie.inference.heads import FILE_NAME, Heads, chance, serialized
from belie.inference.judge import judge_all
from belie.inference.panels import Panel, Remembering, load_panel
from belie.language.knowledge import Language
from belie.models.devices import Device
from belie.models.loading import load_model
from belie.models.protocol import Integers, PairModel
from belie.models.trained.linear import Layer
from belie.models.trained.storage import WEIGHTS, read_arrays, write_arrays
from belie.training.choosing import Candidate, choose, logistic_layer
from belie.training.examples import Data, Examples
from belie.training.runs import Fitted, Run
from belie.training.settings import Settings

_STRENGTHS = (0.05, 0.1, 0.2, 0.4)  # how far the checkpoint's state counts beside the features
_CHUNK = 512


def fit_head(data: Data, settings: Settings, run: Run, device: Device | str | None) -> Fitted:
    training, validation = data.training, data.validation
    checkpoint = load_model(settings.checkpoint, device=device)
    stock = load_panel(checkpoint, Reading.STRICT).heads
    evidence = _evidence(training.texts, settings.language, checkpoint, run)
    remembering = Remembering(checkpoint)
    with progress("Reading the validation pairs"):
        held = read_evidence(validation.texts, settings.language, remembering)

    def fit(used: Integers, strength: float) -> Candidate[Heads]:
        part = Evidence(evidence.given[used], evidence.turned[used], evidence.longer_first[used])
        heads = _heads(part, [training.gold[row] for row in used], training.single, stock, strength)
        return Candidate(heads, _accuracy(heads, held, validation))

    heads, history = choose(fit, _STRENGTHS, training, settings.seed)
    (run.output / FILE_NAME).write_bytes(serialized({settings.checkpoint: heads}))
    write_arrays(run.output / WEIGHTS, _last_layer(evidence, training).arrays())
    verdicts = judge_all(
        validation.texts, language=settings.language, model=Panel(remembering, heads), links=False
    )
    chances = [[verdict.probabilities[label] for label in LABELS] for verdict in verdicts]
    said = [verdict.label for verdict in verdicts]
    return Fitted(score_labels(validation.gold, chances, predicted=said, single=validation.single), history)


def _evidence(texts: Sequence[tuple[str, str]], language: Language, model: PairModel, run: Run) -> Evidence:
    """This takes nearly all the time, so each chunk is kept for resuming."""
    chunks = []
    with progress("Reading the training pairs", len(texts)) as advance:
        for start in range(0, len(texts), _CHUNK):
            path, chunk = run.scratch / f"evidence-{start}.safetensors", texts[start : start + _CHUNK]
            if not path.exists():
                write_arrays(path, asdict(read_evidence(chunk, language, model)))
            chunks.append(read_arrays(path)[0])
            advance(len(chunk))
    return Evidence(**{name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]})


def _heads(
    evidence: Evidence, gold: Sequence[str], single: Label | None, stock: Heads, states: float
) -> Heads:
    """What a corpus with two classes cannot teach stays as the judge has it."""
    if single is None:
        return fit_heads(evidence, [Label(label) for label in gold], states=states)
    truth = np.array(gold) == single
    if single is Label.CONTRADICTION:
        return Heads(fit_chance(evidence.ordered, truth, states=states), stock.support)
    return replace(stock, support=fit_chance(evidence.given, truth, states=states))


def _accuracy(heads: Heads, evidence: Evidence, examples: Examples) -> float:
    """Of the heads alone. Arithmetic would overrule every candidate alike."""
    clashes, follows = (
        chance(heads.clash, evidence.ordered) > 0.5,
        chance(heads.support, evidence.given) > 0.5,
    )
    said = np.column_stack([~clashes & follows, ~clashes & ~follows, clashes])
    return float((said & examples.members[examples.targets]).any(axis=1).mean())


def _last_layer(evidence: Evidence, training: Examples) -> Layer:
    """`scan` and `check` also ask the checkpoint directly, one way round. This fits that reading too."""
    states = evidence.given[:, WIDTH:]
    means, spreads = states.mean(axis=0), np.maximum(states.std(axis=0), 0.01)
    layer = logistic_layer((states - means) / spreads, training.targets, training.members, 0.01)
    return Layer(layer.weights / spreads[:, None], layer(-means / spreads))
