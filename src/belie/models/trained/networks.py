"""Networks over word vectors. Each maps two padded sentences to three logits, and ignores the padding."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from belie.core.verdicts import LABELS
from belie.models.trained.card import Architecture


class Sentences(NamedTuple):
    states: Tensor  # (sentences, words, width)
    mask: Tensor  # (sentences, words): true for a word, false for padding

    def last(self) -> Tensor:
        return self.states[torch.arange(len(self.mask), device=self.mask.device), self.mask.sum(1) - 1]

    def mean(self) -> Tensor:
        return (self.states * self.mask[..., None]).sum(1) / self.mask.sum(1, keepdim=True)

    def max(self) -> Tensor:
        return self.states.masked_fill(~self.mask[..., None], -torch.inf).max(1).values

    def through(self, layer: nn.Module) -> Sentences:
        return Sentences(layer(self.states), self.mask)


def _joined(first: Tensor, second: Tensor) -> Tensor:
    return torch.cat([first, second, (first - second).abs(), first * second], -1)


def _dense(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, outputs), nn.ReLU())


def _classifier(inputs: int, hidden: int, dropout: float) -> nn.Module:
    return nn.Sequential(_dense(inputs, hidden, dropout), nn.Dropout(dropout), nn.Linear(hidden, len(LABELS)))


def _projection(width: int, hidden: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Linear(width, hidden), nn.Dropout(dropout))


def _weights(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.masked_fill(~mask, -torch.inf).softmax(-1)


class BiLstm(nn.Module):
    """Two one-way LSTMs over padded rows: packed sequences would give the same at a fraction of the speed."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.onward, self.back = (nn.LSTM(inputs, hidden, batch_first=True) for _ in range(2))

    def forward(self, sentences: Sentences) -> Sentences:
        states, mask = sentences
        count, length = mask.shape
        places = torch.arange(length, device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)
        order = (mirrored + length * torch.arange(count, device=mask.device)[:, None]).flatten()

        def turned(rows: Tensor) -> Tensor:
            return rows.flatten(0, 1).index_select(0, order).view(count, length, -1)

        return Sentences(torch.cat([self.onward(states)[0], turned(self.back(turned(states))[0])], -1), mask)


class Mean(nn.Module):
    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.classify = nn.Sequential(nn.LayerNorm(4 * width), _classifier(4 * width, hidden, dropout))

    def forward(self, premise: Sentences, hypothesis: Sentences) -> Tensor:
        return self.classify(_joined(premise.mean(), hypothesis.mean()))


class Rnn(nn.Module):
    """The two sentences are read apart, and only their last states meet."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.project = _projection(width, hidden, dropout)
        self.read = nn.GRU(hidden, hidden, batch_first=True)
        self.classify = _classifier(4 * hidden, hidden, dropout)
        _remember(self.read)

    def forward(self, premise: Sentences, hypothesis: Sentences) -> Tensor:
        return self.classify(_joined(self._encode(premise), self._encode(hypothesis)))

    def _encode(self, sentences: Sentences) -> Tensor:
        return Sentences(self.read(self.project(sentences.states))[0], sentences.mask).last()


def _remember(reader: nn.GRU) -> None:
    """Start with the update gate leaning to the old state, so that early words reach the last one."""
    nn.init.constant_(reader.bias_hh_l0.chunk(3)[1], 2)


class Attending(nn.Module):
    """A network that can say where in the premise it looks."""

    def attend(self, premise: Sentences, hypothesis: Sentences) -> tuple[Tensor, Tensor]:
        """The logits, and weights of shape (pairs, hypothesis words, premise words)."""
        raise NotImplementedError

    def forward(self, premise: Sentences, hypothesis: Sentences) -> Tensor:
        return self.attend(premise, hypothesis)[0]


class WordByWord(Attending):
    """After Rocktäschel et al. (2016): the hypothesis is read on from the premise's last state.

    Each of its words attends to the premise, and a third RNN carries what they found to the end.
    """

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.project = _projection(width, hidden, dropout)
        self.read_premise, self.read_hypothesis, self.gather = (
            nn.GRU(hidden, hidden, batch_first=True) for _ in range(3)
        )
        self.compare = _dense(4 * hidden, hidden, dropout)
        self.classify = _classifier(2 * hidden, hidden, dropout)
        _remember(self.gather)

    def attend(self, premise: Sentences, hypothesis: Sentences) -> tuple[Tensor, Tensor]:
        first, second = self.project(premise.states), self.project(hypothesis.states)
        read = Sentences(self.read_premise(first)[0], premise.mask)
        read_on = Sentences(self.read_hypothesis(second, read.last()[None])[0], hypothesis.mask)
        # With the word added to its state, equal words attend to each other from the first step.
        keys, queries = first + read.states, second + read_on.states
        weights = _weights(queries @ keys.mT * keys.shape[-1] ** -0.25, premise.mask[:, None])
        found = Sentences(self.gather(self.compare(_joined(queries, weights @ keys)))[0], hypothesis.mask)
        return self.classify(torch.cat([found.last(), read_on.last()], -1)), weights


class Esim(Attending):
    """Chen et al. (2017): encode, align softly, compare, compose, pool."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.project = _projection(width, hidden, dropout)
        self.encode, self.compose = BiLstm(hidden, hidden), BiLstm(hidden, hidden)
        self.compare = nn.Sequential(_dense(8 * hidden, hidden, 0), nn.Dropout(dropout))
        self.classify = _classifier(8 * hidden, hidden, dropout)

    def attend(self, premise: Sentences, hypothesis: Sentences) -> tuple[Tensor, Tensor]:
        first, second = (self.encode(side.through(self.project)) for side in (premise, hypothesis))
        scores = second.states @ first.states.mT
        weights = _weights(scores, first.mask[:, None])
        pooled = [
            self._pooled(first, _weights(scores.mT, second.mask[:, None]) @ second.states),
            self._pooled(second, weights @ first.states),
        ]
        return self.classify(torch.cat(pooled, -1)), weights

    def _pooled(self, side: Sentences, aligned: Tensor) -> Tensor:
        own = side.states
        compared = self.compare(torch.cat([own, aligned, own - aligned, own * aligned], -1))
        composed = self.compose(Sentences(compared, side.mask))
        return torch.cat([composed.mean(), composed.max()], -1)


NETWORKS: dict[Architecture, type[nn.Module]] = {
    Architecture.MEAN: Mean,
    Architecture.RNN: Rnn,
    Architecture.ATTENTION: WordByWord,
    Architecture.ESIM: Esim,
}
