"""`spacy-cscerr train`: the stages of a long run."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError

MAX_WORKERS = 14


def train(
    config: Annotated[Path, typer.Argument(help="Such as configs/pretrain.cfg.")],
    output: Annotated[Path, typer.Argument(help="Gets a folder a stage. A run there resumes.")],
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="SECTION.KEY=VALUE", help="Override the config; repeatable."),
    ] = None,
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="-1 for the CPU.")] = -1,
    workers: Annotated[
        int | None, typer.Option(min=0, help="Processes that make the data; none on a CPU.")
    ] = None,
) -> None:
    """Pretrain, train a teacher or distil, as a config says. Run it again to resume."""
    import torch

    from ..training.loop import Training
    from ..training.settings import read_config

    overrides: dict[str, Any] = {}
    for key, is_pair, value in (item.partition("=") for item in setting or ()):
        if not is_pair:
            raise InputError(f"--set takes SECTION.KEY=VALUE, not {key}.")
        overrides[key] = value
        with suppress(ValueError):
            overrides[key] = json.loads(value)
    run, device = read_config(config, overrides), torch.device("cpu")
    if gpu_id >= torch.cuda.device_count():
        raise InputError(f"PyTorch finds no GPU {gpu_id}. Give --gpu-id -1 for the CPU.")
    if gpu_id >= 0:
        torch.cuda.set_device(device := torch.device("cuda", gpu_id))
        workers = (
            min(MAX_WORKERS, (os.process_cpu_count() or 1) - 1) if workers is None else workers
        )
    Training(run, output, device, workers or 0).train()
    typer.echo(f"Wrote {output / [*run.stages][-1]}")
