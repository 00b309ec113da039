"""The usual recipe for finding contradictions: nearest sentences by embedding, then a stock checkpoint."""

from collections.abc import Callable, Sequence

import numpy as np

import belie
from belie.core.cores import allowed_cores
from belie.core.findings import Passage
from belie.core.verdicts import CONTRADICTION
from belie.language.knowledge import Language
from belie.models.catalog import EMBEDDER, ENGLISH, MULTILINGUAL
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.loading import load_embedder

NEIGHBOURS, LEAST_COSINE, ALARM = 5, 0.5, 0.5

Embed = Callable[[Sequence[str]], np.ndarray]
Predict = Callable[[Sequence[tuple[str, str]]], np.ndarray]


def checkpoint(language: Language) -> str:
    return ENGLISH if language is Language.ENGLISH else MULTILINGUAL


def on_our_runtime(name: str) -> tuple[Embed, Predict]:
    """The same answers sooner, for measuring accuracy."""
    return load_embedder().embed, belie.load_model(name).predict


def on_cross_encoder(name: str) -> tuple[Embed, Predict]:
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer

    torch.set_num_threads(allowed_cores())
    folder = fetch(name)
    columns = label_columns(name, read_config(folder))
    embedder = SentenceTransformer(str(fetch(EMBEDDER)), device="cpu")
    model = CrossEncoder(str(folder), device="cpu", model_kwargs={"dtype": torch.float32})
    return (
        lambda texts: embedder.encode(texts, normalize_embeddings=True),
        lambda pairs: model.predict(pairs, apply_softmax=True, show_progress_bar=False)[:, columns],
    )


def alarms(
    document: belie.Document, models: Callable[[str], tuple[Embed, Predict]] = on_our_runtime
) -> list[tuple[Passage, Passage]]:
    embed, predict = models(checkpoint(document.language))
    statements = list({statement.text: statement for statement in document.statements}.values())
    vectors = embed([statement.text for statement in statements])
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -1)
    near = {
        tuple(sorted((own, int(other))))
        for own, row in enumerate(cosines)
        for other in np.argsort(-row)[:NEIGHBOURS]
        if row[other] >= LEAST_COSINE
    }
    pairs = [(statements[one], statements[other]) for one, other in sorted(near)]
    if not pairs:
        return []
    texts = [(one.text, other.text) for one, other in pairs]
    chances = predict([*texts, *(pair[::-1] for pair in texts)])[:, CONTRADICTION].reshape(2, -1).max(axis=0)
    return [
        (one.passage(), other.passage())
        for (one, other), chance in zip(pairs, chances, strict=True)
        if chance >= ALARM
    ]
