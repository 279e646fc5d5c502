"""The one loop for long runs: pretraining, a teacher, distillation. It resumes after a stop."""

import json
import math
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from ..corpus.jsonl import read_task_sets
from ..corpus.mixture import Mixture
from ..detection.detector import Detector
from ..detection.engine import find_errors
from ..detection.grammar.tags import TYPO
from ..errors import InputError, ModelError
from ..metrics.evaluation import best_scores
from ..models.networks import build_network, completed, with_graphs, with_trained
from ..models.torch_runner import TensorRunner, TorchRunner
from ..runtime.folders import BUNDLED as BUNDLED_FOLDER
from ..runtime.folders import read_folder, vocabulary_of, write_folder
from ..runtime.int8 import Int8Runner
from ..runtime.weights import Weights
from ..types import N_TAGS, TASKS
from .checkpoint import Progress, load_checkpoint, save_checkpoint
from .losses import Teacher
from .low_rank import with_ranks
from .pools import Pools
from .run_folder import RunFolder
from .settings import BUNDLED, NEW, Run, Stage
from .stepper import Stepper
from .teacher import build_teacher, from_pretrained

BATCH_POSITIONS = {"cpu": 4096, "cuda": 65536}
N_LOSS_REPORTS = 10
N_DEV_PASSAGES = 1000
STEPS_PER_WAIT = 16
BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


