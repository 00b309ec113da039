"""What can be scored: the judge with any model behind it, or a model by itself."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.verdicts import LABELS, Label, Link, Reading
from belie.evaluation.scores import likeliest
from belie.inference.judge import judge_all
from belie.language.knowledge import Language
from belie.models.loading import load_model, load_trained
from belie.models.protocol import PairModel
from belie.models.trained.card import Architecture, read_card
from belie.models.trained.linear import BagModel

JUDGE = "judge"  # names the judge with its own checkpoints, among other models
_CHUNK = 512

type Texts = Sequence[tuple[str, str]]


class Answer(NamedTuple):
    label: Label | None = None
    chances: Sequence[float] = ()
    rating: float | None = None
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    reading: Reading | None  # None outside the judge
    ask: Callable[[Texts, bool], list[Answer]]
    is_trained: bool
    single: Label | None  # the label that a two-class model tells from the rest
    rates: bool  # it gives ratings and no labels

    def answer(self, texts: Texts, *, links: bool = False, task: str = "") -> list[Answer]:
        answers: list[Answer] = []
        with progress(task or f"Scoring {self.name}", len(texts)) as advance:
            for chunk in batched(texts, _CHUNK, strict=False):
                answers += self.ask(chunk, links)
                advance(len(chunk))
        return answers


def entrant(
    model: StrPath | PairModel | None, reading: Reading | str, language: Language | str | None, bare: bool
) -> Entrant:
    if reading not in tuple(Reading):
        raise InputError(f"{reading!r} is no reading. Use {' or '.join(Reading)}.")
    if model == JUDGE and not Path(JUDGE).is_dir():
        model, bare = None, False
    elif model is None and bare:
        raise InputError("--bare: needs a model to score. Name a checkpoint with --model.")
    name = JUDGE if model is None else str(model) if isinstance(model, str | os.PathLike) else model.name
    card = read_card(model) if isinstance(model, str | os.PathLike) else None
    rates = card is not None and card.model.rates
    single = card.singled_out if card else None
    is_bare = card.model is not Architecture.HEAD if card else bare

    def in_judge(texts: Texts, links: bool) -> list[Answer]:
        return [
            Answer(
                verdict.label,
                [verdict.probabilities[label] for label in LABELS],
                verdict.plausibility,
                verdict.links,
            )
            for verdict in judge_all(texts, reading=reading, language=language, model=model, links=links)
        ]

    def alone(texts: Texts, _: bool) -> list[Answer]:
        if isinstance(model, str | os.PathLike | None):
            loaded = load_trained(Path(name), card) if card else load_model(name)
        else:
            loaded = model
        if rates and isinstance(loaded, BagModel):
            return [Answer(rating=rating) for rating in loaded.rate(texts).tolist()]
        chances = loaded.predict(texts)
        return list(map(Answer, likeliest(chances, single), chances.tolist(), strict=True))

    return Entrant(
        name,
        None if is_bare else Reading(reading),
        alone if is_bare else in_judge,
        is_trained=card is not None,
        single=single,
        rates=rates,
    )
