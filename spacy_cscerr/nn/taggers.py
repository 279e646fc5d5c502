"""The encoder with its heads: tags at every position, and characters to suggest at a few."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..types import States
from .encoder import Encoder, Sizes
from .layers import Linear, mlp

N_REPEAT_MARKS = 8
REPEAT_GAIN = 10.0  # lets so rare a feature be learnt within a short fine-tuning


class Tagger(nn.Module):
    """Tags each position, and names the right character for a wrong one."""

    # What prediction calls, with the types of the arguments.
    methods = {
        "forward": "int64 int64 int64 float32 int32",
        "replace": "float32 float32 float32",
        "fit": "float32 int64",
    }

    def __init__(self, sizes: Sizes, n_tags: int) -> None:
        super().__init__()
        self.encoder = Encoder(sizes)
        # The last layer stays in floating point: it is tiny, and rounding costs most there.
        width = sizes.top_width // 2
        self.tag = nn.Sequential(
            Linear(sizes.top_width, width), nn.ReLU(), nn.Linear(width, n_tags)
        )
        n_inputs = sizes.top_width + sizes.char_width + sizes.fused_width
        self.fix = mlp(n_inputs, 2 * sizes.top_width, sizes.char_width)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """The arguments of `Encoder` to tag logits, (steps, batch, n_tags), then the `States`."""
        states: States = self.encoder(*inputs)
        return (self.tag(states.hidden), *states)

    def replace(self, hidden: Tensor, expected: Tensor, written: Tensor) -> Tensor:
        """Rows of `States` to (rows, n_chars): logits of the character that belongs there."""
        change = self.fix(torch.cat([hidden, expected, written], -1))
        return self.encoder.tables.output(expected + change)

    def fit(self, expected: Tensor, chars: Tensor) -> Tensor:
        """Rows of `States.expected` and an id for each to (rows, 1): `States.fit` for those ids."""
        return self.encoder.tables.agree(expected, chars)[1]


class GapTagger(Tagger):
    """Also names the first character of what is missing."""

    def __init__(self, sizes: Sizes, n_tags: int) -> None:
        super().__init__(sizes, n_tags)
        self.fill = mlp(sizes.top_width + 2 * sizes.tower_width, sizes.top_width, sizes.char_width)

    def insert(self, hidden: Tensor, left: Tensor, onward: Tensor) -> Tensor:
        """Rows of `States` to (rows, n_chars): logits of the character missing before each."""
        return self.encoder.tables.output(self.fill(torch.cat([hidden, left, onward], -1)))


class PhraseTagger(GapTagger):
    """Also sees doubled text, and goes on from the first character of a suggestion to its end."""

    methods = {
        "forward": Tagger.methods["forward"] + " float32",
        "replace": Tagger.methods["replace"],
        "insert": "float32 float32 float32",
        "extend": "float32 float32 float32 float32 int64",
    }

    def __init__(self, sizes: Sizes, n_tags: int) -> None:
        super().__init__(sizes, n_tags)
        n_inputs = sizes.top_width + 2 * sizes.tower_width + 3 * sizes.char_width
        self.follow = mlp(n_inputs, sizes.top_width, sizes.char_width)
        self.finish = mlp(n_inputs, sizes.top_width // 4, 1)
        self.repeats = nn.Linear(N_REPEAT_MARKS, sizes.top_width)
        nn.init.zeros_(self.repeats.weight)
        nn.init.zeros_(self.repeats.bias)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """As `Tagger`, with a last input, (steps, batch, N_REPEAT_MARKS), that marks doubled text.

        An LSTM has no easy way to see that two characters are the same one.
        """
        return super().forward(*inputs[:-1], self.repeats(inputs[-1] * REPEAT_GAIN))

    def extend(
        self, hidden: Tensor, left: Tensor, onward: Tensor, expected: Tensor, chars: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits of the next character, (rows, n_chars), and of there being none, (rows, 1).

        Args:
            hidden, left: Rows of `States` where the error starts.
            onward: The row where it ends.
            expected: The row that the next character would take.
            chars: (rows, 2): the last character suggested, and the one written in that next row.
        """
        output = self.encoder.tables.output
        neighbours = torch.flatten(F.embedding(chars, output.weight), 1)
        x = torch.cat([hidden, left, onward, expected, neighbours], -1)
        return output(self.follow(x)), self.finish(x)
