"""Training `mean`, `rnn`, `attention` and `esim`."""

from belie.models.devices import Device
from belie.models.trained.networks import NETWORKS
from belie.models.trained.sequences import WordPairs
from belie.models.trained.storage import WEIGHTS, write_arrays
from belie.training.examples import Data
from belie.training.loop import Task, Trainer, has_bf16, seeded
from belie.training.runs import Fitted, Run
from belie.training.settings import Settings
from belie.training.word_vectors import vectors_for


def fit_network(data: Data, settings: Settings, run: Run, device: Device) -> Fitted:
    vectors = vectors_for(data, settings, run)
    # A GPU waits for Python on networks this small, and converting only adds to the wait.
    bf16 = device is Device.CPU and has_bf16(device)
    training, validation = (
        WordPairs(part.texts, vectors, device.value) for part in (data.training, data.validation)
    )
    with seeded(settings.seed, device):
        network = NETWORKS[settings.model](vectors.width, settings.hidden, settings.dropout)
        fitted = Trainer(Task(network, training, validation, bf16), data, settings, run, device).fit()
    write_arrays(run.output / WEIGHTS, {name: w.cpu().numpy() for name, w in network.state_dict().items()})
    return fitted
