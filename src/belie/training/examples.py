"""From a corpus to the pairs that a model is fitted on and those that it is validated on."""

import hashlib
import json
import os
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.verdicts import LABELS, Label
from belie.corpus.pairs import Pair
from belie.corpus.reading import CorpusFile, read_corpus
from belie.evaluation.scores import gold_label, in_classes, negated, singled_out

type Corpus = StrPath | Iterable[Pair]

_VALIDATION_SPLITS = ("dev", "val", "trial")  # how their names begin
_SHARE, _MOST_SET_ASIDE = 0.1, 5000


@dataclass(frozen=True)
class Examples:
    pairs: Sequence[Pair]
    labels: tuple[str, ...]  # none for ratings

    @cached_property
    def texts(self) -> list[tuple[str, str]]:
        return [pair.texts for pair in self.pairs]

    @cached_property
    def gold(self) -> list[str]:
        return [str(in_classes(pair, self.single)) for pair in self.pairs]

    @cached_property
    def targets(self) -> np.ndarray:
        """Each pair's place in `labels`, or its rating."""
        if not self.labels:
            return np.array([pair.rating for pair in self.pairs], float)
        return np.array([self.labels.index(label) for label in self.gold])

    @property
    def single(self) -> Label | None:
        return Label(self.labels[0]) if len(self.labels) == 2 else None

    @property
    def members(self) -> NDArray[np.bool_]:
        """Every model has three outputs. For each class, the ones that it takes in."""
        if self.single is None:
            return np.eye(len(LABELS), dtype=bool)
        own = np.array([label is self.single for label in LABELS])
        return np.array([own, ~own])


@dataclass(frozen=True)
class Data:
    name: str
    training: Examples
    validation: Examples
    left_out: Counter[str]  # by reason

    def summary(self) -> dict[str, Any]:
        digest = hashlib.sha256()
        for part in (self.training, self.validation):
            digest.update(json.dumps([part.labels, part.texts, part.targets.tolist()]).encode())
        return {
            "corpus": self.name,
            "sha256": digest.hexdigest(),
            "training_pairs": len(self.training.pairs),
            "validation_pairs": len(self.validation.pairs),
            "left_out": dict(+self.left_out),
        }

    def without(self, is_unfit: Callable[[Pair], bool], reason: str) -> Data:
        parts = self.training, self.validation
        training, validation = (
            replace(part, pairs=[p for p in part.pairs if not is_unfit(p)]) for part in parts
        )
        lost = sum(len(part.pairs) for part in parts) - len(training.pairs) - len(validation.pairs)
        return Data(self.name, training, validation, self.left_out + Counter({reason: lost})).checked()

    def checked(self) -> Data:
        if not (self.training.pairs and self.validation.pairs):
            reasons = "".join(f", {count:,} {reason}" for reason, count in (+self.left_out).items())
            raise InputError(
                f"{self.name}: has {len(self.training.pairs):,} pairs to train on and "
                f"{len(self.validation.pairs):,} to validate on{reasons}. Give it more pairs."
            )
        held = set(self.training.targets.tolist() if not self.training.labels else self.training.gold)
        if len(held) == 1:
            raise InputError(
                f"{self.name}: has only one class, as every training pair is marked {held.pop()}. "
                "Add pairs of another class."
            )
        return self


def read_data(corpus: Corpus, validation: Corpus | None, *, ratings: bool, binary: bool, seed: int) -> Data:
    """A corpus's own splits are respected, so its test pairs are never seen."""
    left_out: Counter[str] = Counter()
    name, pairs = _read(corpus, ratings, left_out)
    pairs, held = _by_split(name, pairs, left_out, has_validation=validation is not None)
    if validation is not None:
        held = _read(validation, ratings, left_out)[1]
    elif not held:
        pairs, held = _set_aside(pairs, seed)
    labels = () if ratings else _classes([*pairs, *held], binary)
    data = Data(name, Examples(pairs, labels), Examples(held, labels), left_out)
    if binary and any(in_classes(pair, Label.CONTRADICTION) is None for pair in [*pairs, *held]):
        raise InputError(f"{name}: does not tell contradiction from the other labels. Leave out --binary.")
    return data.checked()


def _read(corpus: Corpus, ratings: bool, left_out: Counter[str]) -> tuple[str, list[Pair]]:
    stream = read_corpus(corpus) if isinstance(corpus, str | os.PathLike) else corpus
    name = stream.path.name if isinstance(stream, CorpusFile) else "pairs"
    wanted, pairs = "rating" if ratings else "label", []
    for pair in stream:
        if pair.blank:
            left_out["with an empty text"] += 1
        elif (pair.rating if ratings else gold_label(pair)) is None:
            left_out[f"with no {wanted}"] += 1
        else:
            pairs.append(replace(pair, votes=(), extra={}))
    if not pairs:
        raise InputError(
            f"{name}: no pair has two texts and a {wanted}. Name the column with --column {wanted}=NAME. "
            "Ratings are for --model ordinal or svm, and labels for the others."
        )
    return name, pairs


def _by_split(
    name: str, pairs: list[Pair], left_out: Counter[str], *, has_validation: bool
) -> tuple[list[Pair], list[Pair]]:
    splits = {pair.split for pair in pairs}
    if len(splits) == 1:
        return pairs, []
    training, validation = [], []
    for pair in pairs:
        if pair.split is None or pair.split.startswith("train"):
            training.append(pair)
        elif pair.split.startswith(_VALIDATION_SPLITS) and not has_validation:
            validation.append(pair)
        else:
            left_out[f"in the split {pair.split}"] += 1
    if not training:
        names = ", ".join(sorted(map(str, splits))[:20])
        raise InputError(f"{name}: none of its splits is called train. Choose from {names} with --split.")
    return training, validation


def _set_aside(pairs: Sequence[Pair], seed: int) -> tuple[list[Pair], list[Pair]]:
    """Pairs with one premise stay together, or the score would reward remembering it."""
    groups: dict[object, list[int]] = defaultdict(list)
    has_many = len({pair.premise for pair in pairs}) * _SHARE >= 1
    for place, pair in enumerate(pairs):
        groups[pair.premise if has_many else place].append(place)
    wanted = min(len(pairs) * _SHARE, _MOST_SET_ASIDE)
    marks = [(gold_label(pair), pair.rating is not None and round(pair.rating)) for pair in pairs]
    left, held = Counter(marks), set[int]()
    for group in random.Random(seed).sample(list(groups.values()), len(groups)):
        taken = Counter(marks[place] for place in group)
        if len(held) < wanted and all(left[mark] > count for mark, count in taken.items()):
            held.update(group)  # never the last of a class
            left -= taken
    return [pair for at, pair in enumerate(pairs) if at not in held], [pairs[at] for at in sorted(held)]


def _classes(pairs: Sequence[Pair], binary: bool) -> tuple[str, ...]:
    gold = [str(gold_label(pair)) for pair in pairs]
    single = Label.CONTRADICTION if binary else singled_out(gold)
    if single is None and set(gold) == {Label.NEUTRAL, Label.CONTRADICTION}:
        single = Label.CONTRADICTION
    return (single.value, negated(single)) if single else tuple(label.value for label in LABELS)
