"""The encoder with its heads: tags at every position, and characters to suggest at a few."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..types import N_TAGS, States
from .encoder import Encoder, Sizes
from .layers import Linear, mlp

N_REPEAT_MARKS = 8
REPEAT_GAIN = 10.0  # lets so rare a feature be learnt within a short fine-tuning


class Tagger(nn.Module):
    """Tags typos and grammar errors, and writes what belongs in their place."""

    # What prediction calls, with the types of the arguments.
    methods = {
        "forward": "int64 int64 int64 float32 int32 float32",
        "replace": "float32 float32 float32",
        "insert": "float32 float32 float32",
        "extend": "float32 float32 float32 float32 int64",
        "fit": "float32 int64",
    }

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.encoder = Encoder(sizes)
        top, char, towers = sizes.top_width, sizes.char_width, 2 * sizes.tower_width
        # The last layer stays in floating point: it is tiny, and rounding costs most there.
        self.tag = nn.Sequential(Linear(top, top // 2), nn.ReLU(), nn.Linear(top // 2, N_TAGS))
        self.fix = mlp(top + char + sizes.fused_width, 2 * top, char)
        self.fill = mlp(top + towers, top, char)
        self.follow = mlp(top + towers + 3 * char, top, char)
        self.finish = mlp(top + towers + 3 * char, top // 4, 1)
        self.repeats = nn.Linear(N_REPEAT_MARKS, top)
        nn.init.zeros_(self.repeats.weight)
        nn.init.zeros_(self.repeats.bias)

    @property
    def inlets(self) -> list[nn.Module]:
        """Where adversarial training pushes."""
        return [self.encoder.rightward.project, self.encoder.leftward.project]

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """The arguments of `Encoder` to tag logits, (steps, batch, N_TAGS), then the `States`.

        The last input, (steps, batch, N_REPEAT_MARKS), marks doubled text: an LSTM has no easy way
        to see that two characters are the same one.
        """
        states: States = self.encoder(*inputs[:-1], self.repeats(inputs[-1] * REPEAT_GAIN))
        return (self.tag(states.hidden), *states)

    def replace(self, hidden: Tensor, expected: Tensor, written: Tensor) -> Tensor:
        """Rows of `States` to (rows, n_chars): logits of the character that belongs there."""
        change = self.fix(torch.cat([hidden, expected, written], -1))
        return self.encoder.tables.output(expected + change)

    def insert(self, hidden: Tensor, left: Tensor, onward: Tensor) -> Tensor:
        """Rows of `States` to (rows, n_chars): logits of the character missing before each."""
        return self.encoder.tables.output(self.fill(torch.cat([hidden, left, onward], -1)))

    def extend(
        self, hidden: Tensor, left: Tensor, onward: Tensor, expected: Tensor, chars: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits of a suggestion's next character, (rows, n_chars), and of its end, (rows, 1).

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

    def fit(self, expected: Tensor, chars: Tensor) -> Tensor:
        """Rows of `States.expected` and an id for each to (rows, 1): `States.fit` for those ids."""
        return self.encoder.tables.agree(expected, chars)[1]
