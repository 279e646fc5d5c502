"""Read padded rows in both directions at once, with the padding last in each."""

import torch
from torch import Tensor


def reverse_rows(values: Tensor, lengths: Tensor) -> Tensor:
    """`values` (steps, batch, ...) with the first `lengths` (batch,) steps of each row reversed."""
    steps = torch.arange(len(values), device=values.device)[:, None]
    rows = torch.arange(len(lengths), device=values.device)
    sources = torch.where(steps < lengths, lengths - 1 - steps, steps) * len(lengths) + rows
    return values.flatten(0, 1).index_select(0, sources.flatten()).view_as(values)


def both_ways(values: Tensor, lengths: Tensor) -> Tensor:
    """(steps, batch, width) to (2, steps, batch, width): left to right, and right to left."""
    return torch.stack([values, reverse_rows(values, lengths)])


def join_ways(states: Tensor, lengths: Tensor) -> Tensor:
    """(2, steps, batch, ..., width) to (steps, batch, ..., 2 * width), in reading order."""
    forward, backward = states.unbind()
    return torch.cat([forward, reverse_rows(backward, lengths)], -1)
