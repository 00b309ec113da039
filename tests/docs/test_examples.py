"""The examples in the README, the docs and each --help, run on tiny stand-ins for the files they name."""

import re
import shlex
import shutil
from pathlib import Path

import docx
import pytest
from typer.main import get_command

import belie
from belie.cli.app import app
from belie.core.errors import InputError
from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair, Vote
from belie.corpus.writing import write_corpus
from belie.models.catalog import ENGLISH

ROOT = Path(__file__).parents[2]
COMMAND = get_command(app)
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
TEXT = "The depot employs 140 drivers."
PAIRS = [
    ("Two dogs and three cats are playing in a park.", "Dogs play."),
    ("Four women are sitting on a bench.", "The women are sisters."),
    ("A man is running.", "Nobody moves."),
]
# These are only parsed: they need a server, a GPU, a trained or further model, or columns of their own.
NOT_RUN = re.compile(
    r"serve|annotate (start|push|pull)|annotation\.|--cluster|cluster=|cuda"
    r"|belie[ .](train|attention|compare)"
    r"|--model (?!google-t5/t5-small)|translate(?!.*--model)|generate|--column"
)


def helps(command):
    yield command.help
    for part in getattr(command, "commands", {}).values():
        yield from helps(part)


def command_lines():
    blocks = [block for page in PAGES.values() for block in page.split("```")[1::2]]
    for text in (*blocks, *helps(COMMAND)):
        yield from re.findall(
            r"^\s*(?:\$ |Example: )?(?:scripts/)?(belie [a-z]+ .*?)(?: [>|#] .*)?$", text, re.M
        )


def programs():
    for name, page in sorted(PAGES.items()):
        for number, code in enumerate(re.findall(r"```python\n(.*?)```", page, re.DOTALL), 1):
            yield pytest.param(code, id=f"{name}-{number}")


@pytest.fixture(scope="module")
def leaflet(tmp_path_factory):
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    path = tmp_path_factory.mktemp("leaflet") / "leaflet.pdf"
    SimpleDocTemplate(str(path)).build([Paragraph(TEXT)])
    return path


@pytest.fixture
def with_files(tmp_path, monkeypatch, leaflet):
    """Runs an example, and makes each file that it finds missing."""
    monkeypatch.chdir(tmp_path)

    def make(path, *, is_corpus):
        path.parent.mkdir(exist_ok=True)
        if path.suffix == ".pdf":
            shutil.copy(leaflet, path)
        elif path.suffix == ".docx":
            (document := docx.Document()).add_paragraph(TEXT)
            document.save(path)
        elif not path.suffix:
            make(path / "a.txt", is_corpus=False)
        elif is_corpus:
            votes = {label: (Vote(label, annotator="a"), Vote(label, annotator="b")) for label in LABELS}
            rows = zip(PAIRS, LABELS, strict=True)
            write_corpus(
                [Pair(label, *pair, label=label, split="test", votes=votes[label]) for pair, label in rows],
                path,
            )
        else:
            answer = f'{{"answer": "{TEXT}", "sources": "{TEXT}"}}'
            path.write_text({"answers": answer, "accepted": "0123456789 seen"}.get(path.stem, TEXT))

    def run(example):
        while True:
            try:
                return example()
            except InputError as error:
                name, _, cause = str(error).partition(": ")
                if Path(name).exists() or "No such file" not in cause:
                    raise
                make(Path(name), is_corpus="corpus" in cause)

    return run


@pytest.mark.parametrize("line", sorted(set(command_lines())))
def test_a_command_line(line, with_files):
    words = shlex.split(line.replace("*", "a"))[1:]
    command, rest = COMMAND, words
    while hasattr(command, "commands"):
        command, rest = command.commands[rest[0]], rest[1:]
    if NOT_RUN.search(line):
        assert command.make_context("belie", [word.replace("cuda", "cpu") for word in rest]).params
    else:
        assert with_files(lambda: COMMAND.main(words, standalone_mode=False)) in (None, 0, 1)


@pytest.mark.parametrize("code", list(programs()))
def test_a_program(code, with_files):
    program = compile(code, "example", "exec")
    if NOT_RUN.search(code):
        program = compile("\n".join(re.findall(r"^(?:from|import) .*", code, re.M)), "imports", "exec")
    given = {"belie": belie, "name": ENGLISH, "pairs": PAIRS * 2, "other_pairs": PAIRS, "labels": LABELS * 2}
    with_files(lambda: exec(program, given))
