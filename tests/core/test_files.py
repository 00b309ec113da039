import pytest

from belie.core.errors import InputError
from belie.core.files import atomic_path, check_output


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(target) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_never_overwritten_under_another_name(tmp_path):
    (tmp_path / "in.txt").write_text("text")
    (tmp_path / "alias.txt").symlink_to(tmp_path / "in.txt")
    with pytest.raises(InputError, match="one of the inputs"):
        check_output(tmp_path / "alias.txt", [tmp_path / "in.txt"])


def test_a_missing_folder_is_an_error_before_the_work(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        check_output(tmp_path / "none" / "out.html", [])
