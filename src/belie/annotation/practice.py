"""A short package with known answers, and what each annotator got wrong in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from belie.annotation.answers import Answered
from belie.annotation.design import BAD_TRANSLATION, Task
from belie.annotation.items import Item, column, itemize
from belie.core.errors import InputError
from belie.core.records import Record
from belie.core.verdicts import PLAUSIBILITY_NAMES, Label
from belie.corpus.pairs import Pair, Vote
from belie.language.knowledge import Language, knowledge

_WHY = "why"
_RATING_LEEWAY = 1  # careful people differ by one grade


@dataclass(frozen=True, slots=True)
class Mistake(Record):
    premise: str
    hypothesis: str
    why: str


@dataclass(frozen=True, slots=True)
class Feedback(Record):
    annotator: str
    answered: int
    right: int
    mistakes: tuple[Mistake, ...]


def practice_items(corpus: Sequence[Item], task: Task, language: Language) -> list[Item]:
    """The corpus's pairs that have an answer and a `why`, or else belie's own in its language."""
    if task is Task.COMPLETE:
        raise InputError(
            "--practice needs known answers, and --task complete has none. Leave one of them out."
        )
    own = [item for item in corpus if _has_answer(item.pair, task) and column(item.pair, _WHY)]
    return own or [item for item in _built_in(language) if _has_answer(item.pair, task)]


def built_in_answers() -> dict[str, Pair]:
    return {item.key: item.pair for language in Language for item in _built_in(language)}


def feedback(tasks: Iterable[Answered], known: Mapping[str, Pair]) -> tuple[Feedback, ...]:
    mistakes: dict[str, list[Mistake | None]] = defaultdict(list)
    for task in tasks:
        for answer in task.answers if task.key in known else ():
            pair = known[task.key]
            faults = [*_differences(answer.vote, pair), *(breach.reason for breach in answer.breaches)]
            mistakes[answer.annotator].append(Mistake(*pair.texts, " ".join(faults)) if faults else None)
    return tuple(
        Feedback(name, len(found), found.count(None), tuple(filter(None, found)))
        for name, found in sorted(mistakes.items())
    )


def _has_answer(pair: Pair, task: Task) -> bool:
    if task is Task.PLAUSIBILITY:
        return pair.rating is not None
    return bool(pair.label or pair.extra.get("bad_translation"))


def _built_in(language: Language) -> list[Item]:
    pairs = []
    for number, example in enumerate(knowledge(language, "annotation")["practice"], 1):
        extra = dict(example)
        texts, rating = (extra.pop("premise"), extra.pop("hypothesis")), extra.pop("rating", None)
        both = tuple(map(Label, extra.pop("labels", ())))
        label, directions = (both[0], (both[0], both[1])) if both else (None, None)
        pairs.append(
            Pair(f"practice-{number}", *texts, label, directions=directions, rating=rating, extra=extra)
        )
    return list(itemize(pairs))


def _differences(vote: Vote, pair: Pair) -> Iterable[str]:
    why = column(pair, _WHY)
    if vote.rating is not None and pair.rating is not None:
        is_nonsense_to_one = (vote.rating == 0) != (pair.rating == 0)
        if is_nonsense_to_one or abs(vote.rating - pair.rating) > _RATING_LEEWAY:
            given, right = (PLAUSIBILITY_NAMES[round(grade)] for grade in (vote.rating, pair.rating))
            yield f"You chose {given}, and the answer is {right}. {why}"
    elif vote.label is not pair.label:
        given, right = vote.label or BAD_TRANSLATION, pair.label or BAD_TRANSLATION
        yield f"You chose {given}, and the answer is {right}. {why}"
    elif vote.backward and pair.directions and vote.backward is not pair.directions[1]:
        yield f"The other way round you chose {vote.backward}, and the answer is {pair.directions[1]}. {why}"
