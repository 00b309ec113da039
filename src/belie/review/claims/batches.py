"""A JSON Lines file of answers, each with its own sources."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from belie.core.claims import Answer, Batch, Check
from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.text import decode
from belie.documents.document import Document
from belie.documents.limits import MEGABYTE, TEXT_SIZE, Unreadable
from belie.documents.reading import Input, find_inputs
from belie.documents.reading import Sources as Paths
from belie.jobs.chunks import Cluster, private_job
from belie.jobs.folders import model_identity
from belie.review.claims.checking import check_against
from belie.review.claims.sources import Sources

SUFFIXES = (".jsonl", ".ndjson")
# The first name of each is belie's own. The others are what evaluation tools call the same field.
_ANSWER = ("answer", "response", "text", "output")
_TEXTS = ("sources", "source", "contexts", "context", "retrieved_contexts")
_CHATBOT = ("chatbot", "model")
_ANSWERS_A_TASK = 8

type _Task = tuple[str, str, Sequence[Input], Sequence[str]]  # an id, the answer, its files and its texts


@dataclass(frozen=True, slots=True)
class _Row:
    id: str
    chatbot: str
    answer: str
    texts: tuple[str, ...]
    files: tuple[Path, ...]


def check_answers(
    path: StrPath,
    against: Paths | Sources | None = None,
    *,
    language: str | None = None,
    model: StrPath | None = None,
    cluster: Cluster | None = None,
) -> Batch:
    """Check each answer in a JSON Lines file against its own sources and those in `against`.

    A line reads `{"id": ..., "chatbot": ..., "answer": TEXT, "sources": [TEXT, ...], "files": [PATH, ...]}`.
    """
    rows = list(_rows(Path(path), needs_sources=not against))
    shared = (
        [against if isinstance(against, Sources) else Sources(against, language=language)] if against else []
    )

    # Answers that share their sources are checked together, so each set is indexed once.
    order = sorted(range(len(rows)), key=lambda number: (rows[number].files, rows[number].texts))
    inputs = cache(partial(find_inputs, language=language))
    tasks: list[_Task] = [
        (rows[at].id, rows[at].answer, inputs(rows[at].files) if rows[at].files else [], rows[at].texts)
        for at in order
    ]
    settings = [[one.documents for one in shared], language, model_identity(model)]
    with private_job("check answers", settings, cluster=cluster) as running:
        checker = _Checker(shared, language, running.sent(model))
        size = _ANSWERS_A_TASK if cluster else 1
        checks = dict(
            zip(order, running.map("Checking answers", checker, tasks, size=size, shape=Check), strict=True)
        )
    return Batch(str(path), tuple(Answer(row.id, row.chatbot, checks[at]) for at, row in enumerate(rows)))


@dataclass(slots=True)
class _Checker:
    shared: Sequence[Sources]
    language: str | None
    model: StrPath | None
    latest: dict[str, tuple[object, Sources]] = field(default_factory=dict)  # of files, and of texts

    def __call__(self, tasks: Sequence[_Task]) -> list[Check]:
        return [self._check(*task) for task in tasks]

    def _check(self, name: str, answer: str, files: Sequence[Input], texts: Sequence[str]) -> Check:
        read = partial(Document.from_text, language=self.language)
        own = []
        if files:
            # Copies, so that the documents go when the next answer names others.
            own.append(self._indexed("files", [file.name for file in files], map(replace, files)))
        if texts:
            named = (read(text, name=f"source {at}") for at, text in enumerate(texts, 1))
            own.append(self._indexed("texts", texts, named))
        return check_against(read(answer, name=f"answer {name}"), [*own, *self.shared], self.model)

    def _indexed(self, kind: str, key: object, sources: Paths) -> Sources:
        if kind not in self.latest or self.latest[kind][0] != key:
            self.latest[kind] = key, Sources(sources)
        return self.latest[kind][1]


def _rows(path: Path, *, needs_sources: bool) -> Iterator[_Row]:
    try:
        TEXT_SIZE.check(path.stat().st_size / MEGABYTE)
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from error
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from error
    # Not splitlines: JSON leaves U+2028 unescaped inside a string.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not text.strip():
        raise InputError(f"{path}: holds no answers. Check that it is the right file.")
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _row(line, number, path.parent, needs_sources=needs_sources)
            except Unreadable as error:
                raise InputError(f"{path}, line {number}: {error}") from error


def _row(line: str, number: int, folder: Path, *, needs_sources: bool) -> _Row:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested")
        raise Unreadable(f"is not JSON ({cause}). Put one whole object on each line.") from error
    answer = _field(fields, _ANSWER) if isinstance(fields, dict) else None
    if not isinstance(answer, str):
        raise Unreadable('has no answer. Give each line as {"answer": "...", "sources": ["..."]}.')
    texts = tuple(text for text in _strings(fields, _TEXTS) if text.strip())
    files = tuple(folder / name for name in _strings(fields, ("files",)))
    if missing := next((file for file in files if not file.exists()), None):
        raise Unreadable(f"names {missing}, which does not exist. Paths count from the folder of this file.")
    if needs_sources and not files and _field(fields, _TEXTS) is None:
        raise Unreadable('has no sources. Add "sources" (texts) or "files" (paths), or use --against.')
    given = fields.get("id")
    return _Row(
        str(number if given is None else given), str(_field(fields, _CHATBOT) or ""), answer, texts, files
    )


def _field(fields: Mapping[str, object], names: tuple[str, ...]) -> object:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _strings(fields: Mapping[str, object], names: tuple[str, ...]) -> list[str]:
    value = _field(fields, names)
    values = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(one, str) for one in values):
        raise Unreadable(f'"{names[0]}" holds something other than text. Give a string or a list of strings.')
    return list(map(str, values))
