"""Documents with planted contradictions, and the rule that says whether a finding is right."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from belie.core.findings import Passage
from belie.documents.document import Document

DOCUMENTS = Path(__file__).parent / "data" / "documents"
_MARK = re.compile(r"\[\[(\d+)\|(.*?)\]\]")
_KINDS = re.compile(r"<!-- planted:(.*?)-->", re.DOTALL)


@cache
def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def holds(text: str, part: str) -> bool:
    return letters_and_digits(part) in letters_and_digits(text)


@dataclass(frozen=True)
class Planted:
    kind: str
    sides: tuple[str, ...]  # a part of each sentence, or a whole table row

    def is_in(self, passages: Iterable[Passage]) -> bool:
        texts = [passage.text for passage in passages]
        return all(any(holds(text, side) for text in texts) for side in self.sides)

    def touches(self, passages: Iterable[Passage]) -> bool:
        return any(holds(passage.text, side) for passage in passages for side in self.sides)


def marked_documents(folder: Path = DOCUMENTS) -> Iterator[tuple[Document, list[Planted]]]:
    """Our own: `[[3|words]]` marks a side of contradiction 3, and a last comment gives the kinds."""
    for path in sorted(folder.rglob("*.md")):
        marked = path.read_text(encoding="utf-8")
        kinds = dict(re.findall(r"(\d+) ([a-z-]+)", "".join(_KINDS.findall(marked))))
        sides = defaultdict(list)
        for line in marked.splitlines():
            for number, words in _MARK.findall(line):
                sides[number].append(_MARK.sub(r"\2", line) if line.startswith("|") else words)
        document = Document.from_text(
            _MARK.sub(r"\2", _KINDS.sub("", marked)), name=f"{path.parent.name}/{path.name}"
        )
        yield document, [Planted(kinds.get(number, "fact"), tuple(parts)) for number, parts in sides.items()]


def listed_documents(folder: Path) -> Iterator[tuple[Document, list[Planted]]]:
    """Documents with a JSON Lines file beside each, whose `a` and `b` are the sides."""
    for path in sorted(folder.glob("*.md")):
        rows = map(json.loads, path.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines())
        yield (
            Document.from_file(path),
            [Planted(row["kind"], tuple(filter(None, (row["a"], row["b"])))) for row in rows],
        )


def contradoc(data: Path, *, half: int) -> Iterator[tuple[Document, list[Planted]]]:
    """Half 0 is for fitting and half 1 for measuring. Versions of one text stay in one half."""
    for line in (data / "benchmarks/contradoc/openings.jsonl").read_text(encoding="utf-8").split("\n"):
        if line and sha256((row := json.loads(line))["text"][:40].encode()).digest()[0] % 2 == half:
            planted = [Planted("evidence", (row["evidence"],))] if row.get("evidence") else []
            yield Document.from_text(row["text"], name=row["id"]), planted


def taught_openings(data: Path) -> list[Document]:
    """Every other sound text of the fitting half. The adapter learns from these, so its head must not."""
    return [document for document, planted in contradoc(data, half=0) if not planted][::2]
