import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from belie.core.errors import BelieError
from belie.jobs.chunks import job


@pytest.fixture(autouse=True)
def journal(tmp_path, monkeypatch):
    monkeypatch.setenv("BELIE_CACHE", str(tmp_path))
    return tmp_path / "jobs" / "journal.sqlite"


class Doubler:
    """Fails once it has done `chunks` chunks."""

    def __init__(self, chunks=None):
        self.seen, self.chunks = [], chunks

    def __call__(self, chunk):
        if len(self.seen) == self.chunks:
            raise KeyboardInterrupt
        self.seen.append(list(chunk))
        return [item * 2 for item in chunk]


def run(function, items, size=2, options=None):
    with job("test", options) as running:
        return running.map("Doubling", function, items, size=size)


def interrupt(items, after, **options):
    first = Doubler(after)
    with suppress(KeyboardInterrupt):
        run(first, items, **options)
    return first.seen


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=2), max_size=12), st.integers(1, 4), st.integers(0, 4))
def test_an_interrupted_job_loses_and_doubles_nothing(items, size, after):
    first, second = Doubler(after), Doubler()
    try:
        results = run(first, items, size)
    except KeyboardInterrupt:
        results = run(second, items, size)
    assert results == [item * 2 for item in items]
    assert not any(chunk in first.seen for chunk in second.seen)


def test_a_killed_process_resumes(caplog):
    script = """
import os, signal
from belie.jobs.chunks import job
def double(chunk):
    if 4 in chunk:
        os.kill(os.getpid(), signal.SIGKILL)
    return [item * 2 for item in chunk]
with job("test", None) as running:
    running.map("Doubling", double, list(range(7)), size=2)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    second = Doubler()
    assert run(second, list(range(7))) == [0, 2, 4, 6, 8, 10, 12]
    assert second.seen == [[4, 5], [6]]
    assert "resuming after 4 of 7" in caplog.text


def test_an_edited_input_or_another_setting_gets_no_stale_result():
    interrupt([1, 2, 3, 4, 5], after=2)
    other, edited = Doubler(), Doubler()
    run(other, [1, 2, 3, 4, 5], options={"model": "other"})
    assert run(edited, [1, 2, 3, 9, 5]) == [2, 4, 6, 18, 10]
    assert (other.seen, edited.seen) == ([[1, 2], [3, 4], [5]], [[3, 9], [5]])


def test_a_finished_job_leaves_no_text_behind(journal):
    interrupt(["confidential", "b", "c"], after=1)
    assert b"confidential" in journal.read_bytes()
    run(Doubler(), ["confidential", "b", "c"])
    assert b"confidential" not in journal.read_bytes()


def test_an_abandoned_job_is_forgotten_after_a_month(journal):
    interrupt([1, 2, 3], after=1)
    with closing(sqlite3.connect(journal, isolation_level=None)) as database:
        database.execute("UPDATE chunks SET written = ?", [time.time() - 31 * 24 * 3600])
    assert interrupt([1, 2, 3], after=None) == [[1, 2], [3]]


def test_a_job_that_finishes_does_not_disturb_one_that_runs():
    def double(chunk):
        run(Doubler(), [1, 2, 3, 4])
        return Doubler()(chunk)

    assert run(double, [1, 2, 3, 4]) == [2, 4, 6, 8]


def test_a_backend_takes_the_chunks():
    with ThreadPoolExecutor(2) as pool, job("test", None, cluster=pool.map) as running:
        assert running.map("Doubling", Doubler(), list(range(9)), size=2) == list(range(0, 18, 2))


def test_a_function_that_drops_an_item_is_an_error():
    with pytest.raises(ValueError, match="1 results for 2 items"):
        run(lambda chunk: chunk[:1], [1, 2])


def test_a_damaged_journal_names_the_remedy(journal):
    journal.parent.mkdir()
    journal.write_text("not a database" * 100)
    with pytest.raises(BelieError, match="Delete it"):
        run(Doubler(), [1])
