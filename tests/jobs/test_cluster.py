"""A real scheduler and two worker processes on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import belie
from belie.core.errors import BelieError, InputError
from belie.jobs.chunks import job
from belie.jobs.folders import received_folder
from belie.workbench.audit import audit
from belie.workbench.translate import translate
from tests.jobs import work

distributed = pytest.importorskip("distributed")

BELIE = Path(sys.executable).with_name("belie")
TABLE = "| Item | 2025 |\n|-|-|\n| Rent | 410 |\n| Wages | 725 |\n| Fuel | 90 |\n| Total | 1,425 |\n"
PAIRS = [
    ("Room 12 has 30 seats.", "Room 12 has 45 seats.", "contradiction"),
    ("A dog sleeps.", "An animal sleeps.", "neutral"),
    ("It rains.", " ", "neutral"),
]


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, **settings) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def address(client, tmp_path, monkeypatch):
    """The workers stay in another folder, so a relative path means nothing to them."""
    monkeypatch.chdir(tmp_path)
    return client.scheduler.address


def run(function, items, cluster):
    with job("test", str(Path.cwd()), cluster=cluster) as running:
        return running.map("Working", function, items, size=1)


def test_a_scan_gives_the_local_result(address):
    Path("in").mkdir()
    Path("in/a.md").write_text(f"The depot employs 140 drivers.\n\nThe gate is locked at night.\n\n{TABLE}")
    Path("in/b.txt").write_text("The depot employs 175 drivers.\n\nThe gate is not locked at night.")
    Path("in/c.pdf").write_text("damaged")
    report = belie.scan("in", doubtful=True, cluster=address)
    assert report == belie.scan("in", doubtful=True)
    assert {"in/a.md", "in/b.txt"} in [{side.file for side in one.passages} for one in report.findings]
    assert [entry.file for entry in report.skipped] == ["in/c.pdf"]
    with pytest.raises(InputError, match=r"in/c\.pdf: is not a PDF"):
        belie.scan("in/c.pdf", cluster=address)


def test_checks_give_the_local_result(address):
    Path("history.txt").write_text("The bridge opened in 1974.")
    Path("text.txt").write_text("The bridge opened in 1981. The bridge is open.")
    rows = [{"answer": "The bridge opened in 1974.", "files": "history.txt", "sources": "It rains."}]
    Path("answers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for check in (
        partial(belie.check, "text.txt", "history.txt"),
        partial(belie.check_answers, "answers.jsonl"),
    ):
        assert check(cluster=address) == check()


def test_corpus_commands_give_the_local_result(address):
    Path("in.csv").write_text("\n".join(map(",".join, [("premise", "hypothesis", "label"), *PAIRS])))
    judged = list(belie.judge_corpus(belie.read_corpus("in.csv"), cluster=address))
    assert judged == list(belie.judge_corpus(belie.read_corpus("in.csv")))
    assert [verdict and verdict.label for _, verdict in judged] == ["contradiction", "entailment", None]
    assert audit("in.csv", cluster=address) == audit("in.csv")
    pytest.importorskip("ctranslate2")
    for name, cluster in (("far.csv", address), ("near.csv", None)):
        translate("in.csv", name, to="de", model="google-t5/t5-small", quick=True, cluster=cluster)
    assert Path("far.csv").read_text() == Path("near.csv").read_text()


def test_a_model_folder_is_copied_to_the_workers(address):
    Path("model").mkdir()
    Path("model/config.json").write_text(str(Path.cwd()))
    with job("test", None, cluster=address) as running:
        [(folder, content)] = running.map("Working", partial(work.read, running.sent("model")), [0], size=1)
    assert (folder, content) == (received_folder(Path(folder).name), str(Path.cwd()))
    shutil.rmtree(folder)


def test_a_killed_client_resumes(address, caplog):
    script = f"""
import os, signal
from pathlib import Path
from belie.jobs.chunks import job
from tests.jobs import work
with job("test", str(Path.cwd()), cluster="{address}") as running:
    for [(number, _)] in running.stream("Working", work.stamp, [[number] for number in range(9)]):
        if number == 3:
            os.kill(os.getpid(), signal.SIGKILL)
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == -signal.SIGKILL
    assert [number for number, _ in run(work.stamp, list(range(9)), address)] == list(range(9))
    assert "resuming after 4 of 9" in caplog.text


def test_both_workers_work_and_a_killed_one_loses_nothing(address, tmp_path):
    assert len({process for _, process in run(work.stamp, list(range(20)), address)}) == 2
    results = run(partial(work.die_once, tmp_path / "died"), list(range(20)), address)
    assert (tmp_path / "died").exists()
    assert [number for number, _ in results] == list(range(20))


def test_a_worker_of_another_version_is_refused(address, monkeypatch):
    monkeypatch.setattr("belie.jobs.cluster.version", lambda _: "0.0")
    with pytest.raises(BelieError, match="Install the same"):
        run(work.stamp, [1], address)


def test_the_command_starts_a_local_cluster_and_explains_a_bad_address(tmp_path):
    (tmp_path / "in.csv").write_text("id,premise,hypothesis\nblank,It rains.,\n")
    local, wrong = (
        subprocess.run(
            [BELIE, "judge", "--file", "in.csv", "--cluster", cluster],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"BELIE_THREADS": "1"},
        )
        for cluster in ("local", "nonsense://")
    )
    assert (local.returncode, local.stderr) == (0, "Not judged: 1 pair with an empty text.\n")
    assert local.stdout.startswith("blank")
    assert (wrong.returncode, wrong.stderr.count("\n")) == (2, 1)
