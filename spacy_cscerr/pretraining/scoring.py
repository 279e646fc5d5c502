"""How well an encoder finds typos before any fine-tuning."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from ..metrics.spelling import score_spelling
from ..models.spelling import LatticeSpelling
from ..types import Passage

THRESHOLD = 0.35
SHOWN = ("char_p", "char_r", "char_f", "fpr")


def score_encoder(
    folder: Path, dev_sets: Mapping[str, Sequence[Passage]], device: torch.device
) -> dict[str, dict[str, float]]:
    """The scores of the spelling model that `spacy train` would start with."""
    checker = LatticeSpelling().to(device)
    checker.initialize(tuple, folder)
    scores = {}
    for name, passages in dev_sets.items():
        docs: Any = passages  # the model reads nothing but `.text`
        found = checker.find_errors(docs, THRESHOLD)
        every = score_spelling(zip((passage.errors for passage in passages), found, strict=True))
        scores[name] = {key: every[key] for key in SHOWN}
    return scores
