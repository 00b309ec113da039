"""The lean graph of a transformer encoder, shared by every covered family.

Tokens of all sequences lie end to end with no padding. Only attention sees a padded layout, through
the index arrays that `batches.py` prepares.
"""

from typing import Any

import numpy as np

from belie.models.architectures import FAMILIES, Weights
from belie.models.dense import Dense
from belie.models.graph import Graph, Value
from belie.models.protocol import Floats


class Encoder:
    def __init__(self, graph: Graph, dense: Dense, config: dict[str, Any], weights: Weights) -> None:
        self._graph, self._dense, self._config, self._weights = graph, dense, config, weights
        self._family = FAMILIES[config["model_type"]]
        self._heads: int = config["num_attention_heads"]
        self._head_size: int = config["hidden_size"] // self._heads
        self._epsilon: float = config.get("layer_norm_eps", 1e-12)
        kinds = config.get("pos_att_type") or [] if config.get("relative_attention") else []
        self._relative = kinds.lower().split("|") if isinstance(kinds, str) else kinds
        self._scale = np.float32((self._head_size * (1 + len(self._relative))) ** -0.5)

    def classify(self) -> dict[str, Value]:
        graph, family = self._graph, self._family
        states = self._layers(first_token_only=True)
        pooled = graph(
            family.pooler_activation.title(), graph("Gemm", states, *self._weights.affine(family.pooler))
        )
        return {"logits": graph("Gemm", pooled, *self._weights.affine(family.classifier)), "states": states}

    def embed(self) -> dict[str, Value]:
        graph = self._graph
        means = graph("MatMul", graph.input("pooling", np.float32, 2), self._layers(first_token_only=False))
        return {"states": graph("LpNormalization", means, axis=-1)}

    def _layers(self, *, first_token_only: bool) -> Value:
        graph, count = self._graph, self._config["num_hidden_layers"]
        scale, shift = self._weights.affine("embeddings.LayerNorm")
        embedded = graph(
            "LayerNormalization", graph.input("tokens", np.float32, 2), scale, shift, epsilon=self._epsilon
        )
        states = embedded
        for index in range(count):
            states = self._layer(f"encoder.layer.{index}", states, first_token_only and index == count - 1)
            if index == 0 and self._config.get("conv_kernel_size", 0) > 0:
                states = self._convolve(embedded, states)
        return states

    def _layer(self, name: str, states: Value, first_token_only: bool) -> Value:
        graph = self._graph
        context = self._attend(f"{name}.attention.self", states)
        if first_token_only:
            first = graph.input("first", np.int64, 1)
            context, states = graph("Gather", context, first), graph("Gather", states, first)
        states = self._add_and_norm(f"{name}.attention.output", context, states)
        inner = f"{name}.intermediate.dense"
        widened = graph("Gelu", self._dense(graph, inner, states, *self._weights.affine(inner)))
        return self._add_and_norm(f"{name}.output", widened, states)

    def _add_and_norm(self, name: str, update: Value, states: Value) -> Value:
        update = self._dense(self._graph, f"{name}.dense", update, *self._weights.affine(f"{name}.dense"))
        return self._norm(f"{name}.LayerNorm", update, states)

    def _norm(self, name: str, update: Value, states: Value) -> Value:
        # The runtime's fused SkipLayerNormalization is six times slower than these two.
        total = self._graph("Add", update, states)
        return self._graph("LayerNormalization", total, *self._weights.affine(name), epsilon=self._epsilon)

    def _attend(self, name: str, states: Value) -> Value:
        graph = self._graph
        query, key, value = (self._weights.affine(f"{name}.{part}") for part in self._family.projections)
        weight, bias = (
            np.concatenate([q * self._scale, k, v], axis=-1)
            for q, k, v in zip(query, key, value, strict=True)
        )
        rows = graph("Reshape", self._dense(graph, name, states, weight, bias), [-1, self._head_size])
        # Each is (heads, sequences, length, head size): one gather both pads and transposes.
        queries, keys, values = (
            graph("Gather", rows, graph.input(part, np.int64, 3)) for part in ("queries", "keys", "values")
        )
        terms = [graph("FusedMatMul", queries, keys, transB=1)]
        shared = self._config.get("share_att_key", False)
        if "c2p" in self._relative:
            table = self._positions(*(key if shared else self._weights.affine(f"{name}.pos_key_proj")))
            terms.append(self._by_distance(queries, table, "distances_down"))
        if "p2c" in self._relative:
            table = self._positions(*(query if shared else self._weights.affine(f"{name}.pos_query_proj")))
            terms.append(
                graph(
                    "Transpose",
                    self._by_distance(keys, table * self._scale, "distances_up"),
                    perm=[0, 1, 3, 2],
                )
            )
        scores = graph("Sum", *terms, graph.input("mask", np.float32, 4))
        context = graph(
            "Reshape", graph("MatMul", graph("Softmax", scores, axis=-1), values), [-1, self._head_size]
        )
        return graph("Reshape", graph("Gather", context, graph.input("unpad", np.int64, 2)), [0, -1])

    def _positions(self, weight: Floats, bias: Floats) -> Floats:
        """DeBERTa's relative positions as (heads, buckets, head size). They don't depend on the text."""
        table = self._weights["encoder.rel_embeddings.weight"]
        if "layer_norm" in self._config.get("norm_rel_ebd", ""):
            scale, shift = self._weights.affine("encoder.LayerNorm")
            centred = table - table.mean(axis=-1, keepdims=True)
            table = (
                centred / np.sqrt(centred.var(axis=-1, keepdims=True) + np.float32(self._epsilon)) * scale
                + shift
            )
        projected: Floats = table @ weight + bias
        return projected.reshape(len(table), self._heads, self._head_size).transpose(1, 0, 2)

    def _by_distance(self, vectors: Value, table: Floats, distances: str) -> Value:
        """Score each vector against all 2L+1 distances, then shear so that columns are positions.

        Row i needs the L scores from column L-i on. Cut into runs of L, those are the odd runs.
        """
        graph = self._graph
        needed = graph("Gather", table, graph.input(distances, np.int64, 1), axis=1)
        scores = graph("FusedMatMul", graph("Reshape", vectors, [0, -1, self._head_size]), needed, transB=1)
        runs = graph("Reshape", scores, graph.input("runs_shape", np.int64, 1))
        return graph("Slice", runs, [1], [-1], [2], [2])

    def _convolve(self, embedded: Value, states: Value) -> Value:
        """DeBERTa-v2 mixes each token with its neighbours beside the first layer."""
        graph = self._graph
        padded = graph("Pad", embedded, [0, 0, 1, 0])
        windows = graph("Reshape", graph("Gather", padded, graph.input("neighbours", np.int64, 2)), [0, -1])
        kernel, bias = self._weights.affine("encoder.conv.conv")
        mixed = graph("Gemm", windows, kernel.reshape(-1, len(bias)), bias)
        return self._norm(
            "encoder.conv.LayerNorm", graph(self._config.get("conv_act", "tanh").title(), mixed), states
        )
