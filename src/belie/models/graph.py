"""Writes an ONNX graph node by node. Large tensors go straight to disk, so a build needs little memory."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

Value = str  # the name of a tensor in the graph
Operand = Value | np.ndarray | np.generic | list[int]

_RUNTIME_OPERATORS = {"FusedMatMul", "Gelu", "MatMulIntegerToFloat"}
_INLINE_BYTES = 1024
_PAGE = 4096


class Graph:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._data = path.with_suffix(".data")
        self._data.write_bytes(b"")
        self._nodes: list[Any] = []
        self._tensors: list[TensorProto] = []
        self._inputs: dict[str, Any] = {}

    def input(self, name: str, kind: type[np.generic], rank: int) -> Value:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
        self._inputs[name] = helper.make_tensor_value_info(name, element, [None] * rank)
        return name

    def __call__(self, operator: str, *operands: Operand, **attributes: Any) -> Value:
        output = f"{operator}_{len(self._nodes)}"
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, inputs, [output], output, domain=domain, **attributes))
        return output

    def _constant(self, operand: np.ndarray | np.generic | list[int]) -> Value:
        array = np.asarray(operand, dtype=np.int64 if isinstance(operand, list) else None)
        name = f"constant_{len(self._tensors)}"
        if array.nbytes <= _INLINE_BYTES:
            self._tensors.append(numpy_helper.from_array(array, name))
            return name
        with self._data.open("ab") as file:
            file.write(bytes(-file.tell() % _PAGE))
            place = {"location": self._data.name, "offset": file.tell(), "length": array.nbytes}
            file.write(array.tobytes())
        element = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(
            name=name, data_type=element, dims=array.shape, data_location=TensorProto.EXTERNAL
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._tensors.append(tensor)
        return name

    def save(self, outputs: Mapping[str, Value], path: Path | None = None) -> None:
        """Write the graph with these outputs. Several graphs in one folder can share the tensors."""
        nodes: Iterable[Any] = (
            helper.make_node("Identity", [value], [name]) for name, value in outputs.items()
        )
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(
            [*self._nodes, *nodes], "belie", [*self._inputs.values()], results, self._tensors
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        (path or self._path).write_bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        )
