"""A BERT with the methods of `Tagger`. It is too slow to ship, and teaches the one that does."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..types import N_TAGS
from .encoder import Sizes
from .taggers import N_REPEAT_MARKS

INITIAL_TAG_LOGIT = -4.0
CHAR_GAIN = 20.0  # BERT's character vectors are far shorter than its states


def _head(n_inputs: int, width: int) -> nn.Sequential:
    """Shaped as BERT's own for masked characters, which it starts as."""
    return nn.Sequential(nn.Linear(n_inputs, width), nn.GELU(), nn.LayerNorm(width))


class BertTagger(nn.Module):
    """
    Args:
        bert: A `transformers.BertModel` with a vector for each of the lattice's character ids.
    """

    syllable_of: Tensor

    def __init__(self, sizes: Sizes, bert: Any) -> None:
        super().__init__()
        self.bert, width = bert, bert.config.hidden_size
        self.register_buffer("syllable_of", torch.zeros(sizes.n_chars, dtype=torch.int64))
        self.pinyin = nn.Parameter(torch.zeros(sizes.n_syllables, width))
        self.repeats = nn.Parameter(torch.zeros(N_REPEAT_MARKS, width))
        self.bias = nn.Parameter(torch.zeros(sizes.n_chars))
        self.inlets = nn.ModuleList([nn.Identity()])
        last = nn.Linear(width // 2, N_TAGS)
        nn.init.constant_(last.bias, INITIAL_TAG_LOGIT)
        self.tag = nn.Sequential(nn.Linear(width, width // 2), nn.ReLU(), last)
        self.fix, self.fill, self.follow = (_head(n * width, width) for n in (1, 2, 5))
        self.finish = nn.Linear(width, 1)

    def forward(self, chars: Tensor, *others: Tensor) -> tuple[Tensor, ...]:
        *_, lengths, repeats = others
        x = F.embedding(chars, self._vectors()) + repeats.to(self.repeats.dtype) @ self.repeats
        visible = torch.arange(len(chars), device=chars.device) < lengths[:, None]
        x = self.inlets[0](x).transpose(0, 1)
        x = self.bert(inputs_embeds=x, attention_mask=visible[:, None, None])[0]
        x = x.transpose(0, 1).contiguous()
        return self.tag(x), x, x, x, x.roll(1, 0), x, torch.zeros_like(x[..., :1])

    def replace(self, hidden: Tensor, expected: Tensor, written: Tensor) -> Tensor:
        return self._output(self.fix(hidden))

    def insert(self, hidden: Tensor, left: Tensor, onward: Tensor) -> Tensor:
        return self._output(self.fill(torch.cat([hidden, left], -1)))

    def extend(
        self, hidden: Tensor, left: Tensor, onward: Tensor, expected: Tensor, chars: Tensor
    ) -> tuple[Tensor, Tensor]:
        neighbours = CHAR_GAIN * F.embedding(chars, self._vectors()).flatten(1)
        x = self.follow(torch.cat([hidden, onward, expected, neighbours], -1))
        return self._output(x), self.finish(x)

    def fit(self, expected: Tensor, chars: Tensor) -> Tensor:
        """It sees each character, so can't say how well one was expected."""
        return torch.zeros_like(expected[:, :1])

    def _vectors(self) -> Tensor:
        return self.bert.get_input_embeddings().weight + F.embedding(self.syllable_of, self.pinyin)

    def _output(self, x: Tensor) -> Tensor:
        return F.linear(x, self._vectors(), self.bias)
