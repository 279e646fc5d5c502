"""Run a PyTorch network on NumPy arrays, and a runner on tensors."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..runtime.int8 import Runner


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


class TensorRunner:
    """Stands in for a `Tagger` that only gives answers, on a CPU."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def __call__(self, *inputs: Tensor) -> list[Tensor]:
        """A runner keeps to one thread, so the rows are shared out among PyTorch's number."""
        shares = [x.chunk(torch.get_num_threads(), min(x.ndim - 1, 1)) for x in inputs]
        with ThreadPoolExecutor() as pool:
            parts = pool.map(partial(self._run, "forward"), zip(*shares, strict=True))
        return [torch.cat(output, 1) for output in zip(*parts, strict=True)]

    def replace(self, *states: Tensor) -> Tensor:
        return self._run("replace", states)[0]

    def insert(self, *states: Tensor) -> Tensor:
        return self._run("insert", states)[0]

    def _run(self, method: str, inputs: tuple[Tensor, ...]) -> list[Tensor]:
        return [*map(torch.from_numpy, self._runner(method, *(x.numpy() for x in inputs)))]
