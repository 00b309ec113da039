"""Low-rank training of a DeBERTa checkpoint's upper layers, quick enough for a CPU."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from belie.core.verdicts import CONTRADICTION, ENTAILMENT, NEUTRAL
from belie.models.batches import Tokens, by_length
from belie.models.checkpoints import fetch, label_columns, read_config
from belie.models.devices import Device
from belie.training.loop import has_bf16

FROZEN_LAYERS = 5
RANK = 8
LONGEST = 128  # tokens; up to here DeBERTa keeps a row for every distance, so its table can be sliced
BATCH_TOKENS = 1100
LEARNING_RATE = 1e-3
DTYPE = torch.bfloat16 if has_bf16(Device.CPU) else torch.float32

Example = tuple[str, str, bool]  # two sentences, and whether they contradict each other


class Adapted:
    def __init__(self, name: str) -> None:
        folder = fetch(name)
        self.columns = label_columns(name, read_config(folder))
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=DTYPE)
        self.model.eval().requires_grad_(False)
        self.factors: dict[str, torch.Tensor] = {}
        upper = [
            f"encoder.layer.{index}." for index in range(FROZEN_LAYERS, self.model.config.num_hidden_layers)
        ]
        for path, module in self.model.named_modules():
            path = path.removeprefix("deberta.")
            if isinstance(module, torch.nn.Linear) and path.startswith((*upper, "pooler", "classifier")):
                self._adapt(path, module)

    def _adapt(self, path: str, module: torch.nn.Linear) -> None:
        down = (torch.randn(module.in_features, RANK) * module.in_features**-0.5).requires_grad_()
        up = torch.zeros(RANK, module.out_features, requires_grad=True)
        self.factors |= {f"{path}.down": down, f"{path}.up": up}
        module.register_forward_hook(
            lambda _, inputs, output: output + inputs[0] @ down.to(DTYPE) @ up.to(DTYPE)
        )

    def _layers(self, states: torch.Tensor, mask: torch.Tensor, which: slice) -> torch.Tensor:
        encoder, length = self.model.deberta.encoder, mask.shape[1]
        table = encoder.get_rel_embedding()
        table = table[len(table) // 2 - length : len(table) // 2 + length]
        distances, attended = encoder.get_rel_pos(states), encoder.get_attention_mask(mask)
        for layer in encoder.layer[which]:
            layer.attention.self.pos_ebd_size = length
            states = layer(states, attended, relative_pos=distances, rel_embeddings=table)[0]
        return states

    @torch.no_grad()
    def lower_states(self, pairs: Sequence[tuple[str, str]]) -> list[torch.Tensor]:
        """What the frozen layers make of each pair. It is computed once, for all epochs."""
        sequences = [
            Tokens(self.tokenizer(*pair, truncation=True, max_length=LONGEST).input_ids, ()) for pair in pairs
        ]
        found = {}
        for batch in by_length(sequences, BATCH_TOKENS):
            ids, mask = _padded([torch.tensor(sequences[index].ids) for index in batch])
            states = self._layers(self.model.deberta.embeddings(ids, mask=mask), mask, slice(FROZEN_LAYERS))
            found |= {
                index: rows[: len(sequences[index].ids)] for index, rows in zip(batch, states, strict=True)
            }
        return [found[index] for index in range(len(pairs))]

    def log_odds(self, lower: Sequence[torch.Tensor]) -> torch.Tensor:
        """Of contradiction against the other two labels."""
        states = self._layers(*_padded(lower), slice(FROZEN_LAYERS, None))
        logits = self.model.classifier(self.model.pooler(states)).float()[:, self.columns]
        return logits[:, CONTRADICTION] - logits[:, [ENTAILMENT, NEUTRAL]].logsumexp(dim=1)

    def train(
        self, examples: Sequence[Example], epochs: int, after_epoch: Callable[[float], None] = print
    ) -> None:
        """Contradiction is symmetric, so each pair is shown in a random order."""
        shuffler = random.Random(0)
        lower = self.lower_states([tuple(shuffler.sample(example[:2], 2)) for example in examples])
        truth = torch.tensor([float(example[2]) for example in examples])
        plans = [_batches(lower, shuffler) for _ in range(epochs)]
        optimizer = torch.optim.AdamW(self.factors.values(), weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            LEARNING_RATE,
            sum(map(len, plans)),
            pct_start=0.1,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        for plan in plans:
            total = 0.0
            for batch in plan:
                odds = self.log_odds([lower[index] for index in batch])
                loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, truth[batch])
                optimizer.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.factors.values(), 1.0)
                optimizer.step()
                schedule.step()
                total += loss.item()
            after_epoch(total / len(plan))

    def save(self, path: Path) -> None:
        save_file({name: factor.detach().half() for name, factor in self.factors.items()}, path)


def _padded(rows: Sequence[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    padded = torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True)
    return padded, (torch.arange(padded.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]).long()


def _batches(lower: Sequence[torch.Tensor], shuffler: random.Random) -> list[list[int]]:
    order = shuffler.sample(range(len(lower)), len(lower))
    groups = list(by_length([Tokens(range(len(lower[index])), ()) for index in order], BATCH_TOKENS))
    return [[order[place] for place in group] for group in shuffler.sample(groups, len(groups))]
