"""Time every command and public function through the command line, Python and HTTP, with peak memory.

Usage: BELIE_DATA=FOLDER python -m benchmarks.everything [--only NAME ...] [--through cli|python|http ...]

The command line pays for its start and for loading its models. Python and HTTP are timed after a first call
on other input. Label Studio's round trip is in `benchmarks.annotation`.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from threading import Event, Thread
from typing import Any

import httpx2
import psutil

import belie

ROOT = Path(__file__).parents[1]
BELIE = str(Path(sys.executable).with_name("belie"))
SIZES = ("first", "small", "large")  # the first only warms up
PAIRS = {"few": (1, 1, 200), "some": (8, 8, 200), "many": (60, 60, 9_000)}
TRANSLATOR = "google-t5/t5-small"


@dataclass(frozen=True, slots=True)
class Case:
    """Each runs in a folder that `prepare` has filled."""

    inputs: str
    command: str | None
    call: Callable[[], object]
    request: Callable[[], tuple[str, dict[str, Any]]] | None = None


def late(path: str) -> Any:
    """Imported on use, so that no case is charged for another's libraries."""
    return getattr(import_module(f"belie.{path}"), path.rpartition(".")[2])


def texts() -> list[tuple[str, str]]:
    return [pair.texts for pair in belie.read_corpus("few.jsonl")]


def uploads(**names: str) -> dict[str, Any]:
    return {"files": {field: (name, Path(name).read_bytes()) for field, name in names.items()}}


REPORT, SOME, MANY = "the example; a 34-page report", "8; 200 pairs", "60; 9,000 pairs"
CASES = {
    "scan": Case(
        REPORT,
        "scan report.pdf --html out.html --workpaper out.xlsx",
        lambda: belie.scan("report.pdf"),
        lambda: ("scan", uploads(files="report.pdf")),
    ),
    "check": Case(
        "1 claim on the example; 40 on the report",
        "check claims.txt --against report.pdf",
        lambda: belie.check("claims.txt", "report.pdf"),
        lambda: ("check", uploads(file="claims.txt", against="report.pdf")),
    ),
    "check_answers": Case(
        "1; 6 summaries", "check answers.jsonl", lambda: belie.check_answers("answers.jsonl")
    ),
    "judge": Case(
        "1; 200 pairs",
        "judge --file few.jsonl --json",
        lambda: belie.judge_all(texts()),
        lambda: ("judge", {"json": [{"premise": one, "hypothesis": other} for one, other in texts()]}),
    ),
    "eval": Case(SOME, "eval some.jsonl", lambda: belie.evaluate("some.jsonl")),
    "train": Case(
        MANY,
        "train many.jsonl --model tfidf --out out",
        lambda: belie.train("many.jsonl", model="tfidf", out="out"),
    ),
    "convert": Case(
        MANY,
        "corpus convert many.jsonl out.parquet",
        lambda: late("workbench.convert")("many.jsonl", "out.parquet"),
    ),
    "audit": Case(SOME, "corpus audit some.jsonl", lambda: late("workbench.audit")("some.jsonl")),
    "repair": Case(
        "60; 1,000 pairs of SICK",
        "corpus repair sick.jsonl out.jsonl",
        lambda: late("workbench.repair")("sick.jsonl", "out.jsonl"),
    ),
    "translate": Case(
        SOME,
        f"corpus translate some.jsonl out.jsonl --to de --model {TRANSLATOR} --quick",
        lambda: late("workbench.translate")("some.jsonl", "out.jsonl", to="de", model=TRANSLATOR, quick=True),
    ),
    "augment": Case(
        MANY,
        "corpus augment many.jsonl out.jsonl",
        lambda: late("workbench.augment")("many.jsonl", "out.jsonl"),
    ),
    "generate": Case(
        "3; 30 pairs",
        "corpus generate seeds.jsonl out.jsonl",
        lambda: late("workbench.generate")("seeds.jsonl", "out.jsonl"),
    ),
    "agreement": Case(
        MANY, "annotate agreement many.jsonl", lambda: late("evaluation.agreement")("many.jsonl")
    ),
    "Document": Case(REPORT, None, lambda: belie.Document.from_file("report.pdf")),
    "read_corpus": Case(MANY, None, lambda: list(belie.read_corpus("many.jsonl"))),
    "load_model": Case(
        "1; 200 pairs",
        None,
        lambda: belie.load_model(import_module("belie.models.catalog").ENGLISH).predict(texts()),
    ),
}


