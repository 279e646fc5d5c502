"""Several bidirectional LSTMs with peephole connections, run side by side on one input."""

import torch
from torch import Tensor, nn

from .directions import both_ways, join_ways


class PeepholeLSTMs(nn.Module):
    """Equation 3 of Huang and Wang (W16-4919), for each LSTM and direction:

        i, f = σ(W x_t + U h_(t-1) + V c_(t-1) + bias)
        c_t = f c_(t-1) + i tanh(W x_t + U h_(t-1) + bias)
        h_t = σ(W x_t + U h_(t-1) + V c_t + bias) tanh(c_t)

    The parameters start with an axis of directions, and their columns are in the order i, f, c, o.
    """

    def __init__(self, n_lstms: int, input_width: int, width: int) -> None:
        super().__init__()
        self.input = nn.Parameter(torch.empty(2, input_width, n_lstms, 4 * width))
        self.recurrent = nn.Parameter(torch.empty(2, n_lstms, width, 4 * width))
        self.bias = nn.Parameter(torch.zeros(2, n_lstms, 4 * width))
        self.early_peepholes = nn.Parameter(torch.zeros(2, n_lstms, width, 2 * width))
        self.output_peephole = nn.Parameter(torch.zeros(2, n_lstms, width, width))
        nn.init.uniform_(self.input, -(input_width**-0.5), input_width**-0.5)
        nn.init.uniform_(self.recurrent, -(width**-0.5), width**-0.5)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """(steps, batch, input_width) and (batch,) to (steps, batch, n_lstms, 2 * width)."""
        n_steps, n_rows, _ = inputs.shape
        _, n_lstms, width, _ = self.recurrent.shape
        projected = torch.baddbmm(
            self.bias.view(2, 1, -1),
            both_ways(inputs, lengths).flatten(1, 2),
            self.input.flatten(2),
        )
        # Autocast may speed up that one large product; the loop's small ones gain nothing from it.
        with torch.autocast(inputs.device.type, enabled=False):
            steps = projected.view(2, n_steps, n_rows, n_lstms, -1).permute(1, 0, 3, 2, 4)
            steps = steps.to(inputs.dtype, memory_format=torch.contiguous_format, copy=True)
            recurrent, early_peepholes, output_peephole = (
                matrix.flatten(0, 1)
                for matrix in (self.recurrent, self.early_peepholes, self.output_peephole)
            )
            h = c = inputs.new_zeros(2 * n_lstms, n_rows, width)
            states = []
            for step in steps.flatten(1, 2).unbind():
                early, new, o = torch.baddbmm(step, h, recurrent).split(
                    [2 * width, width, width], 2
                )
                i, f = torch.baddbmm(early, c, early_peepholes).sigmoid().chunk(2, 2)
                c = torch.addcmul(f * c, i, new.contiguous().tanh())
                h = torch.baddbmm(o, c, output_peephole).sigmoid() * c.tanh()
                states.append(h)
        stacked = torch.stack(states).unflatten(1, (2, n_lstms))
        return join_ways(stacked.permute(1, 0, 3, 2, 4), lengths)
