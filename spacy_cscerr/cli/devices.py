"""The options of the commands that train outside `spacy train`."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError

if TYPE_CHECKING:
    import torch

MAX_WORKERS = 12

GpuId = Annotated[int, typer.Option("--gpu-id", "-g", help="-1 for the CPU.")]
Minutes = Annotated[float, typer.Option(min=0, help="Or after this long, unless 0.")]
Workers = Annotated[
    int | None, typer.Option(min=0, help="Processes that make the data; none on a CPU.")
]


def choose_device(gpu_id: int, workers: int | None) -> tuple["torch.device", int]:
    """The device, and the number of workers that feed it."""
    import torch

    if gpu_id < 0:
        return torch.device("cpu"), workers or 0
    if gpu_id >= torch.cuda.device_count():
        raise InputError(f"PyTorch finds no GPU {gpu_id}. Give --gpu-id -1 for the CPU.")
    torch.cuda.set_device(gpu_id)
    if workers is None:
        workers = min(MAX_WORKERS, (os.cpu_count() or 1) - 1)
    return torch.device("cuda", gpu_id), workers
