import json

import pytest
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError

PAIR = "The door is locked.", "The door is unlocked."


def run(*arguments, **environment):
    return CliRunner().invoke(app, ["judge", *map(str, arguments)], catch_exceptions=False, env=environment)


def test_one_pair_shows_the_deciding_words_in_colour():
    shown = run(*PAIR, FORCE_COLOR="1", TERM="xterm", NO_COLOR=None).stdout
    assert "contradiction" in shown
    assert "\x1b[1;4;31munlocked\x1b[0m" in shown


def test_json_has_the_whole_verdict():
    verdict = json.loads(run(*PAIR, "--json", "--no-links", "--language", "en").stdout)
    assert (verdict["label"], verdict["links"]) == ("contradiction", [])
    assert set(verdict) == {"label", "probabilities", "reason", "plausibility", "plausibility_name", "links"}


def test_a_file_gives_one_line_a_pair_in_order_even_for_blank_ones(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text(f"id,premise,hypothesis\nz,{PAIR[0]},{PAIR[1]}\ny,{PAIR[0]},\nx,{PAIR[0]},{PAIR[0]}\n")
    result = run("--file", path, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["id"], line["label"]) for line in lines] == [
        ("z", "contradiction"),
        ("y", None),
        ("x", "entailment"),
    ]
    assert "1 pair with an empty text" in result.stderr
    assert [line.split("\t")[:2] for line in run("--file", path).stdout.splitlines()][1] == ["y", "-"]


@pytest.mark.parametrize("arguments", [[], ["Only one."], ["One.", "--file", "pairs.csv"]])
def test_it_takes_two_texts_or_a_file(arguments):
    with pytest.raises(InputError, match="two texts"):
        run(*arguments)
