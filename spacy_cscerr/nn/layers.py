"""Layers that remember the range of their inputs, which becomes their fixed int8 scale."""

from typing import Any

import torch
from torch import Tensor, nn

INITIAL_LIMIT = 8.0
RANGE_MOMENTUM = 0.05


class Ranged(nn.Module):
    """Keeps a running mean of the smallest and largest input of each training batch."""

    input_range: Tensor

    def track_input_range(self) -> None:
        self.register_buffer("input_range", torch.tensor([-INITIAL_LIMIT, INITIAL_LIMIT]))

    def observe(self, x: Tensor) -> None:
        if self.training and x.numel():
            self.input_range.lerp_(torch.stack(x.detach().aminmax()).float(), RANGE_MOMENTUM)


class Linear(nn.Linear, Ranged):
    def __init__(self, n_inputs: int, n_outputs: int) -> None:
        super().__init__(n_inputs, n_outputs)
        self.track_input_range()

    def forward(self, x: Tensor) -> Tensor:
        self.observe(x)
        return super().forward(x)


class RowLinear(nn.Linear):
    """Is rounded with a scale for each row of its input, for networks that we don't train."""


class LSTM(Ranged):
    """One LSTM layer over padded rows, with one reader for each of `directions`."""

    def __init__(self, n_inputs: int, width: int, directions: tuple[str, ...]) -> None:
        super().__init__()
        self.n_inputs, self.directions = n_inputs, directions
        self.readers = nn.ModuleList(
            nn.LSTM(n_inputs, width // len(directions)) for _ in directions
        )
        self.track_input_range()

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """(steps, batch, n_inputs) and (batch,) to (steps, batch, width)."""
        self.observe(x)
        reader: Any
        for reader in self.readers:
            reader.flatten_parameters()  # Thinc's optimizer step undoes cuDNN's layout
        outputs = [
            reader(x)[0]
            if direction == "forward"
            else mirror(reader(mirror(x, lengths))[0], lengths)
            for direction, reader in zip(self.directions, self.readers, strict=True)
        ]
        return torch.cat(outputs, -1)


class ResidualLSTM(nn.Module):
    """x + LSTM(LayerNorm(x)). With a `rank`, the LSTM reads only so many mixtures of x."""

    def __init__(self, width: int, directions: tuple[str, ...], rank: int = 0) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.reduce = Linear(width, rank) if rank else nn.Identity()
        self.lstm = LSTM(rank or width, width, directions)
        self.dropout = nn.Dropout(0.0)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """(steps, batch, width) to the same."""
        return x + self.dropout(self.lstm(self.reduce(self.norm(x)), lengths))


def mlp(n_inputs: int, hidden_width: int, n_outputs: int) -> nn.Sequential:
    return nn.Sequential(Linear(n_inputs, hidden_width), nn.ReLU(), Linear(hidden_width, n_outputs))


def mirror(x: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each row of (steps, batch, width) within its length; padding stays at the end."""
    n_steps, n_rows = x.shape[:2]
    steps = torch.arange(n_steps, device=x.device)[:, None]
    source = torch.where(steps < lengths, lengths - 1 - steps, steps)
    source = source * n_rows + torch.arange(n_rows, device=x.device)
    return x.flatten(0, 1).index_select(0, source.flatten()).view_as(x)
