"""How much the hypothesis alone tells about the label."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from belie.workbench.auditing.network import Network
from belie.workbench.auditing.results import Giveaway, HypothesisOnly, label_name

_FOLDS, _FEWEST_PAIRS = 5, 50
_FALSE_ALARM_RATE = 0.01  # for the whole vocabulary together
_FEWEST_USES, _LEAST_GAIN, _WORDS_PER_LABEL = 10, 0.15, 10


def hypothesis_only(network: Network) -> HypothesisOnly | None:
    """None for a corpus that is too small to tell, or has one label."""
    from sklearn.feature_extraction.text import CountVectorizer

    rows = [
        (pair.hypothesis, edge[1], name)
        for pair, edge in zip(network.pairs, network.edges, strict=True)
        if (name := label_name(pair))
    ]
    names = sorted({name for *_, name in rows})
    if len(rows) < _FEWEST_PAIRS or len(names) < 2:
        return None
    texts, sentences, labels = zip(*rows, strict=True)
    counter = CountVectorizer(token_pattern=r"\w+(?:['’]\w+)?|^\W", binary=True, dtype=np.float32)
    uses = counter.fit_transform(texts)
    has_label = (np.array(labels)[:, None] == np.array(names)).astype(np.float32)
    counts = uses.T @ has_label
    # A sentence stays in one fold: the classifier is to use words, not to recognise a hypothesis.
    folds = np.random.default_rng(0).integers(_FOLDS, size=max(sentences) + 1)[list(sentences)]
    right = 0.0
    for held in (folds == fold for fold in range(_FOLDS)):
        known = counts - uses[held].T @ has_label[held] + 1
        seen = known.sum(axis=1, keepdims=True) > len(names)
        weights = seen * np.log(known / known.sum(axis=0))
        guesses = (uses[held] @ weights + np.log(has_label[~held].sum(axis=0) + 1)).argmax(axis=1)
        right += float(has_label[held][np.arange(len(guesses)), guesses].sum())
    usual = has_label.mean(axis=0, dtype=np.float64)
    words = _giveaways(counts, usual, counter.get_feature_names_out(), names)
    return HypothesisOnly(right / len(rows), float(usual.max()), words)


def _giveaways(
    counts: np.ndarray, usual: np.ndarray, vocabulary: np.ndarray, names: Sequence[str]
) -> tuple[Giveaway, ...]:
    totals = counts.sum(axis=1, keepdims=True, dtype=np.float64)
    shares = counts / totals
    surprise = (shares - usual) / np.sqrt(usual * (1 - usual) / totals)
    tested = np.count_nonzero(totals >= _FEWEST_USES) * len(names)
    enough = NormalDist().inv_cdf(1 - _FALSE_ALARM_RATE / max(int(tested), 1))
    telling = (surprise >= enough) & (totals >= _FEWEST_USES) & (shares - usual >= _LEAST_GAIN)
    return tuple(
        Giveaway(
            str(vocabulary[word]), name, int(totals[word, 0]), float(shares[word, side]), float(usual[side])
        )
        for side, name in enumerate(names)
        for word in np.argsort(-surprise[:, side] * telling[:, side], kind="stable")[:_WORDS_PER_LABEL]
        if telling[word, side]
    )
