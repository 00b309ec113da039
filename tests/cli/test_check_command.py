import json

import pytest
from typer.testing import CliRunner

from belie import BelieError
from belie.cli.app import app


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hours.txt").write_text("The museum is closed on Mondays.")
    (tmp_path / "prices.md").write_text("A ticket costs 12 euros.")
    (tmp_path / "right.txt").write_text("Hello! The museum is closed on Mondays. It has a garden.")
    (tmp_path / "wrong.txt").write_text("A ticket costs 20 euros.")


def run(*words):
    return CliRunner().invoke(app, ["check", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    "words",
    [
        "wrong.txt --against hours.txt prices.md --json",
        "wrong.txt --json --against=hours.txt prices.md",
        "--against hours.txt --against prices.md --json wrong.txt",
    ],
)
def test_several_sources_and_status_one_for_a_contradiction(words):
    result = run(*words.split())
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["sources"]) == (1, ["hours.txt", "prices.md"])
    assert printed["claims"][0]["evidence"][0]["file"] == "prices.md"


def test_an_unverified_claim_is_no_contradiction():
    result = run("right.txt", "--against", "hours.txt")
    assert result.exit_code == 0
    assert "2 claims: 1 supported, 1 unverified, 0 contradicted." in result.stdout


def test_a_batch_ends_with_its_totals(tmp_path):
    (tmp_path / "all.jsonl").write_text('{"chatbot": "[b]bot", "answer": "A ticket costs 20 euros."}')
    result = run("all.jsonl", "--against", "prices.md", "--html", "all.html")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-1].split() == ["[b]bot", "1", "0", "1", "1", "0%", "0%", "100%"]
    assert "20 euros" in (tmp_path / "all.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("right.txt", "after --against"),
        ("right.txt --against gone.pdf", "gone.pdf"),
        ("right.txt --against hours.txt --html hours.txt", "one of the inputs"),
    ],
)
def test_bad_input_gets_one_message(words, message):
    with pytest.raises(BelieError, match=message):
        run(*words.split())
