"""The installed command, as a shell sees it."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from belie.cli.app import app

BELIE = Path(sys.executable).with_name("belie")
EXAMPLE = Path(__file__).parents[2] / "examples/report.pdf"
PAIRS = "premise,hypothesis,label\n" + "A man sings.,Somebody sings.,entailment\n" * 3
# Runs belie with every attempt to reach the network recorded and refused.
OFFLINE = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("NETWORK", event, arguments, file=sys.stderr)
        raise OSError("no network")

sys.addaudithook(refuse)
from belie.cli.app import app
for line in sys.argv[1:]:
    print("status", app(line.split(), standalone_mode=False))
"""


def belie(*arguments, **settings):
    settings = {"stdout": subprocess.PIPE} | settings
    return subprocess.run([BELIE, *arguments], stderr=subprocess.PIPE, text=True, **settings)


def commands(command):
    yield command
    for part in getattr(command, "commands", {}).values():
        yield from commands(part)


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scan")
    done = belie("scan", EXAMPLE, "--json", "--html", "a.html", "--workpaper", "a.xlsx", cwd=folder)
    assert done.returncode == 1, done.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["a.html", "a.xlsx"]
    return json.loads(done.stdout)


def test_the_example_gives_its_four_errors_and_no_other(scanned):
    kinds = sorted(finding["kind"] for finding in scanned["findings"])
    assert kinds == ["derived", "figure", "statement", "total"]
    for passage in (passage for finding in scanned["findings"] for passage in finding["passages"]):
        assert 1 <= passage["page"] <= scanned["documents"][0]["pages"]
        assert all(
            passage["text"][mark["start"] : mark["end"]] == mark["text"] for mark in passage["highlights"]
        )


def test_ignored_findings_leave_a_clean_result_and_nothing_connects(scanned, tmp_path):
    (tmp_path / "seen.txt").write_text("".join(f"{finding['id']} seen\n" for finding in scanned["findings"]))
    (tmp_path / "report.pdf").write_bytes(EXAMPLE.read_bytes())
    (tmp_path / "claim.txt").write_text("The hall is open.")
    (tmp_path / "in.csv").write_text(PAIRS)
    lines = "scan report.pdf --ignore seen.txt", "check claim.txt --against claim.txt", "judge --file in.csv"
    command = [sys.executable, "-c", OFFLINE, *lines, "corpus audit in.csv --reading strict", "eval in.csv"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "NETWORK" not in done.stderr
    assert "Left out 4 findings" in done.stdout
    assert re.findall(r"^status (\w+)", done.stdout, re.MULTILINE)[:2] == ["0", "0"]


def test_a_missing_file_is_one_message():
    done = belie("scan", "absent.pdf")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(r"belie: absent\.pdf: cannot be opened .*\n", done.stderr)


def test_help_loads_no_heavy_library():
    done = belie("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "onnxruntime", "torch", "sklearn", "pyarrow", "tokenizers", "fastapi"}


@pytest.mark.parametrize("command", list(commands(get_command(app))), ids=lambda command: command.name)
def test_every_help_has_an_example(command):
    assert re.search(rf"Example.*belie .*{command.name or ''}", command.help, re.DOTALL)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_and_a_full_disk_leave_no_traceback(tmp_path, options):
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    (tmp_path / "in.csv").write_text(PAIRS)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, Path("/dev/full").open("w") as full:
        piped, filled = (
            belie("corpus", "convert", "in.csv", "out.jsonl", *options, stdout=output, cwd=tmp_path)
            for output in (closed, full)
        )
    assert (piped.returncode, piped.stderr) == (141, "")
    assert (filled.returncode, filled.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_command_leaves_no_output_and_no_traceback(tmp_path, stop):
    (tmp_path / "in.csv").write_text(PAIRS + "A man sings.,Somebody sings.,entailment\n" * 60_000)
    command = [BELIE, "corpus", "convert", "in.csv", "out.jsonl"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".*")):
            pass
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + stop
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_an_output_that_does_not_fit_leaves_the_old_one(tmp_path):
    """A cap on a file's size stands for a full disk."""
    resource = pytest.importorskip("resource")
    (tmp_path / "in.csv").write_text(PAIRS + "A man sings.,Somebody sings.,entailment\n" * 2000)
    (tmp_path / "out.jsonl").write_text("old")
    done = belie(
        *("corpus", "convert", "in.csv", "out.jsonl"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert done.returncode == 2
    assert re.fullmatch(r"belie: out\.jsonl: cannot be written .*\n", done.stderr)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.jsonl"]
    assert (tmp_path / "out.jsonl").read_text() == "old"
