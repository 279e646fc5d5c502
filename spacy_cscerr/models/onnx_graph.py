"""Derive an int8 ONNX graph from a network's own `forward`, by running it on symbols.

Every quantisation scale is fixed, so a row's result doesn't depend on the rest of its batch.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional as F

from ..nn.layers import LSTM, Linear
from .weights import SCALE, Weights

MICROSOFT = "com.microsoft"
FLOAT = helper.np_dtype_to_tensor_dtype(np.dtype(np.float32))
ONNX_GATE_ORDER = [0, 3, 1, 2]  # input, output, forget, cell; torch has input, forget, cell, output
SATURATING_BIAS = 30.0
N_PINS = 2


class Symbol:
    """A tensor of the graph. Torch functions and operators applied to it add nodes."""

    def __init__(self, graph: "Graph", name: str, stored: bool = False) -> None:
        self.graph, self.name, self.stored = graph, name, stored

    def __add__(self, other: Any) -> "Symbol":
        return self.graph.node("Add", self, other)

    def __mul__(self, other: Any) -> "Symbol":
        return self.graph.node("Mul", self, other)

    @classmethod
    def __torch_function__(
        cls, function: Callable[..., Any], _: Any, args: Sequence[Any] = (), kwargs: Any = None
    ) -> "Symbol":
        first = args[0][0] if isinstance(args[0], list) else args[0]
        return _FUNCTIONS[function](first.graph, *args, **(kwargs or {}))


class Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.proto = helper.make_model(
            helper.make_graph([], "network", [], []),
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(MICROSOFT, 1)],
            ir_version=9,
        )

    def input(self, example: NDArray[Any]) -> Symbol:
        name = f"input{len(self.proto.graph.input)}"
        kind = helper.np_dtype_to_tensor_dtype(example.dtype)
        self.proto.graph.input.append(
            helper.make_tensor_value_info(name, kind, [None] * example.ndim)
        )
        return Symbol(self, name)

    def to_bytes(self, outputs: Sequence[Symbol]) -> bytes:
        for output in outputs:
            self.proto.graph.output.append(helper.make_tensor_value_info(output.name, FLOAT, None))
        return self.proto.SerializeToString()

    def node(self, kind: str, *inputs: Any, **attributes: Any) -> Symbol:
        names = [self._name(value) for value in inputs]
        output = f"{kind}{len(self.proto.graph.node)}"
        self.proto.graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return Symbol(self, output)

    def _name(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Symbol):
            return self._name(self.weights.floats(value.name)) if value.stored else value.name
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        name = f"constant{len(self.proto.graph.initializer)}"
        self.proto.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def input_range(self, layer: str) -> tuple[float, float]:
        low, high = self.weights.arrays[f"{layer}.input_range"].tolist()
        return min(low, 0.0), max(high, 1e-3)


def build_graph(
    network: nn.Module, method: str, weights: Weights, inputs: Sequence[NDArray[Any]]
) -> bytes:
    """The graph of `network.method`. This uses `network` up; one on the meta device will do."""
    graph = Graph(weights)
    for path, module in network.named_modules():
        if isinstance(module, Linear):
            module.forward = partial(_int8_linear, graph, path)  # type: ignore[method-assign]
        elif isinstance(module, LSTM):
            module.forward = partial(_int8_lstm, graph, path, module.directions)  # type: ignore[method-assign]
        for name in (*module._parameters, *module._buffers):
            vars(module)[name] = Symbol(graph, f"{path}.{name}", stored=True)
    outputs = getattr(network.eval(), method)(*map(graph.input, inputs))
    return graph.to_bytes(outputs if isinstance(outputs, tuple) else [outputs])


def _int8_linear(graph: Graph, layer: str, x: Symbol) -> Symbol:
    low, high = graph.input_range(layer)
    step = (high - low) / 255
    zero = np.uint8(round(-low / step))
    matrix, scale = graph.weights.int8(f"{layer}.weight")
    bias = graph.weights.arrays[f"{layer}.bias"]
    inputs = graph.node("QuantizeLinear", x, step, zero), matrix.T, step, scale, zero, None, bias
    return graph.node("MatMulIntegerToFloat", *inputs, domain=MICROSOFT)


def _int8_lstm(
    graph: Graph, layer: str, directions: tuple[str, ...], x: Symbol, lengths: Symbol
) -> Symbol:
    """ONNX Runtime's quick int8 LSTM takes its scales from the extremes of the whole batch.

    So we supply the extremes: two extra inputs that always hold the ends of the input range, and
    two extra units whose gates are wide open, so that their outputs bound every other unit's.
    They have no weight on anything.
    """
    low, high = graph.input_range(layer)
    x = graph.node("Clip", x, low, high)
    x = graph.node("Pad", x, [0, 0, 0, 0, 0, 1], low)
    x = graph.node("Pad", x, [0, 0, 0, 0, 0, 1], high)
    outputs = []
    for i, direction in enumerate(directions):
        reader = f"{layer}.readers.{i}"
        input_matrix, input_scale = _pinned_matrix(*graph.weights.int8(f"{reader}.weight_ih_l0"))
        state_matrix, state_scale = _pinned_matrix(*graph.weights.int8(f"{reader}.weight_hh_l0"))
        bias = sum(graph.weights.arrays[f"{reader}.bias_{kind}_l0"] for kind in ("ih", "hh"))
        bias = _pinned_gates(bias, SATURATING_BIAS)
        bias[-1] = -SATURATING_BIAS  # the second pin's cell counts down
        zeros, width = np.zeros_like(input_scale, np.int8), len(bias) // 4
        states = graph.node(
            "DynamicQuantizeLSTM",
            *(x, input_matrix, state_matrix, np.pad(bias, (0, len(bias)))[None], lengths),
            *(None, None, None, input_scale, zeros, state_scale, zeros),
            domain=MICROSOFT,
            direction=direction,
            hidden_size=width,
        )
        outputs.append(graph.node("Slice", graph.node("Squeeze", states, [1]), [0], [-N_PINS], [2]))
    return graph.node("Concat", *outputs, axis=-1) if len(outputs) > 1 else outputs[0]


def _pinned_gates(array: NDArray[Any], value: float) -> NDArray[Any]:
    """(4 * width, ...) in torch's gate order to (4 * (width + N_PINS), ...) in ONNX's."""
    gates = array.reshape(4, -1, *array.shape[1:])[ONNX_GATE_ORDER]
    pins = np.full((4, N_PINS, *array.shape[1:]), value, array.dtype)
    return np.concatenate([gates, pins], axis=1).reshape(-1, *array.shape[1:])


def _pinned_matrix(matrix: NDArray[Any], scale: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    matrix = np.pad(_pinned_gates(matrix, 0), ((0, 0), (0, N_PINS)))
    return matrix.T[None], _pinned_gates(scale, 1)[None]


def _embedding(graph: Graph, rows: Symbol, table: Symbol, **_: Any) -> Symbol:
    if table.name + SCALE not in graph.weights.arrays:
        return graph.node("Gather", table, rows)
    matrix, scale = graph.weights.int8(table.name)
    vectors = graph.node("Cast", graph.node("Gather", matrix, rows), to=FLOAT)
    return vectors * graph.node("Gather", scale[:, None], rows)


def _float_linear(graph: Graph, x: Symbol, weight: Symbol, bias: Symbol) -> Symbol:
    return graph.node("MatMul", x, graph.weights.floats(weight.name).T) + bias


def _pad(graph: Graph, x: Symbol, pad: Sequence[int], **_: Any) -> Symbol:
    return graph.node("Pad", x, [*pad[-2::-2], *pad[::-2]])


def _layer_norm(graph: Graph, x: Symbol, _: Any, weight: Any, bias: Any, eps: float) -> Symbol:
    return graph.node("LayerNormalization", x, weight, bias, epsilon=eps)


_FUNCTIONS: dict[Callable[..., Any], Callable[..., Symbol]] = {
    F.dropout: lambda graph, x, **_: x,
    F.embedding: _embedding,
    F.layer_norm: _layer_norm,
    F.linear: _float_linear,
    F.pad: _pad,
    F.relu: lambda graph, x, **_: graph.node("Relu", x),
    torch.cat: lambda graph, parts, dim: graph.node("Concat", *parts, axis=dim),
    torch.flatten: lambda graph, x, start: graph.node("Reshape", x, [0] * start + [-1]),
    torch.sigmoid: lambda graph, x: graph.node("Sigmoid", x),
    torch.sum: lambda graph, x, dim, keepdim: graph.node("ReduceSum", x, [dim], keepdims=keepdim),
    torch.unsqueeze: lambda graph, x, dim: graph.node("Unsqueeze", x, [dim]),
}
