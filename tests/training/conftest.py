import csv
import random

import numpy as np
import pytest

from belie.core.verdicts import LABELS
from belie.corpus.pairs import Pair

E, N, C = LABELS
WHO = ["man", "woman", "boy", "girl", "dog", "cat", "chef", "nurse", "pilot", "farmer"]
DOES = ["runs", "sleeps", "sings", "eats", "reads", "swims", "waits", "laughs"]
WHERE = ["outside", "inside", "upstairs", "nearby", "today"]
WORDS = [*WHO, *DOES, *WHERE, "the", "a", "never", "happily", "two", "three", "."]


def make_pairs(count, seed=0):
    """A small language in which "never" contradicts and "happily" adds something."""
    chooser, pairs = random.Random(seed), []
    for number in range(count):
        who, does, where = map(chooser.choice, (WHO, DOES, WHERE))
        label, adverb, rating = [(E, "", 5), (N, "happily ", 3), (C, "never ", 1)][number % 3]
        texts = f"The {who} {does} {where}.", f"The {who} {adverb}{does}."
        pairs.append(Pair(str(number), *texts, label, rating=rating))
    return pairs


@pytest.fixture(scope="session")
def pairs():
    return make_pairs(300)


@pytest.fixture(scope="session")
def unseen():
    return make_pairs(60, seed=1)


@pytest.fixture(scope="session")
def corpus(pairs, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "pairs.csv"
    with path.open("w", newline="") as file:
        rows = ([*pair.texts, pair.label, pair.rating] for pair in pairs)
        csv.writer(file).writerows([["premise", "hypothesis", "label", "rating"], *rows])
    return path


@pytest.fixture(scope="session")
def glove(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "vectors.txt"
    table = np.random.default_rng(0).normal(size=(len(WORDS), 16)).round(3)
    path.write_text(
        "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, table, strict=True))
    )
    return path


@pytest.fixture(scope="session")
def quick(glove):
    """Options under which a network learns that language in a second."""
    pytest.importorskip("torch")
    return {
        "vectors": glove,
        "hidden": 16,
        "epochs": 6,
        "batch_size": 16,
        "learning_rate": 0.01,
        "dropout": 0.1,
        "device": "cpu",
    }


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    """A tiny encoder with random weights and no classifier."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("checkpoint")
    vocabulary = {
        word: row for row, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS])
    }
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), max_position_embeddings=128, initializer_range=0.1, **sizes
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder
