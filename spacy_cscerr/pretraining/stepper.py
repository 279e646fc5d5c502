"""Mixed precision, clipping and the optimizers' step, on a CPU or a GPU."""

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from ..models.lattice import cpu_autocast

MAX_GRADIENT_NORM = 1.0
INITIAL_LOSS_SCALE = 4096.0


class Stepper:
    """Each group of parameters has a `gain`, its multiple of the learning rate."""

    def __init__(self, optimizers: list[Optimizer], device: torch.device) -> None:
        self.optimizers, self._on_gpu = optimizers, device.type == "cuda"
        groups = [group for optimizer in optimizers for group in optimizer.param_groups]
        self._parameters = [parameter for group in groups for parameter in group["params"]]
        self._scaler = torch.amp.GradScaler(device.type, INITIAL_LOSS_SCALE, enabled=self._on_gpu)

    def autocast(self) -> torch.autocast:
        return torch.autocast("cuda", torch.float16) if self._on_gpu else cpu_autocast()

    def scale(self, loss: Tensor) -> Tensor:
        """What to backpropagate before `step`."""
        return self._scaler.scale(loss)

    def step(self, learn_rate: float) -> None:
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
            optimizer.zero_grad()
        self._scaler.update()
