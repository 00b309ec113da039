"""Cut a corpus into packages and put them on the server. A second run adds only what is missing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from belie.annotation import ledger
from belie.annotation.design import PACKAGE_SIZE, Design, Purpose, Task
from belie.annotation.forms import design_of, project_settings
from belie.annotation.items import Item, itemize, shown_texts
from belie.annotation.packages import assign
from belie.annotation.pictures import picture_address, picture_file
from belie.annotation.practice import practice_items
from belie.annotation.selecting import audited, tied
from belie.annotation.studio.client import Client, Json
from belie.annotation.studio.running import connect, home
from belie.annotation.suggestions import prediction
from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.records import Record
from belie.core.verdicts import Reading
from belie.language.knowledge import Language
from belie.workbench.sources import Corpus, Source

_BATCH, _BATCH_WITH_FILES = 250, 20
_USUAL_OVERLAP = 0.1
_RATINGS_A_PAIR = 3


@dataclass(frozen=True, slots=True)
class Package(Record):
    project: int
    annotator: str | None
    url: str
    pairs: int
    added: int  # by this push


@dataclass(frozen=True, slots=True)
class Pushed(Record):
    campaign: str
    pairs: int
    left_out: int  # with an empty text, or with no subject to open a hypothesis
    added: int  # tasks: a pair counts once for each package that it went into
    packages: tuple[Package, ...]


@dataclass(frozen=True, slots=True)
class _Content:
    design: Design
    language: Language
    items: Mapping[str, Item]
    texts: Mapping[str, Mapping[str, str]]
    files: Mapping[str, Path | None]
    answers_a_task: int


def push(
    corpus: Corpus,
    *,
    annotators: Sequence[str] = (),
    name: str | None = None,
    task: Task | str = Task.LABEL,
    size: int = PACKAGE_SIZE,
    answers: int | None = None,
    overlap: float | None = None,
    both_directions: bool = False,
    suggest: bool = False,
    practice: bool = False,
    ties: bool = False,
    review: StrPath | None = None,
    language: Language | str | None = None,
    url: str | None = None,
    token: str | None = None,
) -> Pushed:
    """Give each pair to ``answers`` of the annotators, and the share ``overlap`` of them to one more."""
    if task not in tuple(Task):
        raise InputError(f"task={task!r} is unknown. Choose from {', '.join(Task)}.")
    if practice + ties + bool(review) > 1:
        raise InputError(
            "--practice, --ties and --review each make a package of their own. Give one at a time."
        )
    source = Source.read(corpus)
    spoken, items = source.language(language), list(itemize(source.pairs))
    campaign = name or source.name.partition(".")[0] + "-review" * bool(review) or source.name
    design = Design(campaign, Task(task), both_directions, suggest)
    names = list(dict.fromkeys(filter(None, (annotator.strip().lower() for annotator in annotators))))
    if practice:
        items, design = practice_items(items, design.task, spoken), replace(design, purpose=Purpose.PRACTICE)
        answers, overlap = len(names) or 1, 0
    elif ties:
        items, design = tied(items)
        overlap = overlap or 0
    elif review:
        items = audited(items, review)
    _check(design, names, size)
    answers, overlap = _redundancy(design.task, len(names), answers, overlap)

    texts = {item.key: shown for item in items if (shown := shown_texts(item, design.task, spoken))}
    if not texts:
        raise InputError(f"{source.name}: every pair lacks a text, so there is nothing to annotate.")
    asked = {item.key: item for item in items if item.key in texts}
    folder = source.inputs[0].parent if source.inputs else Path()
    files = {key: picture_file(item, folder) for key, item in asked.items()}
    content = _Content(design, spoken, asked, texts, files, 1 if names else answers)
    # Two pushes at once would each add what they found missing.
    with connect(url=url, token=token) as client, FileLock(home() / "push.lock"):
        packages, held = _on_server(client, design)
        if practice:  # somebody who joins later gets all of it too
            held = {key: holders & {*names} for key, holders in held.items()}
        if not ties:
            ledger.remember(design.campaign, asked.values())
        plan = assign(asked, names or [None], held, answers=answers if names else 1, overlap=overlap)
        packages = _fill(client, content, packages, plan, size)
    added = sum(package.added for package in packages)
    return Pushed(design.campaign, len(asked), len(items) - len(asked), added, tuple(packages))


def _check(design: Design, names: Sequence[str], size: int) -> None:
    if size < 1:
        raise InputError("--size is the number of pairs in a package, as in --size 1500.")
    if design.both_directions and design.task is not Task.LABEL:
        raise InputError(f"--both-directions is for labels, and --task {design.task} asks for none.")
    if design.suggested and (design.task is Task.COMPLETE or design.purpose is Purpose.PRACTICE):
        raise InputError("--suggest goes with neither --task complete nor --practice. Leave it out.")
    if design.purpose is Purpose.PRACTICE and not names:
        raise InputError("--practice makes a package for each annotator. Name them with --annotator EMAIL.")
    for name in names:
        if name.count("@") != 1 or len(name.split()) > 1:
            raise InputError(f"--annotator {name!r}: give the email address that they sign up with.")


def _redundancy(task: Task, named: int, answers: int | None, overlap: float | None) -> tuple[int, float]:
    if answers is None:
        answers = _RATINGS_A_PAIR if task is Task.PLAUSIBILITY else 1
    if overlap is None:
        overlap = _USUAL_OVERLAP if task is Task.LABEL and answers == 1 < named else 0
    if answers < 1 or not 0 <= overlap <= 1:
        raise InputError("--answers is at least 1, and --overlap is a share from 0 to 1, as in 0.1.")
    if (named or overlap) and named < (needed := answers + (overlap > 0)):
        raise InputError(
            f"Some pairs are to get {needed} answers, which takes {needed} annotators. "
            "Name more with --annotator, or lower --answers or --overlap."
        )
    return answers, overlap


def _on_server(client: Client, design: Design) -> tuple[list[Package], dict[str, set[str | None]]]:
    """The campaign's packages of this purpose, and who holds each key."""
    packages, held = [], defaultdict(set)
    for project in client.projects():
        found = design_of(project)
        if not found or (found.campaign, found.purpose) != (design.campaign, design.purpose):
            continue
        if found.options != design.options:
            raise InputError(
                f"The campaign {design.campaign!r} was pushed with {found.options}. "
                "Give the same options, or begin another campaign with --name."
            )
        tasks = list(client.tasks(project["id"], answers=False))
        for task in tasks:
            held[(task["meta"] or {}).get("key", "")].add(found.annotator)
        packages.append(_package(client, project["id"], found.annotator, len(tasks)))
    return packages, held


