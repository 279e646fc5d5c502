"""BERT (Devlin et al. 2019) as a masked language model, on passes that are packed end to end."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .layers import RowLinear


class Attention(nn.Module):
    """softmax(Q K' / sqrt(d) + mask) V, within each pass."""

    def __init__(self, n_heads: int) -> None:
        super().__init__()
        self.n_heads = n_heads

    def forward(self, query: Tensor, key: Tensor, value: Tensor, lengths: Tensor) -> Tensor:
        """(passes, slots, width) three times, and (passes,), to (passes, slots, width)."""
        query, key, value = (
            x.unflatten(2, (self.n_heads, -1)).transpose(1, 2) for x in (query, key, value)
        )
        visible = torch.arange(key.shape[2], device=key.device) < lengths[:, None, None, None]
        return F.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)


class Layer(nn.Module):
    def __init__(self, width: int, hidden_width: int, n_heads: int, epsilon: float) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (RowLinear(width, width) for _ in range(4))
        self.attention = Attention(n_heads)
        self.widen, self.narrow = RowLinear(width, hidden_width), RowLinear(hidden_width, width)
        self.attention_norm, self.norm = (nn.LayerNorm(width, epsilon) for _ in range(2))

    def forward(
        self, x: Tensor, rows: Tensor, lengths: Tensor, slots: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        """(tokens, width) to the same, or to its `wanted` rows, whose `slots` are given."""
        padded = (F.embedding(rows, layer(x)) for layer in (self.query, self.key, self.value))
        attended = F.embedding(slots, torch.flatten(self.attention(*padded, lengths), 0, 1))
        x = self.attention_norm(
            (x if wanted is None else F.embedding(wanted, x)) + self.mix(attended)
        )
        return self.norm(x + self.narrow(F.gelu(self.widen(x))))


class MaskedLM(nn.Module):
    methods = {"forward": "int64 int64 int64 int32 int64 int64", "decode": "float32"}

    def __init__(
        self,
        n_tokens: int,
        n_positions: int,
        width: int,
        hidden_width: int,
        depth: int,
        n_heads: int,
        epsilon: float,
    ) -> None:
        super().__init__()
        self.tokens = nn.Parameter(torch.empty(n_tokens, width))
        self.positions = nn.Parameter(torch.empty(n_positions, width))
        self.layers = nn.ModuleList(
            Layer(width, hidden_width, n_heads, epsilon) for _ in range(depth)
        )
        self.input_norm, self.output_norm = (nn.LayerNorm(width, epsilon) for _ in range(2))
        self.transform, self.output = RowLinear(width, width), RowLinear(width, n_tokens)

    def forward(
        self,
        tokens: Tensor,
        positions: Tensor,
        rows: Tensor,
        lengths: Tensor,
        slots: Tensor,
        masks: Tensor,
    ) -> Tensor:
        """The state at each mask, (masks, width). Only attention sees any padding.

        Args:
            tokens, positions, slots: (tokens,): each one's id, its place in its pass, and its
                place in the flattened `rows`.
            rows: (passes, slots): each pass as indices of `tokens`, padded with any.
            lengths: (passes,).
            masks: (masks,): indices of `tokens`.
        """
        x = F.embedding(tokens, self.tokens) + F.embedding(positions, self.positions)
        x = self.input_norm(x)
        *layers, last = self.layers
        for layer in layers:
            x = layer(x, rows, lengths, slots)
        x = last(x, rows, lengths, torch.take(slots, masks), masks)
        return self.output_norm(F.gelu(self.transform(x)))

    def decode(self, states: Tensor) -> Tensor:
        """(masks, width) to (masks, n_tokens): log-probabilities."""
        return torch.log_softmax(self.output(states), -1)