class Training:
    """A run in the folder `output`: a new one, or the rest of the one that is there."""

    def __init__(self, run: Run, output: Path, device: torch.device, n_workers: int) -> None:
        self._run, self._device, self._n_workers = run, device, n_workers
        self._folder = RunFolder(output, run)
        folders = [self._folder.corpus / "dev", *([Path(run.dev)] if run.dev else [])]
        self._dev = [item for folder in folders for item in read_task_sets(folder)]
        earlier = {BUNDLED}
        for name, stage in run.stages.items():  # fail now, not hours in
            for model in ({stage.start} - {NEW} | {*stage.teachers}) - earlier:
                if not any(Path(model).glob("*.safetensors")):
                    raise InputError(
                        f"{model} is neither a stage before {name} nor a network's folder."
                    )
            earlier.add(name)

    def train(self) -> None:
        run, folder, mixtures = self._run, self._folder.corpus / "train", {}
        for name, stage in run.stages.items():  # so a late stage's sources fail now too
            if self._folder.is_finished(name, stage):
                tqdm.write(f"{name}: already finished")
            else:
                mixtures[name] = Mixture(folder, stage.sources, f"{run.seed} {name}", run.tables)
        for name in [*mixtures]:
            self._train_stage(name, run.stages[name], mixtures.pop(name))

    def _read(self, model: str) -> Weights:
        folder = self._folder.path / model if model in self._run.stages else Path(model)
        return completed(read_folder(BUNDLED_FOLDER if model == BUNDLED else folder))

    def _build(self, weights: Weights) -> Any:
        if "bert" not in weights.meta:
            return build_network(weights, self._device)
        with self._device:
            weights.load_into(network := build_teacher(weights.meta))
        return network

    def _train_stage(self, name: str, stage: Stage, mixture: Mixture) -> None:
        torch.manual_seed(self._run.seed)
        is_new, on_gpu = stage.start == NEW, self._device.type == "cuda"
        stage = replace(
            stage, batch_positions=stage.batch_positions or BATCH_POSITIONS[self._device.type]
        )
        start = completed(self._folder.new_vocabulary(stage)) if is_new else self._read(stage.start)
        checkpoint = self._folder.work(name) / "checkpoint.safetensors"
        progress = (
            Progress(**Weights.meta_on_disk(checkpoint)) if checkpoint.exists() else Progress()
        )
        pools = Pools(mixture, vocabulary_of(start), stage.batch_positions)
        batches = pools.stream(progress.pool, progress.batch, self._n_workers, on_gpu)
        start = from_pretrained(stage.bert, start) if stage.bert else start
        if stage.sizes and not is_new:
            start = with_ranks(start, stage.sizes, pools[0], self._device)
        network = self._build(start)
        if stage.frozen_tables and "bert" not in start.meta:
            network.encoder.tables.requires_grad_(False)
        teachers = [self._teacher(model, start) for model in stage.teachers]
        if teachers and not torch.stack([teacher.knows for teacher in teachers]).sum(0).all():
            raise ModelError(f"The teachers of {name} must know both tasks between them.")
        stepper = Stepper(network, teachers, stage)
        if checkpoint.exists():
            load_checkpoint(checkpoint, stepper)
        n_parameters = sum(p.numel() for p in network.parameters()) / 1e6
        tqdm.write(f"{name}: {n_parameters:.1f}M parameters, from step {progress.steps:,}")

        def save(is_last: bool) -> None:
            weights = with_trained(start, network, stage.frozen_tables)
            write_folder(
                self._folder.path / name, replace(weights, meta=weights.meta | {"tasks": TASKS})
            )
            if is_last:
                self._folder.finish(name)
            else:
                save_checkpoint(checkpoint, stepper, progress)
            self._log(name, progress, self._score(weights, network))

        done = stage.share_done(progress.positions, progress.seconds)
        saved_at, clock = progress.seconds, None
        with tqdm(total=1, initial=done, bar_format=BAR, leave=False, disable=None) as bar:
            while done < 1:
                progress.pool, number, batch = next(batches)
                clock = clock or time.monotonic()  # once the workers are up
                if not on_gpu:
                    torch.manual_seed(self._run.seed + progress.steps)  # for exact resuming
                stepper.step(batch, stage.rate_at(done))
                progress.steps, progress.batch = progress.steps + 1, number + 1
                progress.positions += batch.chars.size
                if on_gpu and progress.steps % STEPS_PER_WAIT == 0:
                    torch.cuda.synchronize()  # so that the clock tells how long the steps took
                progress.seconds, clock = progress.seconds + (now := time.monotonic()) - clock, now
                earlier, done = done, stage.share_done(progress.positions, progress.seconds)
                bar.update(done - bar.n)
                is_due = progress.seconds - saved_at >= 60 * self._run.checkpoint_minutes
                if is_due or int(done * N_LOSS_REPORTS) > int(earlier * N_LOSS_REPORTS):
                    if not all(map(math.isfinite, (losses := stepper.take_losses()).values())):
                        raise ModelError(
                            "The loss is no longer finite. Resume at a lower learn_rate."
                        )
                    self._log(name, progress, losses)
                if is_due and done < 1:
                    save(is_last=False)
                    saved_at, clock = progress.seconds, None
        save(is_last=True)

    def _teacher(self, model: str, student: Weights) -> Teacher:
        weights = self._read(model)
        tables = ["vocab.chars"] + ["vocab.word_keys"] * ("bert" not in weights.meta)
        if any(weights.arrays[k].tobytes() != student.arrays[k].tobytes() for k in tables):
            raise ModelError(f"The teacher {model} has another vocabulary than its student.")
        network: Any
        if self._device.type == "cpu" and "bert" not in weights.meta:
            network = TensorRunner(Int8Runner(with_graphs(weights)))  # three times as quick
        else:
            network = self._build(weights).requires_grad_(False).eval()
        knows = torch.full([N_TAGS], float("grammar" in weights.meta["tasks"]))
        knows[TYPO] = "spelling" in weights.meta["tasks"]
        return Teacher(
            network.half() if self._device.type == "cuda" else network, knows.to(self._device)
        )

    def _score(self, weights: Weights, network: Any) -> dict[str, float]:
        detector = Detector(Weights(weights.arrays, {"tasks": TASKS}), TorchRunner(network))
        scores: dict[str, float] = {}
        for task, name, passages in self._dev:
            own = best_scores(
                lambda texts, floor: find_errors(texts, detector, {task: floor}),  # noqa: B023
                task,
                passages[:: -(-len(passages) // N_DEV_PASSAGES) or 1],
            )
            scores |= {f"{task}/{name}.{measure}": value for measure, value in own.items()}
        network.train()
        return scores

    def _log(self, name: str, progress: Progress, values: dict[str, float]) -> None:
        shown = " ".join(f"{key}={value:.4f}" for key, value in values.items())
        tqdm.write(f"{progress.positions / 1e6:7.1f}M positions {progress.seconds:5.0f} s  {shown}")
        with (self._folder.work(name) / "log.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(progress) | values) + "\n")