def _package(client: Client, project: int, annotator: str | None, pairs: int) -> Package:
    return Package(project, annotator, f"{client.url}/projects/{project}/data?labeling=1", pairs, added=0)


def _fill(
    client: Client,
    content: _Content,
    packages: list[Package],
    plan: Mapping[str | None, list[str]],
    size: int,
) -> list[Package]:
    """Top up each annotator's last package, then open new ones."""
    layout = {
        "originals": any(
            texts.get("original_premise") or texts.get("original_hypothesis")
            for texts in content.texts.values()
        ),
        "pictures": any(item.picture for item in content.items.values()),
    }
    by_project = {package.project: package for package in packages}
    with progress("Pushing", sum(map(len, plan.values()))) as advance:
        for annotator, keys in plan.items():
            design = replace(content.design, annotator=annotator)
            while keys:
                own = [package for package in by_project.values() if package.annotator == annotator]
                if not own or own[-1].pairs >= size:
                    settings = project_settings(
                        design, len(own) + 1, content.language, answers=content.answers_a_task, **layout
                    )
                    own.append(_package(client, client.create_project(settings), annotator, 0))
                last = own[-1]
                room = min(_BATCH_WITH_FILES if any(content.files.values()) else _BATCH, size - last.pairs)
                batch, keys = keys[:room], keys[room:]
                client.add_tasks(last.project, list(_tasks(design, content, batch)))
                by_project[last.project] = replace(
                    last, pairs=last.pairs + len(batch), added=last.added + len(batch)
                )
                advance(len(batch))
    return list(by_project.values())


def _tasks(design: Design, content: _Content, keys: list[str]) -> Iterator[Json]:
    predictions: dict[str, list[Json]] = {}
    if design.suggested:
        from belie.inference.judge import judge_both_ways

        pairs = [content.items[key].pair.texts for key in keys]
        verdicts = judge_both_ways(pairs, reading=Reading.SCENE, links=design.task is Task.LABEL)
        predictions = {key: [prediction(*both, design)] for key, both in zip(keys, verdicts, strict=True)}
    for key in keys:
        picture = picture_address(content.items[key], content.files[key])
        yield {
            "data": {**content.texts[key], "picture": picture},
            "meta": {"key": key, "belie": design.to_dict()},
            "predictions": predictions.get(key, []),
        }
