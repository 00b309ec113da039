"""All the answers on one pair, from every package, as rows of a corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from statistics import median

from belie.annotation.answers import Answer, Answered
from belie.annotation.design import BAD_TRANSLATION, Task
from belie.core.verdicts import Label
from belie.corpus.pairs import ASSIGNED, Pair, Vote

STATUS, CAMPAIGN, _SUGGESTED = "status", "campaign", "suggested"
OWN_COLUMNS = (STATUS, CAMPAIGN, _SUGGESTED, ASSIGNED)


class Status(StrEnum):
    DONE = "done"
    TIE = "tie"
    OPEN = "open"
    BAD_TRANSLATION = "bad translation"


def latest_answers(tasks: Iterable[Answered]) -> list[Answer]:
    """One for each annotator, and one more if they also settled the tie."""
    answers = sorted((answer for task in tasks for answer in task.answers), key=lambda answer: answer.saved)
    latest = {(answer.vote.deciding, answer.annotator): answer for answer in answers}
    return [latest[key] for key in sorted(latest)]


def merge(tasks: Sequence[Answered], pushed: Pair | None) -> list[Pair]:
    """One pair, or one for each ending that was written. ``pushed`` gives the id and the other columns."""
    first, answers = tasks[0], latest_answers(tasks)
    if pushed is None:
        originals = {name: text for name, text in first.data.items() if name.startswith("original_") and text}
        pushed = Pair(first.key, "", "", extra=originals)
    earlier: dict[str, object] = {"label": pushed.label and str(pushed.label), "rating": pushed.rating}
    earlier |= {name: pushed.extra.get(name) for name in OWN_COLUMNS}
    extra = {
        **pushed.extra,
        **{f"previous_{name}": value for name, value in earlier.items() if value is not None},
        CAMPAIGN: first.design.campaign,
        _SUGGESTED: any(task.design.suggested for task in tasks),
        ASSIGNED: sorted({task.design.annotator for task in tasks if task.design.annotator}),
    }
    pair = Pair(
        pushed.id, first.data["premise"], first.data.get("hypothesis", ""), split=pushed.split, extra=extra
    )
    if first.design.task is Task.COMPLETE and answers:
        return _completed(pair, first.data["opening"], Label(first.data["wanted"]), answers)
    return [_decided(replace(pair, votes=tuple(answer.vote for answer in answers)))]


def _decided(pair: Pair) -> Pair:
    if not pair.votes:
        return _with_status(pair, Status.OPEN)
    if ratings := [vote.rating for vote in pair.votes if vote.rating is not None]:
        return _with_status(replace(pair, rating=median(ratings)), Status.DONE)
    deciding = [vote for vote in pair.votes if vote.deciding]
    others = [vote for vote in pair.votes if not vote.deciding]
    choice = _majority(map(_choice, others)) or _majority(map(_choice, deciding))
    if choice is None or choice == BAD_TRANSLATION:
        return _with_status(pair, Status.BAD_TRANSLATION if choice else Status.TIE)
    backward = _majority(_backward(others)) or _majority(_backward(deciding))
    pair = replace(pair, label=Label(choice), directions=(Label(choice), backward) if backward else None)
    return _with_status(pair, Status.TIE if _backward(pair.votes) and not backward else Status.DONE)


def _completed(pair: Pair, opening: str, label: Label, answers: Sequence[Answer]) -> list[Pair]:
    return [
        replace(
            _with_status(pair, Status.DONE),
            id=pair.id if number == 1 else f"{pair.id}-{number}",
            hypothesis=_sentence(opening, answer.ending),
            label=label,
            votes=(replace(answer.vote, label=label),),
        )
        for number, answer in enumerate(answers, 1)
    ]


def _sentence(opening: str, ending: str) -> str:
    """Some people type the opening again."""
    if ending.casefold().startswith(f"{opening} ".casefold()):
        ending = ending[len(opening) + 1 :]
    return opening + " " * (not ending.startswith((",", "'", "’"))) + ending


def _choice(vote: Vote) -> str:
    return vote.label or BAD_TRANSLATION


def _backward(votes: Iterable[Vote]) -> list[Label]:
    return [vote.backward for vote in votes if vote.backward]


def _majority[Choice](choices: Iterable[Choice]) -> Choice | None:
    counts = Counter(choices)
    return next((choice for choice, count in counts.items() if 2 * count > counts.total()), None)


def _with_status(pair: Pair, status: Status) -> Pair:
    return replace(pair, extra={**pair.extra, STATUS: status.value})
