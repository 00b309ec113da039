"""Who weighs a pair: a checkpoint, the heads fitted for it, and arithmetic."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from belie.core.errors import ModelError
from belie.core.files import StrPath
from belie.core.verdicts import LABELS, Label, Reading
from belie.inference.arithmetic.proofs import Proof
from belie.inference.arithmetic.proving import brings_numeral, prove_all
from belie.inference.excerpts import Excerpt
from belie.inference.features import gather
from belie.inference.frames import Pair
from belie.inference.heads import FILE_NAME, SHIPPED, Heads, chance, read_heads, score
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL, SCENE
from belie.models.loading import load_model
from belie.models.protocol import Floats, PairModel, Readout

ANY_CHECKPOINT = "any"
_UNPROVEN = 0.3  # the most support for a number that the premise does not give
_SPECIALISTS = {(Reading.STRICT, Language.ENGLISH): ENGLISH, (Reading.SCENE, Language.ENGLISH): SCENE}

Question = tuple[Excerpt, Excerpt]


@dataclass(frozen=True, slots=True)
class Opinion:
    premise: Excerpt
    hypothesis: Excerpt
    clash: float  # the chance of a contradiction, which is the same in both directions
    support: float  # the chance of entailment if there is no contradiction
    apart: bool  # they would clash if they were about the same thing
    rating: float | None
    proof: Proof | None = None


class Remembering(PairModel):
    """Reads each pair once. Arithmetic and links ask much that the heads have asked already."""

    def __init__(self, model: PairModel) -> None:
        self.name, self._model = model.name, model
        self._rows: dict[tuple[str, str], tuple[Floats, Floats]] = {}

    def read(self, pairs: Iterable[tuple[str, str]]) -> Readout:
        asked = list(pairs)
        if not asked:
            return Readout(np.empty((0, len(LABELS)), np.float32), np.empty((0, 0), np.float32))
        if new := [pair for pair in dict.fromkeys(asked) if pair not in self._rows]:
            readout = self._model.read(new)
            if np.isnan(readout.logits).any():
                raise ModelError(f"{self.name}: returned NaN, so its weights are broken. Use another model.")
            self._rows.update(zip(new, zip(readout.logits, readout.states, strict=True), strict=True))
        return Readout(*map(np.stack, zip(*(self._rows[pair] for pair in asked), strict=True)))


@dataclass(frozen=True, slots=True)
class Panel:
    model: PairModel
    heads: Heads

    def weigh(self, questions: Sequence[Question]) -> list[Opinion]:
        """Both directions of each pair are read, so asking for both costs the checkpoint nothing."""
        pairs = [(premise.wording, hypothesis.wording) for premise, hypothesis in questions]
        evidence, heads = gather(pairs, self.model), self.heads
        ordered = evidence.ordered
        clashes = chance(heads.clash, ordered)
        referents = np.ones(len(pairs)) if heads.referent is None else chance(heads.referent, ordered)
        supports = chance(heads.support, evidence.given)
        ratings = (
            [None] * len(pairs) if heads.rating is None else score(heads.rating, evidence.given).tolist()
        )
        opinions = []
        for question, clash, referent, support, rating, proofs in zip(
            questions,
            clashes.tolist(),
            referents.tolist(),
            supports.tolist(),
            ratings,
            self._proofs(pairs),
            strict=True,
        ):
            # A clash between different things leaves the pair neutral, so it counts against support.
            support *= (1 - clash) / max(1 - clash * referent, 1e-9)
            if support > _UNPROVEN and _brings_numeral(question):
                support = _UNPROVEN  # unless arithmetic proves it below
            apart = clash > 0.5 >= clash * referent
            opinion = Opinion(question[0], question[1], clash * referent, support, apart, rating)
            opinions.append(_corrected(opinion, *proofs))
        return opinions

    def _proofs(self, pairs: Sequence[Pair]) -> list[tuple[Proof | None, Proof | None]]:
        """For each pair, the proof as given, and the one with the longer text first."""
        ordered = [pair if pair[0].rank >= pair[1].rank else (pair[1], pair[0]) for pair in pairs]
        asked = list(dict.fromkeys([*pairs, *ordered]))
        texts = [(first.text, second.text) for first, second in asked]
        languages = [(first.language, second.language) for first, second in asked]
        proofs = dict(zip(asked, prove_all(texts, languages, self.model), strict=True))
        return [(proofs[pair], proofs[turned]) for pair, turned in zip(pairs, ordered, strict=True)]


def _brings_numeral(question: Question) -> bool:
    first, second = (side.wording for side in question)
    return brings_numeral((first.text, second.text), (first.language, second.language))


def _corrected(opinion: Opinion, given: Proof | None, ordered: Proof | None) -> Opinion:
    """Arithmetic overrules the heads. One fixed order decides on a clash, which keeps it symmetric."""
    if ordered and ordered.label is Label.CONTRADICTION:
        if not (given and given.label is Label.CONTRADICTION):
            given = replace(ordered, premise=ordered.hypothesis, hypothesis=ordered.premise)
        return replace(opinion, clash=max(opinion.clash, ordered.confidence), rating=None, proof=given)
    if ordered:
        opinion = replace(opinion, clash=min(opinion.clash, (1 - ordered.confidence) / 2), rating=None)
    if given is None or given.label is Label.CONTRADICTION or opinion.clash > 0.5:
        return opinion
    follows = given.label is Label.ENTAILMENT
    support = (
        max(opinion.support, given.confidence) if follows else min(opinion.support, 1 - given.confidence)
    )
    return replace(opinion, support=support, rating=None, proof=given)


def default_checkpoint(reading: Reading, first: Language, second: Language) -> str:
    return _SPECIALISTS.get((reading, first), MULTILINGUAL) if first is second else MULTILINGUAL


def load_panel(model: StrPath | PairModel | Panel, reading: Reading) -> Panel:
    """A folder with a heads file brings its own heads. An unknown checkpoint gets stateless ones."""
    if isinstance(model, Panel):
        return model
    if isinstance(model, str | os.PathLike):
        if (path := Path(model) / FILE_NAME).is_file():
            ((checkpoint, heads),) = read_heads(path).items()
            return Panel(load_model(checkpoint), heads)
        model = load_model(model)
    shipped = _shipped()
    return Panel(model, shipped.get(f"{reading} {model.name}") or shipped[f"{reading} {ANY_CHECKPOINT}"])


@cache
def _shipped() -> dict[str, Heads]:
    return read_heads(SHIPPED)
