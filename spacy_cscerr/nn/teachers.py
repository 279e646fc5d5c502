"""Networks that are too slow to ship, and that teach the ones that do ship."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..types import States
from .encoder import Encoder, Sizes

BLIND_SHARE = 0.25  # of the rows in training; with the lattice's answer always there, BERT idles
FEATURE_GAIN = 0.1  # BERT's character vectors are far shorter than the lattice's states


class BertEncoder(Encoder):
    """The lattice encoder, frozen, and a BERT that reads its states and adds to `hidden`.

    Args:
        bert: A `transformers.BertModel` with a vector for each of the lattice's character ids.
    """

    def __init__(self, sizes: Sizes, bert: Any) -> None:
        super().__init__(sizes)
        self._lattice = list(self.requires_grad_(False).children())
        self.bert, width = bert, bert.config.hidden_size
        self.bert_in = nn.Linear(sizes.top_width + sizes.char_width + sizes.fused_width, width)
        self.bert_out = nn.Linear(width, sizes.top_width)
        self.inlet = nn.Identity()  # where adversarial training pushes
        for parameter in (*self.bert_in.parameters(), *self.bert_out.parameters()):
            nn.init.zeros_(parameter)

    def train(self, mode: bool = True) -> "BertEncoder":
        super().train(mode)
        for module in self._lattice:
            module.eval()
        return self

    def forward(
        self,
        chars: Tensor,
        ending: Tensor,
        starting: Tensor,
        in_text: Tensor,
        lengths: Tensor,
        hints: Tensor | None = None,
    ) -> States:
        states = super().forward(chars, ending, starting, in_text, lengths)
        shown = torch.rand(len(lengths), 1, device=chars.device) >= BLIND_SHARE * self.training
        hidden = states.hidden * shown
        if hints is not None:
            hidden = hidden + hints
        expected = F.layer_norm(states.expected, states.expected.shape[-1:]) * shown
        features = self.bert_in(torch.cat([hidden, expected, states.written], -1))
        x = self.inlet(self.bert.get_input_embeddings()(chars) + FEATURE_GAIN * features)
        visible = torch.arange(len(chars), device=chars.device) < lengths[:, None]
        read = self.bert(inputs_embeds=x.transpose(0, 1), attention_mask=visible[:, None, None])
        return states._replace(hidden=hidden + self.bert_out(read[0]).transpose(0, 1))


class Committee(nn.Module):
    """Taggers of one size that answer as one, with the weighted mean of their logits.

    Its states are those of the members side by side.
    """

    def __init__(self, members: Sequence[nn.Module], shares: Sequence[float]) -> None:
        super().__init__()
        self.members, self.shares = nn.ModuleList(members), shares

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        tags, *states = zip(*(member(*inputs) for member in self.members), strict=True)
        return self._mean(tags), *(torch.cat(parts, -1) for parts in states)

    def replace(self, *rows: Tensor) -> Tensor:
        return self._mean(self._ask("replace", rows))

    def insert(self, *rows: Tensor) -> Tensor:
        return self._mean(self._ask("insert", rows))

    def extend(self, *rows: Tensor) -> tuple[Tensor, Tensor]:
        following, finish = zip(*self._ask("extend", rows[:-1], rows[-1]), strict=True)
        return self._mean(following), self._mean(finish)

    def first(self, state: Tensor) -> Tensor:
        """The first member's part of a state."""
        return state.chunk(len(self.members), -1)[0]

    def _ask(self, method: str, rows: Sequence[Tensor], *shared: Tensor) -> list[Any]:
        parts = zip(self.members, *(x.chunk(len(self.members), -1) for x in rows), strict=True)
        return [getattr(member, method)(*own, *shared) for member, *own in parts]

    def _mean(self, logits: Sequence[Tensor]) -> Tensor:
        weighted = [share * x.float() for share, x in zip(self.shares, logits, strict=True)]
        return sum(weighted[1:], weighted[0])
