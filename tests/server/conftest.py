import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

pytest.importorskip("fastapi")


@contextmanager
def running(**environment):
    command = [Path(sys.executable).with_name("belie"), "serve", "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate()[1]


@pytest.fixture(scope="package")
def address():
    with running() as address:
        yield address


@pytest.fixture
def guarded_address():
    with running(BELIE_TOKEN="a-token-for-this-test") as address:
        yield address
