"""Run a network's methods on NumPy arrays: in int8 on a CPU, or in PyTorch on any device."""

import multiprocessing
import threading
from collections.abc import Callable
from typing import Any, Protocol

import torch
from numpy.typing import NDArray
from torch import nn

from .weights import Weights


class Runner(Protocol):
    batch_positions: int  # how many padded positions to run at once

    @property
    def n_threads(self) -> int:
        """How many batches to run side by side."""

    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]: ...


class Int8Runner:
    """ONNX Runtime, one thread a call. With no thread pool of its own, it survives a fork."""

    batch_positions = 768  # larger batches fall out of the cache

    def __init__(self, build_network: Callable[[], nn.Module], weights: Weights) -> None:
        self._build_network, self._weights = build_network, weights
        self._sessions: dict[str, Any] = {}
        self._building = threading.Lock()

    @property
    def n_threads(self) -> int:
        # The workers of `n_process` have the cores between them.
        return 1 if multiprocessing.parent_process() else torch.get_num_threads()

    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        if method not in self._sessions:
            with self._building:
                if method not in self._sessions:
                    self._sessions[method] = self._open(method, inputs)
        return self._sessions[method](*inputs)

    def _open(self, method: str, inputs: tuple[NDArray[Any], ...]) -> Any:
        # Imported late: spaCy imports this package for every pipeline, Chinese or not.
        from .onnx_graph import derive_session

        with torch.device("meta"):
            network = self._build_network()
        return derive_session(network, method, self._weights, inputs)


class TorchRunner:
    """The network as it is defined, in floating point, on the device where it lies."""

    n_threads = 1

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        self._device = next(network.parameters()).device
        self.batch_positions = 2048 if self._device.type == "cpu" else 16384

    @torch.no_grad()
    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        tensors = [torch.tensor(x, device=self._device) for x in inputs]
        outputs = getattr(self._network.eval(), method)(*tensors)
        return [y.cpu().numpy() for y in (outputs if isinstance(outputs, tuple) else [outputs])]
