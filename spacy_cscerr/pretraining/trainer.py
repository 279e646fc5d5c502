"""One optimizer step after another, on a CPU or a GPU."""

import torch
from torch import nn

from ..models.lattice import cpu_has_bfloat16
from ..nn.taggers import GapTagger
from .examples import Example
from .losses import LOSS_WEIGHTS, compute_losses
from .optimizers import build_optimizers

MAX_GRADIENT_NORM = 1.0
INITIAL_LOSS_SCALE = 4096.0


class Trainer:
    """Nothing in a step reads from the device, so the host runs ahead of a GPU."""

    def __init__(self, network: GapTagger, optimizer: str, device: torch.device) -> None:
        self.network, self._device = network.to(device).train(), device
        self.optimizers = build_optimizers(network, optimizer)
        self._on_gpu = device.type == "cuda"
        self._parameters = list(network.parameters())
        self._sums = torch.zeros(len(LOSS_WEIGHTS) + 1, device=device)
        self._scaler = torch.amp.GradScaler(device.type, INITIAL_LOSS_SCALE, enabled=self._on_gpu)

    def step(self, example: Example, learn_rate: float) -> None:
        self._compute_gradients(self._to_device(example))
        for optimizer in self.optimizers:
            self._scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(self._parameters, MAX_GRADIENT_NORM)
        # An overflow leaves only zeros and NaNs. The scaler would ask the GPU, and skip the step.
        for parameter in self._parameters:
            if parameter.grad is not None:
                parameter.grad.nan_to_num_(0.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = learn_rate * group["gain"]
            optimizer.step()
        self._scaler.update()

    def wait(self) -> None:
        """Let the GPU catch up, so that the clock tells how long the steps took."""
        if self._on_gpu:
            torch.cuda.synchronize()

    def take_losses(self) -> dict[str, float]:
        """The losses per character since the last call."""
        *sums, n_chars = self._sums.tolist()
        self._sums.zero_()
        return {name: x / max(n_chars, 1) for name, x in zip(LOSS_WEIGHTS, sums, strict=True)}

    def _to_device(self, example: Example) -> Example:
        tensors = map(torch.from_numpy, example)
        if self._on_gpu:
            return Example(*(x.pin_memory().to(self._device, non_blocking=True) for x in tensors))
        return Example(*tensors)

    def _compute_gradients(self, example: Example) -> None:
        with torch.autocast(
            self._device.type,
            torch.float16 if self._on_gpu else torch.bfloat16,
            enabled=self._on_gpu or cpu_has_bfloat16(),
        ):
            losses = compute_losses(self.network, example)
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
        self.network.zero_grad()
        self._scaler.scale(total / example.chars.numel()).backward()
        self._sums += torch.stack([*losses.values(), example.in_text.sum()]).detach()
