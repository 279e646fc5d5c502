"""The network of Huang and Wang, "Bi-LSTM Neural Networks for Chinese Grammatical Error
Diagnosis" (W16-4919)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .peephole_lstm import PeepholeLSTMs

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
