import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis draws on the constants of whichever modules are loaded, so its examples would not repeat.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmarks, corpora and documents."""
    folder = os.environ.get("BELIE_DATA")
    if not folder:
        pytest.skip("BELIE_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=not is_root)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
