import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmarks, corpora and documents."""
    folder = os.environ.get("BELIE_DATA")
    if not folder:
        pytest.skip("BELIE_DATA is not set")
    return Path(folder)
