"""One task of Label Studio's JSON, from the server or an export, to its annotators' answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from belie.annotation.design import BAD_TRANSLATION, SIDES, Design, Purpose, Task
from belie.annotation.items import digest
from belie.annotation.marks import Breach, label_breaches, read_links
from belie.core.verdicts import PLAUSIBILITY_NAMES, Label
from belie.corpus.pairs import Vote

Json = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Answer:
    annotator: str
    vote: Vote
    saved: str  # the time, in ISO 8601
    breaches: tuple[Breach, ...] = ()
    turned: int = 0  # relations that were drawn from the hypothesis to the premise
    ending: str = ""  # of the hypothesis, where the task was to complete it


@dataclass(frozen=True, slots=True)
class Answered:
    """A pair in one package."""

    key: str
    place: str  # where to find it in Label Studio
    design: Design
    data: Json
    answers: tuple[Answer, ...]
    skipped: int
    drafts: int
    empty: int  # submitted with no label, rating or text


def read_task(task: Json, name_of: Callable[[Any], str], *, campaign: str) -> Answered:
    """A task that belie did not push counts as part of ``campaign``, if its form has the same names."""
    data, meta = task["data"], task.get("meta") or {}
    design = Design.from_dict(meta["belie"]) if "belie" in meta else Design(campaign)
    texts = {side: data[side] for side in (SIDES[:1] if design.task is Task.COMPLETE else SIDES)}
    if not all(isinstance(text, str) for text in texts.values()):
        raise TypeError("its premise or hypothesis is no text")
    submitted = [annotation for annotation in task["annotations"] if not annotation.get("was_cancelled")]
    answers = [
        answer
        for annotation in submitted
        if (answer := _answer(annotation, name_of(annotation["completed_by"]), texts, design))
    ]
    return Answered(
        key=str(meta.get("key") or digest(*texts.values(), "", "1")),
        place=f"task {task['id']}",
        design=design,
        data=data,
        answers=tuple(answers),
        skipped=len(task["annotations"]) - len(submitted),
        drafts=len(task.get("drafts") or ()),
        empty=len(submitted) - len(answers),
    )


def _answer(annotation: Json, annotator: str, texts: Mapping[str, str], design: Design) -> Answer | None:
    result: Sequence[Json] = annotation["result"]
    chosen = dict(_choices(result))
    backward = chosen.pop("backward", None)
    choice = next(iter(chosen.values()), None)
    ending = " ".join(
        word
        for part in result
        if part["type"] == "textarea"
        for line in part["value"]["text"]
        for word in line.split()
    )
    if not (choice or ending):
        return None
    rating = float(PLAUSIBILITY_NAMES.index(choice)) if choice in PLAUSIBILITY_NAMES else None
    label = Label(choice) if choice and rating is None and choice != BAD_TRANSLATION else None
    links, breaches, turned = read_links(result, texts) if label else ((), [], 0)
    seconds = round(float(annotation.get("lead_time") or 0), 2)
    vote = Vote(
        label=label,
        rating=rating,
        annotator=annotator,
        backward=Label(backward) if label and backward else None,
        links=links,
        seconds=seconds if 0 < seconds < inf else None,
        bad_translation=choice == BAD_TRANSLATION,
        deciding=design.purpose is Purpose.TIES,
    )
    saved = str(annotation.get("updated_at") or "")
    return Answer(annotator, vote, saved, (*breaches, *label_breaches(vote)), turned, ending)


def _choices(result: Sequence[Json]) -> Iterator[tuple[str, str]]:
    for part in result:
        if part["type"] == "choices" and part["value"]["choices"]:
            yield part["from_name"], part["value"]["choices"][0].casefold()
