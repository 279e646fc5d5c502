"""The pretraining loop."""

import json
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from ..errors import ModelError
from ..noise import ErrorGenerator, ErrorTables
from ..types import Passage
from .checkpoint import load_checkpoint, save_checkpoint
from .optimizers import build_optimizers
from .pools import Pools
from .run_folder import RunFolder
from .scoring import score_encoder
from .settings import Progress, Recipe, Schedule
from .trainer import Trainer

N_LOSS_REPORTS = 20
STEPS_PER_WAIT = 16
BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


class Pretraining:
    """A run in the folder `output`: a new one, or the rest of the one that is there."""

    def __init__(
        self,
        text: Path,
        output: Path,
        recipe: Recipe,
        device: torch.device,
        dev_sets: Mapping[str, Sequence[Passage]],
    ) -> None:
        self._recipe, self._device = recipe, device
        tables = ErrorTables.from_disk(recipe.tables) if recipe.tables else ErrorTables.bundled()
        self._folder = folder = RunFolder(output, text, recipe, tables)
        self._pools = Pools(folder.store, folder.vocabulary, tables, recipe)
        held_out = ErrorGenerator(tables, grammar_rate=0).corrupt(folder.store.held_out())
        self._dev_sets = {**({"held_out": held_out} if held_out else {}), **dev_sets}
        torch.manual_seed(recipe.seed)
        network = folder.build_network().to(device)
        self._trainer = Trainer(network, build_optimizers(network, recipe.optimizer))
        n_parameters = sum(p.numel() for p in network.parameters())
        tqdm.write(
            f"{len(folder.vocabulary.chars):,} characters, {len(folder.vocabulary.word_keys):,} "
            f"words, {n_parameters / 1e6:.1f}M parameters, on {device}"
        )
        self.progress = Progress()
        if folder.checkpoint.exists():
            self.progress = load_checkpoint(folder.checkpoint, self._trainer)
            tqdm.write(f"Resuming after step {self.progress.steps:,}")

    def train(self, schedule: Schedule, n_workers: int, checkpoint_seconds: float) -> None:
        progress, on_gpu = self.progress, self._device.type == "cuda"
        examples = self._pools.stream(progress.pool, progress.batch, n_workers, on_gpu)
        done = reported_done = schedule.share_done(progress.positions, progress.seconds)
        reported, saved_at, clock = replace(progress), progress.seconds, None
        with tqdm(total=1, initial=done, bar_format=BAR, leave=False, disable=None) as bar:
            while done < 1:
                pool, batch, example = next(examples)
                clock = clock or time.monotonic()  # once the workers are up
                if not on_gpu:
                    torch.manual_seed(self._recipe.seed + progress.steps)  # for exact resuming
                self._trainer.step(example, schedule.rate_at(done))
                progress.steps += 1
                progress.positions += example.chars.size
                progress.pool, progress.batch = pool, batch + 1
                if progress.steps % STEPS_PER_WAIT == 0:
                    self._trainer.wait()
                progress.seconds += (now := time.monotonic()) - clock
                clock = now
                done = schedule.share_done(progress.positions, progress.seconds)
                bar.update(done - bar.n)
                is_due = progress.seconds - saved_at >= checkpoint_seconds
                if is_due or int(done * N_LOSS_REPORTS) > int(reported_done * N_LOSS_REPORTS):
                    self._report_losses(reported)
                    reported, reported_done = replace(progress), done
                if is_due and done < 1:
                    self._save()
                    saved_at, clock = progress.seconds, time.monotonic()
        self._save()

    def _report_losses(self, since: Progress) -> None:
        losses, now = self._trainer.take_losses(), self.progress
        if not all(map(math.isfinite, losses.values())):
            raise ModelError("The loss is no longer finite. Resume with a lower --learn-rate.")
        speed = (now.positions - since.positions) / max(now.seconds - since.seconds, 1e-9)
        tqdm.write(
            f"step {now.steps:>7,} {now.positions / 1e6:8.1f}M positions {speed:>9,.0f}/s  "
            + _format(losses, 4)
        )
        self._log({"losses": losses})

    def _save(self) -> None:
        save_checkpoint(self._folder.checkpoint, self._trainer, self.progress)
        self._folder.write_encoder(self._trainer.network)
        scores = score_encoder(self._folder.path, self._dev_sets, self._device)
        for name, values in scores.items():
            tqdm.write(f"  {name:<12}{_format(values, 3)}")
        self._log({"scores": scores})

    def _log(self, entry: dict[str, Any]) -> None:
        place = {name: getattr(self.progress, name) for name in ("steps", "positions", "seconds")}
        with self._folder.log.open("a", encoding="utf-8") as file:
            file.write(json.dumps(place | entry) + "\n")


def _format(values: Mapping[str, float], n_digits: int) -> str:
    return " ".join(f"{name}={value:.{n_digits}f}" for name, value in values.items())
