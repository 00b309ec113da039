"""A dense layer in the graph, in fp32 or in int8."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from belie.models.graph import Graph, Value
from belie.models.protocol import Floats


class Dense(Protocol):
    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value: ...


class FloatDense:
    def __init__(self) -> None:
        self.inputs: dict[str, Value] = {}  # so that calibration can watch them

    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value:
        self.inputs[name] = inputs
        return graph("Gemm", inputs, weight.T, bias, transB=1)


class Int8Dense:
    def __init__(self, samples: Mapping[str, Floats]) -> None:
        self._samples = samples

    def __call__(self, graph: Graph, name: str, inputs: Value, weight: Floats, bias: Floats) -> Value:
        sample = self._samples[name]
        smoothing = np.sqrt(np.abs(weight).max(axis=1) / (np.abs(sample).max(axis=0) + 1e-3) + 1e-9)
        weight = weight / smoothing[:, None]
        steps = np.abs(weight).max(axis=0) / 127 + 1e-12
        smoothed = graph("Mul", inputs, smoothing)
        step = graph("Mul", graph("ReduceMax", graph("Abs", smoothed), [1]), np.float32(1 / 127))
        zero = graph("Expand", np.uint8(128), graph("Shape", step, end=1))
        levels = graph("QuantizeLinear", smoothed, graph("Reshape", step, [-1]), zero, axis=0)
        rounded = np.rint(weight / steps).astype(np.int8)
        product = graph("MatMulIntegerToFloat", levels, rounded, np.float32(1), steps, np.uint8(128))
        return graph("Add", graph("Mul", product, step), bias)
