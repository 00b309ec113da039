"""A dense layer in the graph, in fp32 or in int8.

Plain int8 ruins these models, because a few input channels run up to a hundred times higher than the
rest. So those few stay in fp32, and the others are evened out before they are rounded. No scale depends
on the rest of the batch.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from belie.models.graph import Graph, Value
from belie.models.protocol import Floats

_GELU_FLOOR = np.float32(-0.17)
_HEADROOM = 1.2  # for inputs beyond those seen in calibration
_LEVELS = 255


@dataclass(frozen=True, slots=True)
class Channels:
    """What calibration saw in each input channel of one layer."""

    low: Floats
    high: Floats
    mean: Floats


class Dense(Protocol):
    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value: ...


class FloatDense:
    def __init__(self) -> None:
        self.inputs: dict[str, Value] = {}  # so that calibration can watch them

    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value:
        self.inputs[name] = inputs
        return graph("Gemm", inputs, weight.T, bias, transB=1)


class Int8Dense:
    def __init__(self, seen: Mapping[str, Channels], *, weight_levels: int) -> None:
        self._seen, self._weight_levels = seen, weight_levels

    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value:
        seen = self._seen[name]
        # GELU's outputs are sparse: most channels are seldom high, and each token has its own range.
        sparse = bool(seen.low.min() >= _GELU_FLOOR)
        reach = np.maximum(seen.high, -seen.low)
        reach = np.maximum(reach, np.quantile(reach, 0.9 if sparse else 0.5)) + 1e-6
        outliers = np.sort(
            np.argsort(-reach * np.sqrt(np.linalg.norm(weight, axis=1)))[: 16 if sparse else 8]
        )
        smoothing = np.sqrt(reach.min() / reach, dtype=np.float32)
        evened = weight / smoothing[:, None]
        evened[outliers] = smoothing[outliers] = 0
        steps = np.abs(evened).max(axis=0) / self._weight_levels + 1e-12
        rounded = np.rint(evened / steps).astype(np.int8)
        # What rounding the weights adds to the average input is taken out of the bias.
        bias = bias + (seen.mean * smoothing) @ (evened - rounded * steps)
        smoothed = graph("Mul", inputs, smoothing)
        if sparse:
            product = _with_token_scales(graph, smoothed, rounded, steps)
            bias = bias + _GELU_FLOOR * rounded.sum(axis=0).astype(np.float32) * steps
            product = graph("Add", product, bias)
        else:
            low, high = (seen.low * smoothing).min(initial=0), (seen.high * smoothing).max(initial=1e-6)
            step, zero = (
                np.float32(_HEADROOM * (high - low) / _LEVELS),
                np.uint8(np.rint(_LEVELS * -low / (high - low))),
            )
            levels = graph("QuantizeLinear", smoothed, step, zero)
            product = graph("MatMulIntegerToFloat", levels, rounded, step, steps, zero, "", bias)
        return graph("Gemm", graph("Gather", inputs, outliers, axis=1), weight[outliers], product)


def _with_token_scales(graph: Graph, inputs: Value, rounded: np.ndarray, steps: Floats) -> Value:
    """The product for inputs raised by GELU's floor, which lets each token use all 256 levels."""
    raised = graph("Sub", inputs, _GELU_FLOOR)
    step = graph("Div", graph("ReduceMax", raised, [1]), np.float32(_LEVELS))
    levels = graph("QuantizeLinear", raised, graph("Reshape", step, [-1]), axis=0)
    return graph("Mul", graph("MatMulIntegerToFloat", levels, rounded, np.float32(1), steps), step)
