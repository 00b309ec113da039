"""DeBERTa's attention on PyTorch's fused kernel.

transformers projects the whole table of relative positions in every pass, copies it for each sequence, and
scores each token against all of it. Here it is projected once, and only the rows within reach are used.
"""

from typing import Any

import torch


def fuse_attention(model: Any) -> None:
    """Leaves any other architecture as it is."""
    config = model.config
    if config.model_type != "deberta-v2" or not getattr(config, "relative_attention", False):
        return
    if sorted(config.pos_att_type or ()) == ["c2p", "p2c"] and getattr(config, "share_att_key", False):
        encoder = model.base_model.encoder
        for layer in encoder.layer:
            layer.attention.self.forward = _Attention(layer.attention.self, encoder.get_rel_embedding())


class _Attention:
    def __init__(self, stock: Any, positions: Any) -> None:
        parts = stock.query_proj, stock.key_proj, stock.value_proj
        self._weight = torch.cat([part.weight for part in parts])
        self._bias = torch.cat([part.bias for part in parts])
        self._heads, self._span = stock.num_attention_heads, stock.pos_ebd_size
        self._scale = (3 * stock.attention_head_size) ** -0.5  # of three terms
        queries, keys, _ = self._project(positions[None, : 2 * self._span])
        self._tables = keys[0].mT * self._scale, queries[0].mT * self._scale

    def __call__(self, states: Any, mask: Any, *_: Any, relative_pos: Any, **__: Any) -> tuple[Any, None]:
        count, length, _width = states.shape
        queries, keys, values = self._project(states)
        reach = min(self._span, -(-length // 8) * 8)  # the kernels are quickest on multiples of 8
        within = slice(self._span - reach, self._span + reach)
        rows = (relative_pos + reach).clamp(0, 2 * reach - 1).expand(self._heads, count, length, length)

        def by_distance(vectors: Any, table: Any) -> Any:
            scores = vectors.transpose(0, 1).flatten(1, 2) @ table[..., within]
            return scores.unflatten(1, (count, length))

        by_query = by_distance(queries, self._tables[0]).gather(-1, rows)
        by_key = by_distance(keys, self._tables[1]).mT.gather(-2, rows)
        # Every token attends to what the first one does. What padding gets is never read.
        bias = torch.where(mask[:, :, :1].bool(), (by_query + by_key).transpose(0, 1), -torch.inf)
        context = torch.nn.functional.scaled_dot_product_attention(
            queries, keys, values, bias, scale=self._scale
        )
        return context.transpose(1, 2).flatten(2), None

    def _project(self, states: Any) -> Any:
        """Queries, keys and values, each as (sequences, heads, tokens, head size)."""
        projected = torch.nn.functional.linear(states, self._weight, self._bias)
        return projected.unflatten(-1, (3, self._heads, -1)).permute(2, 0, 3, 1, 4)
