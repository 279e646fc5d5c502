"""One optimizer step after another, on a CPU or a GPU."""

from collections.abc import Iterable

import torch
from torch import nn

from ..models.lattice import _cpu_has_bfloat16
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
        # Gradients and sums keep their addresses, which recorded graphs write to.
        self._gradients = [torch.zeros_like(parameter) for parameter in self._parameters]
        for parameter, gradient in zip(self._parameters, self._gradients, strict=True):
            parameter.grad = gradient
        self._sums = torch.zeros(len(LOSS_WEIGHTS) + 1, device=device)
        self._scaler = torch.amp.GradScaler(device.type, INITIAL_LOSS_SCALE, enabled=self._on_gpu)
        self._graphs: dict[int, tuple[torch.cuda.CUDAGraph, Example]] = {}

    def record_graphs(self, examples: Iterable[Example]) -> None:
        """Record the passes for these shapes: an LSTM's small kernels are slow to launch singly."""
        buffers = [buffer.clone() for buffer in self.network.buffers()]
        memory, side = torch.cuda.graph_pool_handle(), torch.cuda.Stream()
        for example in examples:
            inputs, graph = self._to_device(example), torch.cuda.CUDAGraph()
            side.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(side):
                self._compute_gradients(inputs)  # libraries set themselves up on first use
            torch.cuda.current_stream().wait_stream(side)
            with torch.cuda.graph(graph, memory):
                self._compute_gradients(inputs)
            self._graphs[len(example.chars)] = graph, inputs
        for buffer, before in zip(self.network.buffers(), buffers, strict=True):
            buffer.copy_(before)
        self._sums.zero_()

    def step(self, example: Example, learn_rate: float) -> None:
        tensors = self._to_device(example)
        if self._graphs:
            graph, inputs = self._graphs[len(example.chars)]
            for target, source in zip(inputs, tensors, strict=True):
                target.copy_(source)
            graph.replay()
        else:
            self._compute_gradients(tensors)
        for optimizer in self.optimizers:
            self._scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(self._parameters, MAX_GRADIENT_NORM)
        # An overflow leaves only zeros and NaNs. The scaler would ask the GPU, and skip the step.
        for gradient in self._gradients:
            gradient.nan_to_num_(0.0)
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
            enabled=self._on_gpu or _cpu_has_bfloat16(),
            cache_enabled=False,
        ):
            losses = compute_losses(self.network, example)
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
        gradients = torch.autograd.grad(
            self._scaler.scale(total / example.chars.numel()), self._parameters
        )
        for target, gradient in zip(self._gradients, gradients, strict=True):
            target.copy_(gradient)
        self._sums += torch.stack([*losses.values(), example.in_text.sum()]).detach()
