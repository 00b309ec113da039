"""Turn a campaign's answers into a corpus, and report on them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from belie.annotation import ledger
from belie.annotation.answers import Answered
from belie.annotation.design import Purpose
from belie.annotation.fetching import from_exports, from_server
from belie.annotation.items import itemize
from belie.annotation.marks import Rule
from belie.annotation.merging import OWN_COLUMNS, STATUS, Status, latest_answers, merge
from belie.annotation.practice import Feedback, built_in_answers, feedback
from belie.annotation.studio.running import connect
from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.records import Record
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.corpus.writing import check_output, write_corpus
from belie.workbench.sources import Corpus, Source


@dataclass(frozen=True, slots=True)
class ListedBreach(Record):
    id: str
    place: str
    annotator: str
    rule: Rule
    reason: str


@dataclass(frozen=True, slots=True)
class Progress(Record):
    annotator: str
    answered: int
    assigned: int


@dataclass(frozen=True, slots=True)
class Pulled(Record):
    campaign: str
    file: str | None  # None while the campaign has only practice
    pairs: int  # in that file: those done, the ties and the open ones
    done: int
    ties: int
    open: int
    bad_translations: int
    set_aside_in: str | None
    unknown: int  # pairs that were pushed from elsewhere, whose ids and columns are not known here
    not_counted: Mapping[str, int]  # skips, drafts and the like
    turned: int  # relations that were drawn backwards
    suggested: bool
    breaches: tuple[ListedBreach, ...]
    progress: tuple[Progress, ...]
    practice: tuple[Feedback, ...]


def pull(
    output: StrPath | None = None,
    *,
    name: str | None = None,
    exports: StrPath | Sequence[StrPath] = (),
    corpus: Corpus | None = None,
    url: str | None = None,
    token: str | None = None,
) -> Pulled:
    """Write the campaign as a corpus, by default to NAME-annotated.jsonl.

    ``corpus`` is the one that was pushed. It is needed only if the push was made from another machine.
    """
    exports = [exports] if isinstance(exports, str | os.PathLike) else exports
    given = Source([]) if corpus is None else Source.read(corpus)
    inputs = [*exports, *given.inputs]
    if output is not None:
        check_output(output, inputs)
    if exports:
        tasks = from_exports(exports, name)
    else:
        with connect(url=url, token=token) as client:
            tasks = from_server(client, name)
    if not tasks:
        raise InputError("The campaign's packages are empty. Run belie annotate push again to fill them.")
    campaign = tasks[0].design.campaign
    known = ledger.recall(campaign) | {item.key: item.pair for item in itemize(given.pairs)}
    practice = [task for task in tasks if task.design.purpose is Purpose.PRACTICE]
    answers = built_in_answers() | known if practice else {}
    by_key = _by_key([task for task in tasks if task.design.purpose is not Purpose.PRACTICE], known)
    merged = {key: merge(found, known.get(key)) for key, found in by_key.items()}
    pairs = [pair for rows in merged.values() for pair in rows]
    path = Path(output or re.sub(r"[^\w-]+", "-", campaign) + "-annotated.jsonl")
    file, set_aside_in = _write(pairs, path, inputs) if pairs else (None, None)

    status = Counter(pair.extra[STATUS] for pair in pairs)
    counted = {key: latest_answers(found) for key, found in by_key.items()}
    work = [task for found in by_key.values() for task in found]
    return Pulled(
        campaign=campaign,
        file=file,
        pairs=len(pairs) - status[Status.BAD_TRANSLATION],
        done=status[Status.DONE],
        ties=status[Status.TIE],
        open=status[Status.OPEN],
        bad_translations=status[Status.BAD_TRANSLATION],
        set_aside_in=set_aside_in,
        unknown=len(by_key.keys() - known.keys()) + len({task.key for task in practice} - answers.keys()),
        not_counted={
            "skipped": sum(task.skipped for task in work),
            "drafts": sum(task.drafts for task in work),
            "empty": sum(task.empty for task in work),
            "replaced": sum(len(task.answers) for task in work) - sum(map(len, counted.values())),
        },
        turned=sum(answer.turned for found in counted.values() for answer in found),
        suggested=any(task.design.suggested for task in work),
        breaches=tuple(
            ListedBreach(merged[task.key][0].id, task.place, answer.annotator, breach.rule, breach.reason)
            for task in work
            for answer in task.answers
            if answer in counted[task.key]
            for breach in answer.breaches
        ),
        progress=_progress(work),
        practice=feedback(practice, answers),
    )


def _by_key(tasks: Sequence[Answered], known: Mapping[str, Pair]) -> dict[str, list[Answered]]:
    """In the order of the corpus that was pushed."""
    found = defaultdict(list)
    for task in tasks:
        found[task.key].append(task)
    return {key: found[key] for key in (*known, *found) if key in found}


def _write(pairs: Sequence[Pair], path: Path, inputs: Sequence[StrPath]) -> tuple[str | None, str | None]:
    stem, dot, endings = path.name.rpartition(".") if path.suffix != ".gz" else path.name.partition(".")
    aside = path.with_name(f"{stem}-bad-translations{dot}{endings}")
    bad = [pair for pair in pairs if pair.extra[STATUS] == Status.BAD_TRANSLATION]
    good = [pair for pair in pairs if pair.extra[STATUS] != Status.BAD_TRANSLATION]
    return _replace_pull(good, path, inputs), _replace_pull(bad, aside, inputs)


def _replace_pull(pairs: Sequence[Pair], path: Path, inputs: Sequence[StrPath]) -> str | None:
    """Push names its input, so it is an easy slip to give pull the same name."""
    if not pairs:
        return None
    if path.is_file() and path.stat().st_size and not _is_pulled(path):
        raise InputError(
            f"{path}: this file is not from an earlier pull. Choose another name for the output."
        )
    return write_corpus(pairs, path, inputs=inputs).file


def _is_pulled(path: Path) -> bool:
    with suppress(InputError):
        return next(read_corpus(path)).extra.keys() >= {*OWN_COLUMNS}
    return False


def _progress(tasks: Sequence[Answered]) -> tuple[Progress, ...]:
    assigned = Counter(task.design.annotator for task in tasks if task.design.annotator)
    answered = Counter(name for task in tasks for name in {answer.annotator for answer in task.answers})
    return tuple(Progress(name, answered[name], assigned[name]) for name in sorted({*assigned, *answered}))
