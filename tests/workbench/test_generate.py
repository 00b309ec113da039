from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus
from belie.workbench.generate import generate
from belie.workbench.generating.arguments import arguments
from belie.workbench.generating.collection import read_collection
from belie.workbench.generating.sieve import objection, tidy
from belie.workbench.generating.templates import SLOT, Templates, abstract, fill

CONTEXTS = ["A woman slices an onion.", "Two dogs chase a ball.", "A boy is painting a fence.", "It rains."]
PAIRS = [Pair(str(n), text, "Something happens.", split="dev") for n, text in enumerate(CONTEXTS * 2)]
TOKENS = "a the two man dogs is are riding ball red and , on of - that"
STORY = "A girl is buying a potato. The cats are sleeping. A man throws a frisbee. A worker repairs the wall."


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("A tall man is riding a brown horse.", ["the man", "the horse"]),
        ("Two dogs play in the middle of a field.", ["the dogs", "the field"]),
        ("Construction workers are digging.", ["the workers"]),
        ("She climbs a wall that overlooks the Thames.", ["the wall"]),
        ("It rains.", []),
    ],
)
def test_arguments(text, phrases):
    assert [argument.phrase for argument in arguments(text)] == phrases


@pytest.mark.parametrize(
    ("sentence", "templates"),
    [
        ("A tall man is riding a horse on a beach.", ["___ is riding a horse", "a person is riding ___"]),
        ("Two dogs running outside.", ["___ are running outside"]),
        ("A man washes his car.", []),
        ("A hut covered by snow.", []),
        ("People wearing hats dance wildly.", []),
    ],
)
def test_abstraction(sentence, templates):
    assert [template for _, template in abstract(sentence)] == templates


@given(st.lists(st.sampled_from(TOKENS.split())))
def test_every_template_has_one_slot(tokens):
    assert all(template.count(SLOT) == 1 for _, template in abstract(" ".join(tokens)))


def test_a_template_serves_the_same_kind_and_number():
    templates = Templates(["The cats are sleeping.", "The bus is late."])
    (dogs,), (dog,) = arguments("Two dogs bark."), arguments("A dog barks.")
    assert fill(templates.sample(dogs, Random(0)), dogs) == "The dogs are sleeping."
    assert templates.sample(dog, Random(0)) is None


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("The ball is wet . It rolls", None),
        ("The boy is not kicking the ball", None),
        ("The boy is kicking the ball.", "copies"),
        ("The ball is a round ball.", "nonsense"),
        ("The ball is thrown to the", "nonsense"),
        ("The ball is a schemist.", "nonsense"),
        ("The ball is.", "nonsense"),
        ("", "nonsense"),
    ],
)
def test_copies_and_nonsense_are_dropped(written, reason):
    assert objection("A boy kicks a ball.", tidy(written)) == reason


def test_a_collection_is_documents_or_corpora(tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    write_corpus(PAIRS, tmp_path / "pairs.txt")
    sentences = read_collection([tmp_path / "story.txt", tmp_path / "pairs.txt"])
    assert sentences[1] == "The cats are sleeping."
    assert sentences[4:] == [CONTEXTS[0], "Something happens.", *CONTEXTS[1:]]


def test_three_ways_ready_to_annotate_and_resumed_without_change(tmp_path, caplog):
    pytest.importorskip("ctranslate2")
    source, story, first, second = (
        tmp_path / name for name in ("in.jsonl", "story.md", "1.jsonl", "2.jsonl")
    )
    write_corpus(PAIRS, source)
    story.write_text(STORY)
    result = CliRunner().invoke(app, ["corpus", "generate", str(source), str(first), "--texts", str(story)])
    assert "Contexts skipped: 1 with no argument." in result.stdout
    made = list(read_corpus(first))
    assert {pair.extra["way"] for pair in made} == {"sentence", "argument", "template"}
    assert len({pair.id for pair in made}) == len({pair.texts for pair in made}) == len(made)
    for pair in made:
        assert (pair.label, pair.rating, pair.split) == (None, None, "dev")
        assert pair.extra["argument"] in pair.hypothesis.lower()
        assert 1 <= pair.extra["predicted_plausibility"] <= 5
        assert pair.extra["origin"].startswith(f"in.jsonl#{CONTEXTS.index(pair.premise)} > generate")

    steps = []

    def interrupting(function, chunks):
        if steps:
            raise KeyboardInterrupt
        steps.append(function)
        return map(function, chunks)

    with pytest.raises(KeyboardInterrupt):
        generate(source, second, texts=story, cluster=interrupting)
    generate(source, second, texts=story)
    assert "resuming" in caplog.text
    assert second.read_text() == first.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [("Der Hund schläft auf dem Sofa.", "English only"), ("It is raining.", "no premise")],
)
def test_bad_requests(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        generate([Pair("1", text, text)], tmp_path / "out.jsonl")
