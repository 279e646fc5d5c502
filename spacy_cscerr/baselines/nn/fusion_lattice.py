"""The network of Wang et al., "Chinese Spelling Error Detection Using a Fusion Lattice LSTM"."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .crf import CRF
from .lattice_lstm import LatticeLSTM

CORRECT, MISSPELT = range(2)


@dataclass(frozen=True)
class FusionLatticeShape:
    """The paper's table 2, and its ablations. `hidden_width` is that of both directions joined."""

    char_width: int = 50
    pinyin_width: int = 50
    word_width: int = 50
    hidden_width: int = 200
    use_pinyin: bool = True
    use_words: bool = True


class FusionLattice(nn.Module):
    """Embeddings (equations 1, 2), fusion gates (3 to 5), the lattice LSTM and the CRF (12)."""

    def __init__(
        self, shape: FusionLatticeShape, n_chars: int, n_syllables: int, n_words: int
    ) -> None:
        super().__init__()
        self.use_pinyin = shape.use_pinyin
        self.chars = _embedding(n_chars, shape.char_width)
        self.words = _embedding(n_words, shape.word_width)
        if self.use_pinyin:
            self.syllables = _embedding(n_syllables, shape.pinyin_width)
            self.char_gate = nn.Linear(shape.char_width, shape.char_width)
            self.pinyin_gate = nn.Linear(shape.pinyin_width, shape.pinyin_width)
        self.dropout = nn.Dropout(0.0)
        input_width = shape.char_width + shape.pinyin_width * self.use_pinyin
        self.lstm = LatticeLSTM(input_width, shape.word_width, shape.hidden_width // 2)
        self.emit = nn.Linear(shape.hidden_width // 2 * 2, 2, bias=False)
        self.crf = CRF(2)

    def forward(
        self, chars: Tensor, syllables: Tensor, lengths: Tensor, words: Tensor, spans: Tensor
    ) -> Tensor:
        """The emissions for the CRF, (steps, batch, 2).

        Args:
            chars, syllables: Ids, (steps, batch).
            lengths: (batch,).
            words: Ids, (words,).
            spans: (words, 3): each word's row, first step and last step.
        """
        inputs = self.dropout(self.chars(chars))
        if self.use_pinyin:
            sounds = self.dropout(self.syllables(syllables))
            gates = self.char_gate(inputs).sigmoid(), self.pinyin_gate(sounds).sigmoid()
            inputs = torch.cat([gates[0] * inputs, gates[1] * sounds], -1)
        return self.emit(self.lstm(inputs, lengths, self.dropout(self.words(words)), spans))


def _embedding(n_rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(n_rows, width)
    limit = (3 / width) ** 0.5  # rows of about unit length
    nn.init.uniform_(table.weight, -limit, limit)
    return table
