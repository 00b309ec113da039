"""The one training loop of every neural model."""

import math
import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from belie.core.cores import allowed_cores
from belie.core.errors import ModelError
from belie.core.progress import progress
from belie.evaluation.scores import score_labels
from belie.models.devices import Device, chosen_device
from belie.models.protocol import Integers
from belie.models.trained.sequences import batches
from belie.models.trained.storage import read_arrays, write_arrays
from belie.training.examples import Data
from belie.training.runs import Diverged, Fitted, Point, Run
from belie.training.settings import Settings

SAVE_SECONDS = 120  # within a long epoch
_LOOK_STEPS = 10  # between looks at the loss, each of which makes a GPU wait
_WARM_UP = 0.1  # of the first epoch


class Inputs(Protocol):
    """Pairs that are tokenised already."""

    lengths: Integers

    def __getitem__(self, rows: Sequence[int]) -> Sequence[object]:
        """The network's arguments for these pairs."""


class Task(NamedTuple):
    network: nn.Module
    training: Inputs
    validation: Inputs
    bf16: bool  # for the products; the weights stay in fp32


@dataclass
class Position:
    """How far a run has come. With the tensors, it is all that resuming needs."""

    history: list[Point] = field(default_factory=list)
    steps: int = 0  # of the epoch under way, as are the next two
    pairs: int = 0
    loss: float = 0
    stale: int = 0  # epochs since the validation score last improved
    slowdown: float = 1


def training_device(given: Device | str | None) -> Device:
    """A GPU when there is one, unless told otherwise."""
    if not (given or os.environ.get("BELIE_DEVICE")):
        return Device.CUDA if torch.cuda.is_available() else Device.CPU
    if (device := chosen_device(given)) is Device.CUDA and not torch.cuda.is_available():
        raise ModelError("PyTorch finds no CUDA device here. Check the driver, or use --device cpu.")
    return device


def has_bf16(device: Device) -> bool:
    """In hardware. Emulated, it is slower than fp32."""
    if device is Device.CUDA:
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@contextmanager
def seeded(seed: int, device: Device) -> Iterator[None]:
    """The caller's random numbers go on afterwards as if nothing had happened."""
    torch.set_num_threads(allowed_cores())
    with torch.random.fork_rng([torch.cuda.current_device()] if device is Device.CUDA else []):
        torch.manual_seed(seed)
        yield


