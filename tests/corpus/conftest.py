import pytest

from belie.corpus.reading import read_corpus


@pytest.fixture
def read(tmp_path):
    """Save the content as a file and read all its pairs."""

    def read(content, name="pairs.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_corpus(path, **options))

    return read
