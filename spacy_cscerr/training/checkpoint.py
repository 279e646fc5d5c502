"""The whole state of a stage in one safetensors file."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from ..runtime.weights import Weights
from .stepper import Stepper


@dataclass
class Progress:
    """How far a stage has come. The next step takes batch `batch` of pool `pool`."""

    steps: int = 0
    positions: int = 0
    seconds: float = 0.0
    pool: int = 0
    batch: int = 0


def save_checkpoint(path: Path, stepper: Stepper, progress: Progress) -> None:
    arrays = {
        f"optimizer.{i}.{index}.{name}": value.cpu().numpy()
        for i, optimizer in enumerate(stepper.optimizers)
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
    }
    (Weights.from_module(stepper.network, asdict(progress)) | Weights(arrays)).to_disk(path)


def load_checkpoint(path: Path, stepper: Stepper) -> Progress:
    weights = Weights.from_disk(path)
    weights.load_into(stepper.network)
    for i, optimizer in enumerate(stepper.optimizers):
        state: dict[int, dict[str, Any]] = {}
        for key, array in weights.arrays.items():
            if key.startswith(f"optimizer.{i}."):
                index, name = key.split(".")[2:]
                value = torch.tensor(array)
                state.setdefault(int(index), {})[name] = value[0] if name == "step" else value
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return Progress(**weights.meta)
