"""Run a network's methods on NumPy arrays, in PyTorch."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import nn


class TorchRunner:
    """The network as it is defined, in floating point, on the device where it lies."""

    is_single_threaded = False

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        self._device = next(network.parameters()).device
        self.batch_positions = 2048 if self._device.type == "cpu" else 16384

    @torch.no_grad()
    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        tensors = [torch.tensor(x, device=self._device) for x in inputs]
        outputs = getattr(self._network.eval(), method)(*tensors)
        return [y.cpu().numpy() for y in (outputs if isinstance(outputs, tuple) else [outputs])]
