"""One pretraining step after another, on a CPU or a GPU."""

import torch
from torch.optim import Optimizer

from ..nn.taggers import GapTagger
from .examples import Example
from .losses import LOSS_WEIGHTS, compute_losses
from .stepper import Stepper


class Trainer:
    """Nothing in a step reads from the device, so the host runs ahead of a GPU."""

    def __init__(self, network: GapTagger, optimizers: list[Optimizer]) -> None:
        self.network, self.optimizers = network.train(), optimizers
        self._device = next(network.parameters()).device
        self._on_gpu = self._device.type == "cuda"
        self._stepper = Stepper(optimizers, self._device)
        self._sums = torch.zeros(len(LOSS_WEIGHTS) + 1, device=self._device)

    def step(self, example: Example, learn_rate: float) -> None:
        self._compute_gradients(self._to_device(example))
        self._stepper.step(learn_rate)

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
        with self._stepper.autocast():
            losses = compute_losses(self.network, example)
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
        self._stepper.scale(total / example.chars.numel()).backward()
        self._sums += torch.stack([*losses.values(), example.in_text.sum()]).detach()