def prepare(scratch: Path) -> None:
    """No two sizes share a text, so that no cache answers."""
    from belie.corpus.writing import write_corpus

    data = Path(os.environ["BELIE_DATA"])
    snli = cycle(belie.read_corpus(data / "corpora/snli/snli_1.0_test.jsonl.gz"))
    sick = belie.read_corpus(data / "corpora/sick/SICK.txt")
    lines = (data / "benchmarks/claims/kion_group_report_2021_q3_en.jsonl").read_text("utf-8").splitlines()
    news = map(json.loads, (data / "benchmarks/ragtruth/summary.jsonl").read_text("utf-8").split("\n")[:8])
    _leaflet(scratch / "leaflet.pdf")
    reports = (
        scratch / "leaflet.pdf",
        ROOT / "examples/report.pdf",
        data / "documents/en/kion_group_report_2021_q3_en.pdf",
    )
    claims = (
        "The firm grew.",
        "Revenue rose last year.",
        "\n\n".join(json.loads(row)["claim"] for row in lines),
    )
    for at, size in enumerate(SIZES):
        (folder := scratch / size).mkdir()
        for name, counts in (PAIRS | {"seeds": (3, 3, 30)}).items():
            write_corpus(islice(snli, counts[at]), folder / f"{name}.jsonl")
        write_corpus(islice(sick, (60, 60, 1000)[at]), folder / "sick.jsonl")
        shutil.copyfile(reports[at], folder / "report.pdf")
        (folder / "claims.txt").write_text(claims[at], "utf-8")
        answers = (
            {"answer": row["responses"][0]["response"], "sources": row["source"]}
            for row in islice(news, (1, 1, 6)[at])
        )
        (folder / "answers.jsonl").write_text("\n".join(map(json.dumps, answers)))


def _leaflet(path: Path) -> None:
    """Enough of a contradiction to load every model that a scan uses."""
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    lines = [f"The depot of the firm employs {count} drivers." for count in (140, 175)]
    SimpleDocTemplate(str(path)).build([Paragraph(" ".join(lines))])


@contextmanager
def fresh(folder: Path) -> Iterator[None]:
    for old in folder.glob("out*"):
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    with chdir(folder):
        yield


def measured(process: int, work: Callable[[], object]) -> str:
    """Seconds, and the most memory that the process and its children held, sampled 20 times a second."""
    top, over, peak = psutil.Process(process), Event(), 0

    def watch() -> None:
        nonlocal peak
        while True:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (top, *top.children(recursive=True))))
            if over.wait(0.05):
                return

    (watcher := Thread(target=watch)).start()
    start = time.perf_counter()
    try:
        work()
        seconds = time.perf_counter() - start
    finally:
        over.set()
        watcher.join()
    return f"{seconds:.2f} s, {peak / 2**20:,.0f} MB"


def through_cli(name: str, scratch: Path) -> Iterator[str]:
    for size in SIZES[1:] if (command := CASES[name].command) else ():
        with fresh(scratch / size), tempfile.TemporaryFile("w+") as log:
            process = subprocess.Popen([BELIE, *shlex.split(command)], stdout=subprocess.DEVNULL, stderr=log)
            yield measured(process.pid, process.wait)
            if process.returncode not in (0, 1):
                log.seek(0)
                sys.exit(log.read())


def through_python(name: str, scratch: Path) -> list[str]:
    command = [sys.executable, "-m", __spec__.name, "--only", name, "--inside", str(scratch)]
    return subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[1:]


def through_http(name: str, scratch: Path) -> Iterator[str]:
    if not (request := CASES[name].request):
        return
    with subprocess.Popen([BELIE, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[3]
            with httpx2.Client(base_url=address, timeout=None, trust_env=False) as client:
                for size in SIZES:
                    with fresh(scratch / size):
                        path, body = request()
                    cell = measured(server.pid, lambda: client.post(path, **body).raise_for_status())  # noqa: B023
                    if size != SIZES[0]:
                        yield cell
        finally:
            server.terminate()


def main() -> None:
    ways = {"cli": through_cli, "python": through_python, "http": through_http}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--through", nargs="+", choices=ways, default=list(ways))
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        for size in SIZES:
            with fresh(options.inside / size):
                print(measured(os.getpid(), CASES[options.only[0]].call))
        return
    print("| what | small; large | through | small | large |\n|---|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        prepare(Path(scratch))
        for name in options.only:
            for way in options.through:
                if cells := list(ways[way](name, Path(scratch))):
                    print(f"| {name} | {CASES[name].inputs} | {way} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
