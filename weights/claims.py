"""Texts with labelled claims and their sources, for fitting and measuring `check`."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from belie.core.claims import Claim, Standing
from belie.documents.document import Document
from belie.documents.reading import Source
from belie.language.detection import detect_language
from weights.planted import marked_documents

OWN = Path(__file__).parent / "data"
PAIRS_STEP = 6
# Whether verdict and evidence are right, and whether a claim that is not contradicted was called so.
Score = tuple[bool, bool | None]
_STANDINGS = dict(zip(("entailment", "neutral", "contradiction"), Standing, strict=True))


@dataclass(frozen=True)
class Label:
    """Holds for every claim that overlaps this stretch of the text."""

    start: int
    end: int
    verdict: Standing
    pages: Sequence[int] = ()
    kind: str = ""

    def score(self, found: Iterable[Claim]) -> Score:
        own = [claim for claim in found if claim.start < self.end and self.start < claim.end]
        worst = max(own, key=lambda claim: list(Standing).index(claim.verdict), default=None)
        verdict = worst.verdict if worst else Standing.UNVERIFIED
        cited = verdict is Standing.UNVERIFIED or any(
            passage.page in self.pages for passage in worst.evidence
        )
        accused = None if self.verdict is Standing.CONTRADICTED else verdict is Standing.CONTRADICTED
        return verdict is self.verdict and cited, accused


@dataclass(frozen=True)
class Text:
    text: str
    labels: Sequence[Label]  # a claim under none is supported

    def label(self, start: int, end: int) -> Label:
        under = (label for label in self.labels if label.start < end and start < label.end)
        return next(under, Label(start, end, Standing.SUPPORTED))


@dataclass(frozen=True)
class Trial:
    name: str
    source: Source
    texts: Sequence[Text]


def reports(data: Path) -> Iterator[Trial]:
    """The public benchmark: a report's claims as one text, a paragraph each."""
    for path in sorted((data / "benchmarks/claims").glob("*.jsonl")):
        source = next((data / "documents").glob(f"*/{path.stem}.*"))
        yield Trial(path.stem, source, [_paragraphs(_lines(path))])


def own_claims(data: Path) -> Iterator[Trial]:
    """Model-written claims on our own documents and on public ones."""
    folders = (OWN / "calibration", OWN / "documents")
    own = {f"{f.name}/{document.file}": document for f in folders for document, _ in marked_documents(f)}
    for path in sorted((OWN / "claims").glob("*.tsv")):
        by_source = defaultdict(lambda: defaultdict(list))
        for row in _rows(path):
            by_source[row["source"]][detect_language(row["claim"])].append(row)
        for name, by_language in by_source.items():
            source = own.get(name) or data / "documents" / name
            yield Trial(f"{path.stem} on {name}", source, [*map(_paragraphs, by_language.values())])


def own_pairs() -> Iterator[Trial]:
    """One sentence against another: the smallest source there is."""
    for path in sorted((OWN / "pairs").glob("*.tsv")):
        for number, row in list(enumerate(_rows(path)))[::PAIRS_STEP]:
            claim = {"claim": row["hypothesis"], "verdict": _STANDINGS[row["label"]], "kind": row["kind"]}
            yield Trial(
                f"{path.stem} pair {number}", Document.from_text(row["premise"]), [_paragraphs([claim])]
            )


def summaries(data: Path) -> Iterator[Trial]:
    """RAGTruth."""
    for row in _lines(data / "benchmarks/ragtruth/summary.jsonl"):
        texts = [Text(one["response"], [*map(_marked, one["labels"])]) for one in row["responses"]]
        yield Trial(f"summaries of {row['source_id']}", Document.from_text(row["source"]), texts)


def balanced(outcomes: Sequence[tuple[bool, bool]]) -> str:
    """From whether each answer has a label, and whether it was flagged."""
    caught, accused = (mean(flag for label, flag in outcomes if label == truth) for truth in (True, False))
    return f"{(caught + 1 - accused) / 2:7.1%};{caught:7.1%};{accused:7.1%} of {len(outcomes):3} answers"


def summary(scores: Sequence[Score]) -> str:
    accused = [wrongly for _, wrongly in scores if wrongly is not None]
    right = mean(right for right, _ in scores)
    return f"{right:7.1%} of {len(scores):3};{mean(accused):7.1%} of {len(accused):3}"


def _marked(span: dict) -> Label:
    verdict = Standing.CONTRADICTED if "Conflict" in span["label_type"] else Standing.UNVERIFIED
    return Label(span["start"], span["end"], verdict, kind=span["label_type"])


def _paragraphs(rows: Sequence[dict]) -> Text:
    labels, start = [], 0
    for row in rows:
        end, pages = start + len(row["claim"]), row.get("pages") or ()
        pages = [*map(int, pages.split())] if isinstance(pages, str) else pages
        labels.append(Label(start, end, Standing(row["verdict"]), pages, row.get("kind", "")))
        start = end + 2
    return Text("\n\n".join(row["claim"] for row in rows), labels)


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
