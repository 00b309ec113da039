"""belie train"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from belie.core.errors import InputError, needs_extra
from belie.core.files import StrPath
from belie.language.detection import detect_language
from belie.language.knowledge import Language
from belie.models.devices import Device
from belie.models.trained.card import Architecture, Card
from belie.training.examples import Corpus, Data, read_data
from belie.training.runs import Fitted, Run, check_folder, claimed
from belie.training.settings import Settings, architecture, settle

CURVE = "learning-curve.png"


def train(
    corpus: Corpus,
    *,
    model: Architecture | str,
    out: StrPath,
    binary: bool = False,
    validation: Corpus | None = None,
    vectors: StrPath | None = None,
    number_aware: bool = False,
    checkpoint: StrPath | None = None,
    epochs: int | None = None,
    patience: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    hidden: int | None = None,
    dropout: float | None = None,
    seed: int = 0,
    language: Language | str | None = None,
    device: Device | str | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> Card:
    """Fit a model to a corpus, write it to the new folder ``out``, and return that folder's card.

    ``corpus`` is a path, or pairs from ``read_corpus``. Without ``validation`` the corpus's own dev split is
    used, or else a tenth of it. ``binary`` tells contradiction from the rest. ``vectors`` names a GloVe or
    fastText file, or a checkpoint. After a kill, the same call resumes. ``report`` gets a line an epoch.
    """
    kind, folder = architecture(model), Path(out)
    with needs_extra("train", "Training"):
        from belie.training.pictures import draw_curve
    check_folder(folder)
    data = read_data(corpus, validation, ratings=kind.rates, binary=binary, seed=seed)
    settings = settle(
        kind,
        _language(data, language),
        binary,
        seed,
        vectors=vectors,
        number_aware=number_aware or None,
        checkpoint=checkpoint,
        epochs=epochs,
        patience=patience,
        batch_size=batch_size,
        learning_rate=learning_rate,
        hidden=hidden,
        dropout=dropout,
    )
    data, fit = _prepared(data, settings, device)
    summary = data.summary()
    with claimed(folder, [kind, summary["sha256"], settings.to_dict()], report) as run:
        scores, history = fit(data, settings, run)
        draw_curve(history, f"{kind} on {data.name}", run.output / CURVE)
        card = Card(
            model=kind,
            labels=data.training.labels,
            data=summary,
            settings=settings.to_dict(),
            scores=scores.to_dict(),
            history=tuple(history),
        )
        run.finish(card)
    return card


def _language(data: Data, given: Language | str | None) -> Language:
    if given and given not in tuple(Language):
        raise InputError(f"language={given!r} is not on offer. Choose from {', '.join(Language)}.")
    return Language(given) if given else detect_language(" ".join(map(" ".join, data.training.texts)))


def _prepared(
    data: Data, settings: Settings, device: Device | str | None
) -> tuple[Data, Callable[[Data, Settings, Run], Fitted]]:
    """The pairs that the model can take, and what fits it. Each kind imports only the libraries it needs."""
    if settings.model is Architecture.HEAD:
        from belie.training.head import fit_head

        return data, partial(fit_head, device=device)
    if settings.model is Architecture.TFIDF or settings.model.rates:
        from belie.training.linear import fit_linear

        return data, fit_linear
    with needs_extra("train", f"Training {settings.model}"):
        from belie.training.loop import training_device

        device = training_device(device)
        if settings.model is Architecture.TRANSFORMER:
            from belie.training.transformer import fit_transformer, within_limit

            return within_limit(data, settings), partial(fit_transformer, device=device)
    from belie.training.networks import fit_network

    return data, partial(fit_network, device=device)
