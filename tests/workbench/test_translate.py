import io
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError, ModelError
from belie.core.records import Span
from belie.core.verdicts import Label, Link
from belie.corpus.pairs import Pair, Vote
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus
from belie.workbench.translate import translate

pytest.importorskip("ctranslate2")

T5 = "google-t5/t5-small"
CZECH = {
    "Two boys wait at the gate.": "Dva chlapci čekají u brány.",
    "They are not wearing coats.": "Nemají na sobě kabáty.",
    "The children are outside.": "Děti jsou venku.",
    "Three dogs sleep in the yard.": "Na dvoře spí čtyři psi.",
}
BOYS, COATS, CHILDREN, DOGS = CZECH
PAIRS = [
    Pair("a", f"{BOYS} {COATS}", CHILDREN, Label.ENTAILMENT, split="dev", extra={"genre": "photo"}),
    Pair("b", f" {BOYS}", DOGS, Label.NEUTRAL),
    Pair("c", CHILDREN, ""),
]


class Recorder:
    """A backend that notes each sentence sent to the model."""

    def __init__(self):
        self.sentences = []

    def __call__(self, function, chunks):
        for chunk in chunks:
            self.sentences += [item for item in chunk if isinstance(item, str)]
            yield function(chunk)


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """A tiny model that knows four sentences, laid out as Opus-MT is published: weights in torch's format."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder, pieces = tmp_path_factory.mktemp("marian"), {"</s>": 0, "<unk>": 0}
    for name, texts in (("source.spm", CZECH), ("target.spm", CZECH.values())):
        trained = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=trained,
            model_type="bpe",
            vocab_size=70,
            minloglevel=2,
        )
        (folder / name).write_bytes(trained.getvalue())
        splitter = sentencepiece.SentencePieceProcessor(model_proto=trained.getvalue())
        pieces |= dict.fromkeys(piece for text in texts for piece in splitter.encode(text, out_type=str))
    vocabulary = {piece: index for index, piece in enumerate([*pieces, "<pad>"])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    tokenizer = MarianTokenizer(*(str(folder / name) for name in ("source.spm", "target.spm", "vocab.json")))
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = MarianConfig(
        vocab_size=len(vocabulary),
        d_model=64,
        pad_token_id=vocabulary["<pad>"],
        decoder_start_token_id=vocabulary["<pad>"],
        activation_function="swish",
        scale_embedding=True,
        dropout=0.2,  # so that the rounding to int8 on any processor cannot upset it
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    model = MarianMTModel(config)
    batch = tokenizer(list(CZECH), text_target=list(CZECH.values()), padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == config.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(300):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        model.get_input_embeddings().weight.grad[config.pad_token_id] = 0  # Marian starts from zeros
        optimizer.step()
    config.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    return folder


@pytest.fixture
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BELIE_CACHE", str(tmp_path_factory.getbasetemp() / "translation-cache"))


@pytest.mark.usefixtures("own_cache")
@pytest.mark.filterwarnings("ignore:Recommended")
class TestOpusLayout:
    def test_originals_ids_and_labels_are_kept_and_damage_is_flagged(self, marian, tmp_path):
        result = translate(PAIRS, tmp_path / "cs.jsonl", to="cs", model=marian, quick=True)
        first, second, third = read_corpus(tmp_path / "cs.jsonl")
        assert first.texts == (f"{CZECH[BOYS]} {CZECH[COATS]}", CZECH[CHILDREN])
        assert (first.id, first.label, first.split) == ("a", Label.ENTAILMENT, "dev")
        assert first.extra["genre"] == "photo"
        assert first.extra["origin"] == "pairs#a > translate cs"
        assert second.extra["original_premise"] == f" {BOYS}"
        assert (first.extra["flags"], second.extra["flags"]) == ("", "number")
        assert (first.extra["flagged"], second.extra["flagged"]) == ("no", "yes")
        assert "hypothesis: “Three” is lost" in second.extra["flag_reasons"]
        assert third.hypothesis == ""
        assert (result.pairs, result.flagged, result.flags["number"]) == (3, 1, 1)

    def test_each_distinct_sentence_is_translated_once(self, marian, tmp_path):
        backend = Recorder()
        result = translate(
            PAIRS * 3, tmp_path / "cs.jsonl", to="cs", model=marian, quick=True, cluster=backend
        )
        assert sorted(backend.sentences) == sorted(CZECH)
        assert result.sentences == len(CZECH)

    def test_opus_is_the_default_and_its_torch_weights_are_fetched(self, marian, tmp_path, monkeypatch):
        import huggingface_hub

        asked = []

        def snapshot(name, *, allow_patterns, **_):
            asked.append(name)
            for file in (file for pattern in allow_patterns for file in marian.glob(pattern)):
                shutil.copy(file, tmp_path)
            return tmp_path

        monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot)
        translate(PAIRS, tmp_path / "cs.csv", to="cs", quick=True)
        assert set(asked) == {"Helsinki-NLP/opus-mt-en-cs"}
        assert next(iter(read_corpus(tmp_path / "cs.csv"))).hypothesis == CZECH[CHILDREN]

    def test_weights_that_hold_code_are_refused_and_the_code_never_runs(self, marian, tmp_path):
        import torch

        class Payload:
            def __reduce__(self):
                return os.mkdir, (str(tmp_path / "ran"),)

        folder = shutil.copytree(marian, tmp_path / "model")
        torch.save({"weights": Payload()}, folder / "pytorch_model.bin")
        with pytest.raises(ModelError, match="cannot be converted"):
            translate(PAIRS, tmp_path / "cs.jsonl", to="cs", model=folder)
        assert not (tmp_path / "ran").exists()

    def test_a_model_that_writes_another_language_is_refused(self, marian, tmp_path):
        with pytest.raises(ModelError, match="does not write German"):
            translate(PAIRS, tmp_path / "de.jsonl", to="de", model=marian)
        assert not (tmp_path / "de.jsonl").exists()

    def test_links_into_the_english_text_are_left_out_aloud(self, marian, tmp_path, caplog):
        vote = Vote(Label.NEUTRAL, annotator="1", links=(Link(None, Span(0, 3, "Two"), None),))
        translate(
            [Pair("1", BOYS, COATS, votes=(vote,))], tmp_path / "cs.jsonl", to="cs", model=marian, quick=True
        )
        assert next(iter(read_corpus(tmp_path / "cs.jsonl"))).votes == (Vote(Label.NEUTRAL, annotator="1"),)
        assert "left out" in caplog.text

    def test_another_architecture_is_refused(self, tmp_path):
        (tmp_path / "config.json").write_text('{"model_type": "bert"}')
        with pytest.raises(ModelError, match="is a bert model"):
            translate(PAIRS, tmp_path / "de.jsonl", to="de", model=tmp_path)


def test_the_command_translates_into_german_with_t5(tmp_path):
    write_corpus([PAIRS[0], Pair("d", "...", CHILDREN)], tmp_path / "en.tsv")
    arguments = [str(tmp_path / name) for name in ("en.tsv", "de.jsonl")]
    result = CliRunner().invoke(
        app, ["corpus", "translate", *arguments, "--to", "de", "--model", T5, "--quick"]
    )
    assert "Wrote 2 pairs" in result.stdout
    boys, dots = read_corpus(tmp_path / "de.jsonl")
    assert boys.premise.startswith("Zwei Jungen")
    assert "kein" in boys.premise
    assert dots.premise == "..."


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(tmp_path):
    pairs = [Pair(str(n), f"The farmer has {n} cows.", CHILDREN) for n in range(2, 22)]
    write_corpus(pairs, tmp_path / "en.jsonl")
    script = f"""
