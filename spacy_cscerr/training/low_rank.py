"""Give a trained network's LSTMs fewer inputs: the directions that the loss depends on most."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import torch
from torch import Tensor, nn

from ..errors import InputError
from ..models.networks import build_network
from ..nn.adversary import hooked
from ..nn.encoder import Sizes
from ..nn.layers import INITIAL_LIMIT, ResidualLSTM
from ..runtime.weights import Weights
from .losses import Objective
from .targets import Targets

RIDGE = 1e-3  # as a share of the mean variance; a LayerNorm leaves one direction with none


class Moments:
    """Of a layer's inputs, and of the loss's gradient with respect to them."""

    def __init__(self) -> None:
        self.n_rows = 0
        self.sum: Any = 0.0
        self.squares: Any = 0.0
        self.gradient_squares: Any = 0.0

    def add(self, x: Tensor, gradient: Tensor) -> None:
        x, gradient = x.detach().double(), gradient.double()
        self.n_rows += len(x)
        self.sum += x.sum(0)
        self.squares += x.T @ x
        self.gradient_squares += gradient.T @ gradient

    def projection(self, rank: int) -> tuple[Tensor, Tensor, Tensor]:
        """`down`, `up` and `mean`, so that `mean + up @ down @ (x - mean)` in place of x changes
        the loss least, to first order. What `down` gives has unit variance, which suits int8."""
        mean = self.sum / self.n_rows
        variances, axes = torch.linalg.eigh(self.squares / self.n_rows - mean.outer(mean))
        spreads = (variances + RIDGE * variances.mean()).sqrt()
        colour = axes * spreads
        kept = torch.linalg.eigh(colour.T @ self.gradient_squares @ colour)[1][:, -rank:]
        return ((axes / spreads) @ kept).T.float(), (colour @ kept).float(), mean.float()


def with_ranks(
    weights: Weights, ranks: dict[str, int], batches: Iterable[Targets], device: torch.device
) -> Weights:
    """`weights` with these `Sizes`, fitted to `batches`."""
    if "bert" in weights.meta:
        raise InputError("A BERT keeps its sizes.")
    sizes = replace(earlier := Sizes(**weights.meta["sizes"]), **ranks)
    if sizes == earlier:
        return weights
    network = build_network(weights, device)
    layers = {}
    for path, layer in network.named_modules():
        name = "top_rank" if path.startswith("encoder.top.") else "tower_rank"
        if isinstance(layer, ResidualLSTM) and getattr(sizes, name) != getattr(earlier, name):
            if not 0 < ranks[name] <= layer.lstm.n_inputs:
                raise InputError(f"{name} must be from 1 to {layer.lstm.n_inputs} here.")
            layers[path] = layer, ranks[name]
    moments = _measure(network, [layer.reduce for layer, _ in layers.values()], batches, device)
    arrays = {
        f"{path}.{name}": array.detach().cpu().numpy()
        for path, (layer, rank) in layers.items()
        for name, array in _factored(layer, *moments[layer.reduce].projection(rank)).items()
    }
    return weights | Weights(arrays, {"sizes": asdict(sizes)})


def _measure(
    network: nn.Module, layers: list[nn.Module], batches: Iterable[Targets], device: torch.device
) -> dict[nn.Module, Moments]:
    """The moments of the outputs of `layers`."""
    moments = {layer: Moments() for layer in layers}
    outputs: dict[nn.Module, Tensor] = {}
    for batch in batches:
        with hooked(layers, outputs.__setitem__):
            loss = Objective(batch, device).losses(network).sum()
        in_text = torch.tensor(batch.in_text[..., 0] > 0, device=device)
        gradients = torch.autograd.grad(loss, [*outputs.values()])
        for (layer, x), gradient in zip(outputs.items(), gradients, strict=True):
            moments[layer].add(x[in_text], gradient[in_text])
    return moments


def _factored(layer: Any, down: Tensor, up: Tensor, mean: Tensor) -> dict[str, Tensor]:
    """The arrays of a `ResidualLSTM` that change."""
    if isinstance(layer.reduce, nn.Linear):
        matrix, bias = down @ layer.reduce.weight, down @ (layer.reduce.bias - mean)
        arrays = {"reduce.weight": matrix, "reduce.bias": bias}
    else:
        arrays = {"reduce.weight": down, "reduce.bias": -down @ mean}
        arrays["reduce.input_range"] = layer.lstm.input_range
    arrays["lstm.input_range"] = torch.tensor([-INITIAL_LIMIT, INITIAL_LIMIT])
    for i, reader in enumerate(layer.lstm.readers):
        arrays[f"lstm.readers.{i}.weight_ih_l0"] = reader.weight_ih_l0 @ up
        arrays[f"lstm.readers.{i}.bias_ih_l0"] = reader.bias_ih_l0 + reader.weight_ih_l0 @ mean
    return arrays
