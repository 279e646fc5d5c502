"""Which optimizer moves which parameters, and how fast."""

from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer

from ..errors import ModelError

LOOKUP_TABLES = ("encoder.tables.char", "encoder.tables.pinyin", "encoder.tables.word")
WEIGHT_DECAY = 0.1
MIN_MUON_SIDE = 8  # the tags' last layer is too thin to be worth orthogonalising


def build_optimizers(network: nn.Module, kind: str) -> list[Optimizer]:
    """For a `Stepper`."""
    tables, matrices, rest = [], [], []
    for name, parameter in network.named_parameters():
        if name in LOOKUP_TABLES:
            tables.append(parameter)
        elif parameter.ndim == 2 and min(parameter.shape) >= MIN_MUON_SIDE and "output" not in name:
            matrices.append(parameter)
        else:
            rest.append(parameter)
    groups: list[dict[str, Any]] = [
        {"params": tables, "gain": 2.0, "weight_decay": WEIGHT_DECAY / 2},
        {"params": rest, "gain": 0.5, "weight_decay": 0.0},
    ]
    inner = {"params": matrices, "gain": 1.0, "weight_decay": WEIGHT_DECAY}
    if kind == "adamw":
        return [_adamw([*groups, inner])]
    if not hasattr(torch.optim, "Muon"):
        raise ModelError("Muon needs torch 2.9 or later. Upgrade it, or give --optimizer adamw.")
    return [_adamw(groups), torch.optim.Muon([inner], adjust_lr_fn="match_rms_adamw")]


def _adamw(groups: list[dict[str, Any]]) -> Optimizer:
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-9, fused=True)