class Trainer:
    """Leaves the network with the weights of its best epoch."""

    def __init__(self, task: Task, data: Data, settings: Settings, run: Run, device: Device) -> None:
        self._task, self._data, self._settings, self._run, self._device = task, data, settings, run, device
        self._network = task.network.to(device.value)
        self._weights = {name: w for name, w in self._network.named_parameters() if w.requires_grad}
        self._optimizer = torch.optim.AdamW(self._weights.values(), settings.learning_rate, fused=True)
        self._precision = torch.autocast(device.value, torch.bfloat16, enabled=task.bf16)
        self._generator = torch.cuda if device is Device.CUDA else torch
        self._members = torch.from_numpy(data.training.members).to(device.value)
        self._targets = torch.from_numpy(data.training.targets).to(device.value)
        self._best: dict[str, Tensor] = {}
        self._at, self._state = Position(), run.scratch / "state.safetensors"

    def fit(self) -> Fitted:
        if self._state.exists():
            self._restore()
            self._run.report(f"Resuming in epoch {len(self._at.history) + 1}.")
        while len(self._at.history) < self._settings.epochs and self._at.stale < self._settings.patience:
            self.train_epoch()
            self._review()
            self._save()
        self._network.load_state_dict(self._best, strict=False)
        validation, chances = self._data.validation, self._validation_logits().softmax(-1).cpu().numpy()
        return Fitted(score_labels(validation.gold, chances, single=validation.single), self._at.history)

    def train_epoch(self) -> None:
        at, settings, lengths = self._at, self._settings, self._task.training.lengths
        epoch = len(at.history) + 1
        plan = batches(lengths, settings.batch_size, random.Random(f"{settings.seed} {epoch}"))
        self._network.train()
        saved = time.monotonic()
        with progress(
            f"Epoch {epoch}", len(lengths), lambda: f", loss {at.loss / at.pairs:.3f}" if at.pairs else ""
        ) as advance:
            advance(at.pairs)
            while part := plan[at.steps : at.steps + _LOOK_STEPS]:
                loss = 0.0
                for step, rows in enumerate(part, at.steps + 1):
                    pace = min(1, step / (_WARM_UP * len(plan))) if epoch == 1 else at.slowdown
                    loss += self._step(rows, settings.learning_rate * pace) * len(rows)
                count = sum(map(len, part))
                at.steps, at.pairs, at.loss = (
                    at.steps + len(part),
                    at.pairs + count,
                    at.loss + self._finite(loss),
                )
                advance(count)
                if time.monotonic() - saved > SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()

    def _step(self, rows: Sequence[int], rate: float) -> Tensor:
        self._optimizer.param_groups[0]["lr"] = rate
        with self._precision:
            logits = self._network(*self._task.training[rows])
        loss = nn.functional.nll_loss(self._by_class(logits), self._targets[rows])
        self._optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._weights.values(), 5, foreach=True)
        self._optimizer.step()
        return loss.detach()

    def _by_class(self, logits: Tensor) -> Tensor:
        """Log probabilities of the corpus's classes, which may each take in two outputs."""
        return logits.float().log_softmax(-1)[:, None].masked_fill(~self._members, -torch.inf).logsumexp(-1)

    def _finite(self, loss: Tensor) -> float:
        if not math.isfinite(value := float(loss)):
            raise Diverged(
                f"The loss became NaN or infinite in epoch {len(self._at.history) + 1}, so nothing is kept. "
                f"Try a --learning-rate below {self._settings.learning_rate:g}."
            )
        return value

    def _validation_logits(self) -> Tensor:
        inputs = self._task.validation
        plan = batches(inputs.lengths, 2 * self._settings.batch_size)
        self._network.eval()
        with torch.no_grad(), self._precision:
            logits = torch.cat([self._network(*inputs[rows]).float() for rows in plan])
        return logits[np.argsort(np.concatenate(plan))]

    def _review(self) -> None:
        """Accuracy picks the best epoch. A falling loss counts as progress too, as it often moves first."""
        at, classes = self._at, self._by_class(self._validation_logits()).cpu()
        targets = torch.from_numpy(self._data.validation.targets)
        loss = self._finite(nn.functional.nll_loss(classes, targets))
        accuracy = float((classes.argmax(-1) == targets).double().mean())
        is_best = all(
            (accuracy, -loss) > (past["validation_accuracy"], -past["validation_loss"]) for past in at.history
        )
        if is_best:
            self._best = {name: weight.detach().clone() for name, weight in self._weights.items()}
        has_improved = is_best or all(loss < past["validation_loss"] for past in at.history)
        epoch, training_loss = len(at.history) + 1, at.loss / at.pairs
        point = {
            "epoch": epoch,
            "loss": training_loss,
            "validation_loss": loss,
            "validation_accuracy": accuracy,
        }
        stale = 0 if has_improved else at.stale + 1
        self._at = Position([*at.history, point], stale=stale, slowdown=at.slowdown / (2 if stale > 1 else 1))
        self._run.report(
            f"Epoch {epoch}: loss {training_loss:.3f}; on validation {loss:.3f}, accuracy {accuracy:.1%}"
        )

    def _save(self) -> None:
        tensors = {"random": self._generator.get_rng_state()}
        for name, weight in self._weights.items():
            kept = {"weight": weight, **self._optimizer.state[weight]}
            kept |= {"best": self._best[name]} if self._best else {}
            tensors |= {f"{name} {part}": tensor for part, tensor in kept.items()}
        arrays = {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}
        write_arrays(self._state, arrays, {"device": self._device, "position": asdict(self._at)})

    def _restore(self) -> None:
        arrays, notes = read_arrays(self._state)
        self._at = Position(**notes["position"])
        if notes["device"] == self._device:
            self._generator.set_rng_state(torch.tensor(arrays["random"]))
        kept: dict[str, dict[str, Tensor]] = {name: {} for name in self._weights}
        for key in arrays.keys() - {"random"}:
            name, part = key.rsplit(" ", 1)
            kept[name][part] = torch.tensor(arrays[key], device=self._device.value)
        self._network.load_state_dict(
            {name: parts.pop("weight") for name, parts in kept.items()}, strict=False
        )
        self._best = {name: parts.pop("best") for name, parts in kept.items() if "best" in parts}
        self._optimizer.state.update({self._weights[name]: parts for name, parts in kept.items()})
