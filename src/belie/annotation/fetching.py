"""A campaign's tasks, from the server or from files that it exported."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from belie.annotation.answers import Answered, read_task
from belie.annotation.forms import design_of
from belie.annotation.studio.client import Client, Json
from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.text import decode

_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError)
_UNNAMED = "export"  # the campaign of tasks that belie did not push


def from_server(client: Client, name: str | None) -> list[Answered]:
    projects = defaultdict(list)
    for project in client.projects():
        if design := design_of(project):
            projects[design.campaign].append(project)
    campaign = _chosen(projects, name, client.url)
    tasks = []
    with progress("Pulling", sum(project["task_number"] for project in projects[campaign])) as advance:
        for project in projects[campaign]:
            for task in client.tasks(project["id"], answers=True):
                task["data"].pop("picture", None)  # it may be a whole file
                tasks.append((client.url, task))
                advance(1)
    return _read(tasks, client.accounts(), campaign)


def from_exports(files: Sequence[StrPath], name: str | None) -> list[Answered]:
    tasks = [(str(file), task) for file in files for task in _exported(Path(file))]
    answered = _read(tasks, {}, name or _UNNAMED)
    accounts = _owners(answered)
    campaign = _chosen({task.design.campaign for task in answered}, name, str(files[0]))
    return [task for task in _read(tasks, accounts, name or _UNNAMED) if task.design.campaign == campaign]


def _chosen(campaigns: Collection[str], name: str | None, source: str) -> str:
    if not campaigns:
        raise InputError(f"{source} holds no campaign. Begin one with belie annotate push CORPUS.")
    if name is None and len(campaigns) == 1:
        return next(iter(campaigns))
    if name is None or name not in campaigns:
        problem = f"has no campaign {name!r}" if name else "holds several campaigns"
        raise InputError(f"{source} {problem}. Choose with --name from {', '.join(sorted(campaigns))}.")
    return name


def _exported(path: Path) -> list[Json]:
    remedy = "In Label Studio, export the project as JSON: JSON-MIN and CSV lose the relations."
    try:
        tasks = json.loads(decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Give the path of an export.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not whole JSON ({error}). {remedy}") from error
    if tasks == []:
        raise InputError(f"{path}: the export is empty. Export again once answers have been submitted.")
    if not isinstance(tasks, list) or not all(
        isinstance(task, dict) and "annotations" in task for task in tasks
    ):
        raise InputError(f"{path}: this is no full export. {remedy}")
    return tasks


def _read(tasks: Iterable[tuple[str, Json]], accounts: Mapping[Any, str], campaign: str) -> list[Answered]:
    def name_of(account: Any) -> str:
        if isinstance(account, dict):
            return str(account["email"]).lower()
        return accounts.get(account, accounts.get(f"account {account}", f"account {account}")).lower()

    answered = {}
    for source, task in tasks:
        try:
            found = read_task(task, name_of, campaign=campaign)
        except _MALFORMED as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"{source}, task {task.get('id')}: this does not fit belie's form ({cause}). "
                "Correct or delete it in Label Studio."
            ) from error
        answered[found.place, found.key] = found  # of two exports of one project, the later counts
    return list(answered.values())


def _owners(tasks: Iterable[Answered]) -> dict[str, str]:
    """An export only numbers its accounts. One that alone filled one annotator's packages is theirs."""
    worked = {(answer.annotator, task.design.annotator) for task in tasks for answer in task.answers}
    return {
        account: owner
        for account, owner in worked
        if owner and sum(account == other or owner == whose for other, whose in worked) == 1
    }
