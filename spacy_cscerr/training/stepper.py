"""One training step: mixed precision, clipping and the optimizers, on a CPU or a GPU."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..nn.adversary import adversarial_loss
from .losses import WEIGHTS, Objective, Teacher
from .settings import Stage
from .targets import Targets

MAX_GRADIENT_NORM = 1.0
INITIAL_LOSS_SCALE = 4096.0
LOOKUP_TABLES = ("encoder.tables.char", "encoder.tables.pinyin", "encoder.tables.word")
WEIGHT_DECAY = 0.05
MIN_MUON_SIDE = 16  # thinner matrices aren't worth orthogonalising
BERT_HEAD_GAIN = 4.0  # the heads are small, and most are new


def autocast(device: torch.device, gpu_type: torch.dtype = torch.float16) -> torch.autocast:
    if device.type == "cuda":
        return torch.autocast("cuda", gpu_type)
    return torch.autocast("cpu", torch.bfloat16, enabled=_cpu_has_bf16())


def _cpu_has_bf16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def start_training(network: nn.Module, dropout: float) -> None:
    # oneDNN keeps 1,024 kernels and their buffers: gigabytes, when each batch has a new shape.
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "32")
    for module in network.train().modules():
        if isinstance(module, nn.Dropout):
            module.p = dropout


class Stepper:
    def __init__(self, network: Any, teachers: Sequence[Teacher], stage: Stage) -> None:
        self.network, self._teachers, self._stage = network, teachers, stage
        self._device = next(network.parameters()).device
        self.optimizers = _build_optimizers(network, stage.optimizer)
        on_gpu = self._device.type == "cuda"
        self._scaler = torch.amp.GradScaler(self._device.type, INITIAL_LOSS_SCALE, enabled=on_gpu)
        self._losses: list[Tensor] = []
        start_training(network, stage.dropout)

    def step(self, batch: Targets, learn_rate: float) -> None:
        with autocast(self._device):
            objective = Objective(batch, self._device, self._teachers)

        def loss() -> Tensor:
            with autocast(self._device):
                losses = objective.losses(self.network) / self._stage.batch_positions
            self._losses.append(losses.detach())
            return self._scaler.scale(losses.sum())

        adversarial_loss(loss, list(self.network.inlets), self._stage.adversary).backward()
        for optimizer in self.optimizers:
            self._scaler.unscale_(optimizer)
        parameters = [p for p in self.network.parameters() if p.grad is not None]
        nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM)
        # An overflow leaves only zeros and NaNs. The scaler would ask the GPU, and skip the step.
        for parameter in parameters:
            parameter.grad.nan_to_num_(0.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = learn_rate * group["gain"]
            optimizer.step()
            optimizer.zero_grad()
        self._scaler.update()

    def take_losses(self) -> dict[str, float]:
        """The mean losses per position since the last call. A stray overflow doesn't count."""
        means, self._losses = torch.stack(self._losses).nanmean(0).tolist(), []
        return dict(zip(WEIGHTS, means, strict=True))


def _build_optimizers(network: nn.Module, kind: str) -> list[torch.optim.Optimizer]:
    """Each group of parameters has a `gain`, its multiple of the learning rate."""
    roles: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, p in network.named_parameters():
        is_matrix = p.ndim == 2 and min(p.shape) >= MIN_MUON_SIDE
        if hasattr(network, "bert"):
            role = (1.0 if name.startswith("bert.") else BERT_HEAD_GAIN), WEIGHT_DECAY * is_matrix
        elif name in LOOKUP_TABLES:
            role = 2.0, WEIGHT_DECAY / 2
        else:
            role = (1.0, WEIGHT_DECAY) if is_matrix and "output" not in name else (0.5, 0.0)
        if p.requires_grad:
            roles.setdefault(role, []).append(p)
    groups = {r: {"params": ps, "gain": r[0], "weight_decay": r[1]} for r, ps in roles.items()}
    optimizers: list[torch.optim.Optimizer] = []
    # Muon multiplies in bf16, which takes a minute a step on a CPU that lacks it.
    if kind == "muon" and (next(network.parameters()).is_cuda or _cpu_has_bf16()):
        inner = groups.pop((1.0, WEIGHT_DECAY))
        optimizers.append(torch.optim.Muon([inner], adjust_lr_fn="match_rms_adamw"))
    adamw = torch.optim.AdamW([*groups.values()], betas=(0.9, 0.98), eps=1e-9, fused=True)
    return [adamw, *optimizers]
