"""What the encoder is trained to do. No shape depends on the data, so a GPU never waits."""

import torch
from torch import Tensor
from torch.nn import functional as F

from ..models.lattice import NORMALISER_WEIGHT
from ..nn.taggers import GapTagger
from ..text.vocab import PAD
from ..types import States
from .examples import Example

LOSS_WEIGHTS = {"spelling": 3.0, "grammar": 1.5, "replace": 1.0, "insert": 0.5, "cloze": 0.25}
CPU_CLOZE_ROWS = 512


def compute_losses(network: GapTagger, example: Example) -> dict[str, Tensor]:
    """Each loss in `LOSS_WEIGHTS`, summed over the batch."""
    tags, *rest = network(
        example.chars.long(),
        example.ending.long(),
        example.starting.long(),
        example.in_text,
        example.lengths,
    )
    states = States(*(state.flatten(0, 1) for state in rest))
    tagging = F.binary_cross_entropy_with_logits(
        tags.float(), example.tags.float(), example.counted.float(), reduction="none"
    ).sum((0, 1))
    at, right = example.wrong
    replaced = network.replace(*_rows(at, states.hidden, states.expected, states.written))
    at, lost = example.gaps
    inserted = network.insert(*_rows(at, states.hidden, states.left, states.onward))
    # A GPU wants the logits at once; a CPU is faster with pieces that it can keep reusing.
    n_rows = len(states.expected) if tags.is_cuda else CPU_CLOZE_ROWS
    pieces = states.expected.split(n_rows), example.right.flatten().long().split(n_rows)
    cloze = [_cloze_loss(network, *piece) for piece in zip(*pieces, strict=True)]
    return {
        "spelling": tagging[0],
        "grammar": tagging[1:].sum(),
        "replace": F.cross_entropy(replaced.float(), right, ignore_index=PAD, reduction="sum"),
        "insert": F.cross_entropy(inserted.float(), lost, ignore_index=PAD, reduction="sum"),
        "cloze": torch.stack(cloze).sum(),
    }


def _rows(at: Tensor, *states: Tensor) -> list[Tensor]:
    return [state.index_select(0, at) for state in states]


def _cloze_loss(network: GapTagger, expected: Tensor, right: Tensor) -> Tensor:
    logits = network.encoder.tables.output(expected)
    surprise = -logits.log_softmax(-1, dtype=torch.float32).gather(1, right[:, None])[:, 0]
    # The logits are by far the largest tensor; this spares a logsumexp over them.
    normaliser = surprise + logits.gather(1, right[:, None])[:, 0]
    return ((surprise + NORMALISER_WEIGHT * normaliser.square()) * (right != PAD)).sum()
