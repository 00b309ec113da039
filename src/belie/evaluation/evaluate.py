"""Run the judge or a trained model over a corpus, and score it."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.records import Record
from belie.core.verdicts import Label, Reading
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.evaluation.entrants import Answer, Entrant, entrant
from belie.evaluation.kinds import Kind, KindScore, kinds_of, score_kinds
from belie.evaluation.link_scores import LinkScores, explained_votes, has_links, score_judged_links
from belie.evaluation.scores import (
    LabelScores,
    RatingScores,
    gold_label,
    in_classes,
    score_labels,
    score_ratings,
    singled_out,
)
from belie.language.knowledge import Language
from belie.models.protocol import PairModel

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class OneWay(Record):
    """How many of the model's contradictions do not survive swapping the two texts."""

    contradictions: int
    one_way: int
    share: float | None


@dataclass(frozen=True, slots=True)
class Evaluation(Record):
    pairs: int  # those that were scored
    accuracy: float | None  # None for a corpus with ratings only
    unlabelled: int  # left out, as they have neither a label nor a rating
    blank: int  # left out, as one side has no text
    model: str
    reading: Reading | None  # None for a model that was scored bare, outside the judge
    labels: LabelScores | None
    ratings: RatingScores | None
    kinds: Mapping[Kind, KindScore]
    symmetry: OneWay
    links: LinkScores | None  # None unless annotators marked spans
    right: Sequence[bool] = field(repr=False)  # for each labelled pair
    squared_errors: Sequence[float] = field(repr=False)  # for each rated pair


def evaluate(
    corpus: StrPath | Iterable[Pair],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: StrPath | PairModel | None = None,
    binary: bool = False,
    bare: bool = False,
) -> Evaluation:
    """Score the judge, or a trained folder, against a corpus's labels and ratings.

    ``corpus`` is a path, or pairs from ``read_corpus`` where the file needs options. It is read to its
    end first, so that a bad row is reported before any time goes into judging. A trained folder other than
    a ``head`` is scored bare, with no help from arithmetic; ``bare`` does that for a checkpoint too.
    ``binary`` scores contradiction against the rest.
    """
    exam, entered = Exam.read(corpus, language), entrant(model, reading, language, bare)
    return exam.score(entered, exam.scale([entered], binary))


@dataclass(frozen=True)
class Exam:
    """The pairs that can be scored, read once for any number of models."""

    pairs: Sequence[Pair]
    unlabelled: int
    blank: int
    language: Language | str | None

    @classmethod
    def read(cls, corpus: StrPath | Iterable[Pair], language: Language | str | None) -> Exam:
        pairs, unlabelled, blank = [], 0, 0
        for pair in read_corpus(corpus) if isinstance(corpus, str | os.PathLike) else corpus:
            if pair.blank:
                blank += 1
            elif gold_label(pair) is None and pair.rating is None:
                unlabelled += 1
            else:
                # SNLI's parse trees outweigh its texts.
                pairs.append(replace(pair, votes=tuple(explained_votes(pair)), extra={}))
        if not pairs:
            raise InputError(
                f"The corpus has nothing to score: {unlabelled:,} pairs have no label or rating, and "
                f"{blank:,} lack a text. Name the column with --column label=NAME, or get verdicts with "
                "belie judge --file."
            )
        return cls(pairs, unlabelled, blank, language)

    def scale(self, entrants: Sequence[Entrant], binary: bool) -> Label | None:
        """The label to score against the rest, if one of the models or the caller asks for that."""
        singled_out([str(gold_label(pair)) for pair in self._labelled])  # refuses mixed scales
        for entered in entrants:
            self._check(entered)
        singles = {entered.single for entered in entrants if entered.single}
        singles |= {Label.CONTRADICTION} if binary else set()
        if len(singles) > 1:
            raise InputError(
                "Entailment or not, and contradiction or not, share no scale. Score each by itself."
            )
        single = next(iter(singles), None)
        if any(in_classes(pair, single) is None for pair in self._labelled):
            raise InputError(f"The corpus does not tell {single} from the other labels. Use one that does.")
        return single

    def score(self, entered: Entrant, single: Label | None) -> Evaluation:
        is_marked = entered.reading is not None and has_links(self.pairs)
        answers = entered.answer([pair.texts for pair in self.pairs], links=is_marked)
        answered = list(zip(self.pairs, answers, strict=True))
        labels, right = _label_scores(answered, single)
        rated = [(p.rating, a.rating) for p, a in answered if p.rating is not None and a.rating is not None]
        clashes = [pair.texts[::-1] for pair, answer in answered if answer.label is Label.CONTRADICTION]
        return Evaluation(
            pairs=len(self.pairs),
            accuracy=labels.accuracy if labels else None,
            unlabelled=self.unlabelled,
            blank=self.blank,
            model=entered.name,
            reading=entered.reading,
            labels=labels,
            ratings=score_ratings(*zip(*rated, strict=True)) if rated else None,
            kinds=score_kinds(self._labelled, self._kinds, right) if labels else {},
            symmetry=_one_way(entered.answer(clashes, task="Swapping contradictions")),
            links=score_judged_links((pair, answer.links) for pair, answer in answered)
            if is_marked
            else None,
            right=right,
            squared_errors=[(gold - said) ** 2 for gold, said in rated],
        )

    @cached_property
    def _labelled(self) -> list[Pair]:
        return [pair for pair in self.pairs if gold_label(pair)]

    @cached_property
    def _kinds(self) -> list[set[Kind]]:
        return kinds_of(self._labelled, self.language)

    def _check(self, entered: Entrant) -> None:
        if entered.reading is None:
            gives = "ratings" if entered.rates else "labels"
            if not (any(pair.rating is not None for pair in self.pairs) if entered.rates else self._labelled):
                raise InputError(f"{entered.name}: gives {gives}, and the corpus has none. Use one that has.")
        splits = {pair.split for pair in self.pairs}
        if entered.is_trained and "train" in splits and len(splits) > 1:
            log.warning(
                "%s is scored on the train split too. To leave it out, add --split test.", entered.name
            )


def _label_scores(
    answered: Sequence[tuple[Pair, Answer]], single: Label | None
) -> tuple[LabelScores | None, list[bool]]:
    rows = [
        (gold, a.label, a.chances) for pair, a in answered if a.label and (gold := in_classes(pair, single))
    ]
    if not rows:
        return None, []
    gold_labels, said, chances = zip(*rows, strict=True)
    single = single or singled_out(gold_labels)
    right = [(gold == single) == (label == single) if single else gold == label for gold, label, _ in rows]
    return score_labels(gold_labels, chances, predicted=said, single=single), right


def _one_way(swapped: Sequence[Answer]) -> OneWay:
    lost = sum(answer.label is not Label.CONTRADICTION for answer in swapped)
    return OneWay(len(swapped), lost, lost / len(swapped) if swapped else None)
