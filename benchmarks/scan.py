"""Measure `scan` beside the usual recipe.

Usage: BELIE_DATA=FOLDER python -m benchmarks.scan [--only PART ...] [--no-recipe]
"""

import argparse
import json
import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import belie
from belie.core.findings import Passage
from benchmarks import recipe
from weights.planted import Planted, contradoc, listed_documents, marked_documents

DATA = Path(os.environ.get("BELIE_DATA", "."))
SHORT_REPORT = "en/kion_group_report_2021_q3_en.pdf"
LONG_REPORT = "de/Daimler_2023.pdf"
OWN = Path(__file__).with_name("data")
REAL_ERRORS = tomllib.loads((OWN / "real_errors.toml").read_text(encoding="utf-8"))["error"]

Finder = Callable[[belie.Document], Sequence[Sequence[Passage]]]
Finders = dict[str, Finder]


def findings(document: belie.Document) -> list[Sequence[Passage]]:
    return [finding.passages for finding in belie.scan(document).findings]


def planted(finders: Finders) -> None:
    _score(finders, list(listed_documents(DATA / "benchmarks/planted")))


def unseen(finders: Finders) -> None:
    """Model-written documents on which nothing was fitted or tuned."""
    _score(finders, list(marked_documents(OWN / "documents")))


def _score(finders: Finders, documents: Sequence[tuple[belie.Document, list[Planted]]]) -> None:
    for name, find in finders.items():
        counts = {Path(document.file).name: _hits(find(document), items) for document, items in documents}
        counts["all"] = tuple(map(sum, zip(*counts.values(), strict=True)))
        for file, (right, shown, total) in counts.items():
            print(
                f"planted  {name:7} {file:38} precision {right / max(shown, 1):4.0%} ({right}/{shown})"
                f"  recall {right / total:4.0%} ({right}/{total})"
            )


def _hits(found: Sequence[Sequence[Passage]], items: Sequence[Planted]) -> tuple[int, int, int]:
    return sum(any(map(item.is_in, found)) for item in items), len(found), len(items)


def openings(finders: Finders) -> None:
    for name, find in finders.items():
        for half, use in ((1, "held out"), (0, "fitted on"))[: 2 if name == "belie" else 1]:
            cited, quiet = [], []
            for document, items in contradoc(DATA, half=half):
                found = find(document)
                if items:
                    cited.append(any(map(items[0].is_in, found)))
                else:
                    quiet.append(not found)
            score = (sum(cited) / len(cited) + sum(quiet) / len(quiet)) / 2
            print(
                f"ContraDoc {name:7} {use:9} {score:.1%}  cited {sum(cited)}/{len(cited)}"
                f"  quiet {sum(quiet)}/{len(quiet)}"
            )


def real(_: Finders) -> None:
    """A finding counts as false unless real_errors.toml gives the working that shows it to be real."""
    pages = false = 0
    seen = []
    for path in sorted(path for path in (DATA / "documents").rglob("*") if path.is_file()):
        report = belie.scan(path)
        name, length = path.relative_to(DATA / "documents").as_posix(), report.documents[0].pages
        print(f"{name}: {length or 'no'} pages, {len(report.findings)} findings")
        for finding in report.findings:
            known = [
                error for error in REAL_ERRORS if error["file"] == name and _shows(finding.passages, error)
            ]
            seen += known
            false += bool(length) and not known
            print(f"  {'real ' if known else 'false'} {finding.confidence:.2f} {finding.reason}")
        pages += length or 0
    found = sum(error in seen for error in REAL_ERRORS)
    print(f"real files: {false} false findings in {pages} PDF pages, {100 * false / pages:.1f} per 100")
    print(f"real files: {found} of {len(REAL_ERRORS)} known errors found")


def _shows(passages: Iterable[Passage], error: dict[str, object]) -> bool:
    return any(passage.page == error.get("page") and error["mark"] in passage.text for passage in passages)


def speed(finders: Finders) -> None:
    """Whole processes, with the models already fetched and built."""
    path = DATA / "documents" / SHORT_REPORT
    belie.scan(path)
    seconds, _, _ = _scan_process(path)
    print(f"speed    belie   {seconds:.1f} s")
    if "recipe" in finders:
        start = time.perf_counter()
        document = belie.Document.from_file(path)
        raised = len(recipe.alarms(document, recipe.on_cross_encoder))
        theirs = time.perf_counter() - start
        print(f"speed    recipe  {theirs:.1f} s, {theirs / seconds:.1f} times as long")
        print(f"speed    recipe  {raised} alarms, {100 * raised / document.pages:.0f} per 100 pages")


def growth(_: Finders) -> None:
    for name in (SHORT_REPORT, LONG_REPORT):
        seconds, peak, pages = _scan_process(DATA / "documents" / name)
        print(
            f"growth   {pages:3} pages  {seconds:.1f} s  {seconds / pages:.2f} s a page  {peak / 1e9:.2f} GB"
        )


def _scan_process(path: Path) -> tuple[float, int, int]:
    """Seconds, peak bytes and pages."""
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("belie"), "scan", path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        pages = json.load(process.stdout)["documents"][0]["pages"]
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss * 1024, pages


# A child's peak memory starts from its parent's, so growth goes before any model is loaded here.
PARTS = {part.__name__: part for part in (growth, speed, planted, unseen, openings, real)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--no-recipe", action="store_true")
    options = parser.parse_args()
    finders = {"belie": findings} | ({} if options.no_recipe else {"recipe": recipe.alarms})
    for name in sorted(options.only, key=list(PARTS).index):
        PARTS[name](finders)


if __name__ == "__main__":
    main()
