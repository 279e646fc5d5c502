"""The default spelling model."""

import numpy as np
from torch import Tensor
from torch.nn import functional as F

from ..detection.batches import Batch
from ..nn.taggers import Tagger
from ..text.vocab import PAD
from ..types import SPELLING, Errors, States
from .labels import typo_answers
from .lattice import LatticeChecker

DETECTION_WEIGHT = 3.0


class LatticeSpelling(LatticeChecker):
    """Tells whether each character is wrong, and which one belongs in its place."""

    task = "spelling"
    network_class = Tagger
    tags = (SPELLING,)

    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        right, is_typo = typo_answers(batch, gold)
        detection = F.binary_cross_entropy_with_logits(
            tags[..., 0],
            self.tensor(is_typo).float(),
            self.tensor(batch.in_text).float(),
            reduction="sum",
        )
        at = tuple(map(self.tensor, np.nonzero(is_typo & (right != PAD))))
        logits = self.network.replace(states.hidden[at], states.expected[at], states.written[at])
        replacement = F.cross_entropy(logits.float(), self.tensor(right)[at], reduction="sum")
        return DETECTION_WEIGHT * detection + replacement + self.cloze_loss(states, right)
