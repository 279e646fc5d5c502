"""The whole state of a run in one safetensors file."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from ..runtime.weights import Weights
from .settings import Progress
from .trainer import Trainer


def write_atomically(path: Path, data: bytes) -> None:
    """After a kill or a power cut, `path` holds either the old bytes or the new."""
    unfinished = path.with_suffix(".partial")
    with unfinished.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def save_checkpoint(path: Path, trainer: Trainer, progress: Progress) -> None:
    arrays = {
        f"optimizer.{i}.{index}.{name}": value.cpu().numpy()
        for i, optimizer in enumerate(trainer.optimizers)
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
    }
    weights = Weights.from_module(trainer.network, asdict(progress)) | Weights(arrays)
    write_atomically(path, weights.to_bytes())


def load_checkpoint(path: Path, trainer: Trainer) -> Progress:
    weights = Weights.from_disk(path)
    weights.load_into(trainer.network)
    for i, optimizer in enumerate(trainer.optimizers):
        state: dict[int, dict[str, Any]] = {}
        for key, array in weights.arrays.items():
            if key.startswith(f"optimizer.{i}."):
                index, name = key.split(".")[2:]
                value = torch.tensor(array)
                state.setdefault(int(index), {})[name] = value[0] if name == "step" else value
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return Progress(**weights.meta)
