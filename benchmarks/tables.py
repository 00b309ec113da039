"""The checks within a table, on tables of many shapes: each sound, and then with one wrong cell at a time.

python -m benchmarks.tables
"""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from belie.core.findings import LIKELY, Comparison
from belie.documents.document import Document
from belie.documents.reading import read_documents
from belie.review.tables.checks import check_tables

CHOICE = re.compile(r"\{([^{}>]*)>([^{}]*)\}")


@dataclass(frozen=True)
class Sample:
    language: str
    name: str
    text: str

    def sound(self) -> Document:
        return Document.from_text(CHOICE.sub(r"\1", self.text), language=self.language)

    def spoilt(self) -> Iterator[tuple[str, int, Document]]:
        """Each wrong value, its line, and the table with it."""
        for choice in CHOICE.finditer(self.text):
            before, after = self.text[: choice.start()], self.text[choice.end() :]
            text = CHOICE.sub(r"\1", before + choice[2] + after)
            yield choice[2], before.count("\n") + 1, Document.from_text(text, language=self.language)


def samples() -> list[Sample]:
    text = (Path(__file__).parent / "data/tables.md").read_text(encoding="utf-8")
    return [
        Sample(*found) for found in re.findall(r"^## (\w\w): (.*)\n((?:(?!##).*\n)*)", text, re.MULTILINE)
    ]


def shown(document: Document) -> list[Comparison]:
    return [found for found in check_tables(document) if not found.agrees and found.confidence >= LIKELY]


def is_found(document: Document, line: int) -> bool:
    """Whether exactly one finding is shown, and it cites the line."""
    findings = shown(document)
    return len(findings) == 1 and any(p.line == line for p in (*findings[0].passages, *findings[0].related))


def tatqa(data: Path) -> Iterator[Document]:
    for entry in json.loads((data / "benchmarks/tatqa/tatqa_dataset_dev.json").read_text(encoding="utf-8")):
        header, *rows = (
            f"| {' | '.join(' '.join(c.split()) for c in row)} |" for row in entry["table"]["table"]
        )
        text = "\n".join([header, "|" + "---|" * len(entry["table"]["table"][0]), *rows])
        yield Document.from_text(text, name=entry["table"]["uid"], language="en")


def main() -> None:
    outcomes = []
    for sample in samples():
        for value, line, document in sample.spoilt():
            outcomes.append(is_found(document, line))
            if not outcomes[-1]:
                print(f"missed: {sample.name}: {value} ({len(shown(document))} findings)")
    print(f"wrong cells found: {sum(outcomes)} of {len(outcomes)}")
    sets = {"samples": [sample.sound() for sample in samples()]}
    if data := os.environ.get("BELIE_DATA"):
        sets |= {
            "TAT-QA": list(tatqa(Path(data))),
            "real reports": read_documents(Path(data, "documents"))[0],
        }
    for name, documents in sets.items():
        findings = [found for document in documents for found in shown(document)]
        tables = sum(bool(block.table) for document in documents for block in document.blocks)
        print(f"{name}: {len(findings)} findings in {tables} tables")
        for found in findings:
            print(f"  {Path(found.passages[0].file).name}, {found.passages[0].place}: {found.reason}")


if __name__ == "__main__":
    main()
