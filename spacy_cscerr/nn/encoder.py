"""The lattice Bi-LSTM encoder of the default model."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..types import States
from .layers import Linear, ResidualLSTM, mlp

N_WORD_LENGTHS = 3
WORD_DROPOUT = 0.1


@dataclass(frozen=True)
class Sizes:
    n_chars: int
    n_syllables: int
    n_words: int
    char_width: int = 256
    pinyin_width: int = 64
    word_width: int = 64
    tower_width: int = 384
    tower_depth: int = 2
    top_width: int = 512
    top_depth: int = 2
    tower_rank: int = 0  # how many inputs each LSTM has; 0 for the full width
    top_rank: int = 0

    @property
    def fused_width(self) -> int:
        return self.char_width + self.pinyin_width


def _table(n_rows: int, width: int) -> nn.Parameter:
    return nn.Parameter(torch.empty(n_rows, width).uniform_(-0.5, 0.5))


class Tables(nn.Module):
    """Everything that is looked up by character or word. Fine-tuning leaves it alone."""

    syllable_of: Tensor

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.register_buffer("syllable_of", torch.zeros(sizes.n_chars, dtype=torch.int64))
        self.char = _table(sizes.n_chars, sizes.char_width)
        self.pinyin = _table(sizes.n_syllables, sizes.pinyin_width)
        self.word = _table(sizes.n_words, sizes.word_width)
        self.char_gate = nn.Linear(sizes.char_width, sizes.char_width)
        self.pinyin_gate = nn.Linear(sizes.pinyin_width, sizes.pinyin_width)
        self.output = Linear(sizes.char_width, sizes.n_chars)

    def fuse(self, chars: Tensor) -> Tensor:
        """[c * sigmoid(W c); p * sigmoid(V p)] for the character and pinyin vectors c and p."""
        pinyin = F.embedding(self.syllable_of, self.pinyin)
        gated_char = self.char * torch.sigmoid(self.char_gate(self.char))
        gated_pinyin = pinyin * torch.sigmoid(self.pinyin_gate(pinyin))
        return F.embedding(chars, torch.cat([gated_char, gated_pinyin], -1))

    def words(self, rows: Tensor) -> Tensor:
        """(steps, batch, N_WORD_LENGTHS) to their vectors in a row. Row 0, no word, is zero."""
        if self.training:
            rows = rows * (torch.rand(rows.shape, device=rows.device) >= WORD_DROPOUT)
        return torch.flatten(F.embedding(rows, self.word, padding_idx=0), 2)

    def agree(self, expected: Tensor, chars: Tensor) -> tuple[Tensor, Tensor]:
        """How far `chars` are what was `expected`: in each dimension, and as a logit.

        Training keeps the softmax's normaliser near 1, so the logit is about log p(character).
        """
        agreement = expected * F.embedding(chars, self.output.weight)
        bias = F.embedding(chars, torch.unsqueeze(self.output.bias, 1))
        return agreement, torch.sum(agreement, -1, keepdim=True) + bias


class Tower(nn.Module):
    """Residual LSTM layers that all read in one direction."""

    def __init__(self, sizes: Sizes, direction: str) -> None:
        super().__init__()
        width = sizes.tower_width
        self.project = Linear(sizes.fused_width + N_WORD_LENGTHS * sizes.word_width, width)
        self.layers = nn.ModuleList(
            ResidualLSTM(width, (direction,), sizes.tower_rank) for _ in range(sizes.tower_depth)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, written: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        """Fused characters and their words, (steps, batch, ...), to (steps, batch, tower_width)."""
        x = self.project(torch.cat([written, words], -1))
        for layer in self.layers:
            x = layer(x, lengths)
        return self.norm(x)


class Encoder(nn.Module):
    """Two towers predict each character without seeing it; Bi-LSTM layers above them compare
    that prediction with what was written."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.tables = Tables(sizes)
        self.rightward = Tower(sizes, "forward")
        self.leftward = Tower(sizes, "reverse")
        self.expect = mlp(2 * sizes.tower_width, 2 * sizes.tower_width, sizes.char_width)
        self.join = Linear(2 * sizes.tower_width + sizes.char_width + 1, sizes.top_width)
        self.top = nn.ModuleList(
            ResidualLSTM(sizes.top_width, ("forward", "reverse"), sizes.top_rank)
            for _ in range(sizes.top_depth)
        )
        self.norm = nn.LayerNorm(sizes.top_width)

    def forward(
        self,
        chars: Tensor,
        ending: Tensor,
        starting: Tensor,
        in_text: Tensor,
        lengths: Tensor,
        hints: Tensor,
    ) -> States:
        """
        Args:
            chars: (steps, batch): BOS, the text, EOS, then padding.
            ending, starting: (steps, batch, N_WORD_LENGTHS): the words that end and start there.
            in_text: (steps, batch, 1): 1 between BOS and EOS, else 0.
            lengths: (batch,), with BOS and EOS.
            hints: (steps, batch, top_width): further features, for the top layers.
        """
        tables = self.tables
        written = tables.fuse(chars)
        upto = self.rightward(written, tables.words(ending), lengths)
        onward = self.leftward(written, tables.words(starting), lengths)
        left = F.pad(upto, (0, 0, 0, 0, 1, -1))
        right = F.pad(onward, (0, 0, 0, 0, -1, 1)) * in_text
        expected = self.expect(torch.cat([left, right], -1))
        agreement, fit = tables.agree(expected, chars)
        hidden = self.join(torch.cat([upto, onward, agreement, fit * 0.25], -1))
        hidden = hidden + hints
        for layer in self.top:
            hidden = layer(hidden, lengths)
        return States(self.norm(hidden), expected, written, left, onward, fit)