import os, signal
from belie.workbench.translate import translate
steps = []
def backend(function, chunks):
    if steps:
        os.kill(os.getpid(), signal.SIGKILL)
    steps.append(function)
    return map(function, chunks)
translate("en.jsonl", "de.jsonl", to="de", model="{T5}", quick=True, cluster=backend)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGKILL
    assert not (tmp_path / "de.jsonl").exists()
    backend = Recorder()
    result = translate(
        tmp_path / "en.jsonl", tmp_path / "de.jsonl", to="de", model=T5, quick=True, cluster=backend
    )
    assert 0 < len(backend.sentences) < result.sentences
    written = list(read_corpus(tmp_path / "de.jsonl"))
    assert [pair.id for pair in written] == [pair.id for pair in pairs]
    assert all(f" {pair.id} " in pair.premise for pair in written)


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (PAIRS, {"to": "fr"}, "Choose de or cs"),
        (PAIRS, {"to": "en"}, "Choose de or cs"),
        (PAIRS, {"to": "de", "beams": 0}, "1 or more"),
        ([Pair("1", "Der Hund schläft auf dem Sofa.", "Das Tier ist müde.")], {"to": "cs"}, "only English"),
    ],
)
def test_bad_requests(pairs, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        translate(pairs, tmp_path / "out.jsonl", **options)
