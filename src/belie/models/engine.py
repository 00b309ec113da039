"""Runs a built graph on ONNX Runtime, on every core that the process may use."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from belie.core.cores import allowed_cores
from belie.models.batches import Feeder, Tokens, by_length
from belie.models.protocol import Floats

# Enough rows to hide the cost of reading the weights, few enough to stay in the processor's cache.
BATCH_TOKENS = 288
_TOKENS_WORTH_A_SESSION = 2000


class Engine:
    def __init__(self, graph: Path, config: Mapping[str, Any], *, prepack: bool = True) -> None:
        self._graph, self._prepack = graph, prepack
        self._feeder = Feeder(graph.parent, config)
        self._sessions: dict[int, Any] = {}
        self._made_do = 0

    def run(self, sequences: Sequence[Tokens]) -> dict[str, Floats]:
        """Each output of the graph, with one row a sequence, in the order given."""
        results: dict[str, Floats] = {}
        for batch, outputs in self.batches(sequences):
            for name, rows in outputs.items():
                if name not in results:
                    results[name] = np.empty((len(sequences), rows.shape[1]), np.float32)
                results[name][batch] = rows
        return results

    def batches(self, sequences: Sequence[Tokens]) -> Iterator[tuple[list[int], dict[str, Floats]]]:
        cores = allowed_cores()
        batches = list(by_length(sequences, BATCH_TOKENS))
        # A batch on each core keeps all busy through every operator. A lone batch is shared instead.
        threads = self._affordable(cores if len(batches) < cores else 1, sequences)
        session = self._session(threads)
        wanted = [value.name for value in session.get_inputs()]
        names = [value.name for value in session.get_outputs()]

        def run(batch: list[int]) -> tuple[list[int], dict[str, Floats]]:
            inputs = self._feeder([sequences[index] for index in batch])
            outputs = session.run(names, {name: inputs[name] for name in wanted})
            return batch, dict(zip(names, outputs, strict=True))

        if threads == cores:
            yield from map(run, batches)
            return
        pool = ThreadPoolExecutor(cores)
        try:
            yield from pool.map(run, batches)
        finally:
            pool.shutdown(cancel_futures=True)

    def _affordable(self, threads: int, sequences: Sequence[Tokens]) -> int:
        """A second session loads the weights again, so a little work makes do with the first."""
        if threads in self._sessions or not self._sessions:
            return threads
        self._made_do += sum(len(tokens.ids) for tokens in sequences)
        return threads if self._made_do > _TOKENS_WORTH_A_SESSION else next(iter(self._sessions))

    def _session(self, threads: int) -> Any:
        if threads not in self._sessions:
            os.environ["ORT_DISABLE_TELEMETRY"] = "1"
            import onnxruntime

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 3
            options.enable_mem_pattern = False  # shapes rarely repeat
            # The graph is written in its final form, so the optimiser would only slow the start.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
            options.add_session_config_entry("session.force_spinning_stop", "1")
            options.add_session_config_entry("session.disable_prepacking", "0" if self._prepack else "1")
            self._sessions[threads] = onnxruntime.InferenceSession(
                self._graph, options, ["CPUExecutionProvider"]
            )
        return self._sessions[threads]
