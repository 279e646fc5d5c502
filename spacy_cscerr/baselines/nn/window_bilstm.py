"""The network of Huang and Wang, "Bi-LSTM Neural Networks for Chinese Grammatical Error
Diagnosis" (W16-4919)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .directions import both_ways, join_ways

EMBEDDING_DEVIATION = 0.1
# Errors are rare. From a logit of 0, the first steps saturate the sigmoid layer to learn just that.
INITIAL_LOGIT = -1.5
SIGMOID_GAIN = 4


@dataclass(frozen=True)
class WindowBiLSTMShape:
    """The paper gives only the window. `hidden_width` is that of one direction of one tagger."""

    window_size: int = 7
    word_width: int = 64
    tag_width: int = 16
    hidden_width: int = 32
    dense_width: int = 32
    separate_word_order: bool = False


class WindowBiLSTM(nn.Module):
    """Taggers with shared embeddings: a Bi-LSTM and two sigmoid layers each (equations 1 to 4)."""

    def __init__(self, shape: WindowBiLSTMShape, n_words: int, n_tags: int, n_taggers: int) -> None:
        super().__init__()
        self.window_size = shape.window_size
        self.words = nn.Embedding(n_words, shape.word_width)
        self.tags = nn.Embedding(n_tags, shape.tag_width)
        for table in (self.words, self.tags):
            nn.init.normal_(table.weight, std=EMBEDDING_DEVIATION)
        self.dropout = nn.Dropout(0.0)
        input_width = shape.window_size * (shape.word_width + shape.tag_width)
        self.lstms = PeepholeLSTMs(n_taggers, input_width, shape.hidden_width)
        self.heads = nn.ModuleList(_head(shape) for _ in range(n_taggers))

    def forward(self, words: Tensor, tags: Tensor, lengths: Tensor) -> Tensor:
        """What goes into each tagger's last sigmoid, (steps, batch, n_taggers).

        Args:
            words, tags: Ids, (steps + window_size - 1, batch), with BOS and EOS around each row.
            lengths: (batch,), without those.
        """
        embedded = self.dropout(torch.cat([self.words(words), self.tags(tags)], -1))
        n_steps = len(embedded) - self.window_size + 1
        windows = torch.cat([embedded[i : i + n_steps] for i in range(self.window_size)], -1)
        states = self.lstms(windows, lengths).unbind(2)
        with torch.autocast(words.device.type, enabled=False):
            return torch.cat([head(h) for head, h in zip(self.heads, states, strict=True)], -1)


def _head(shape: WindowBiLSTMShape) -> nn.Sequential:
    dense = nn.Linear(2 * shape.hidden_width, shape.dense_width)
    output = nn.Linear(shape.dense_width, 1)
    # A sigmoid's slope is a quarter at most, which these weights make up for.
    nn.init.xavier_uniform_(dense.weight, gain=SIGMOID_GAIN)
    nn.init.xavier_uniform_(output.weight)
    with torch.no_grad():
        output.bias.copy_(INITIAL_LOGIT - output.weight.sum() / 2)
    return nn.Sequential(dense, nn.Sigmoid(), output)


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
