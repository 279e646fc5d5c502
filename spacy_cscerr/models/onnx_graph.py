"""Derive an int8 ONNX graph from a network's own `forward`, by running it on symbols.

Every quantisation scale is fixed, so a row's result doesn't depend on the rest of its batch.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional as F

from ..nn.layers import LSTM, Linear
from . import onnx_file
from .onnx_file import FLOAT, MICROSOFT
from .weights import SCALE, Weights

MAX_INLINE_BYTES = 1024
ONNX_GATE_ORDER = [0, 3, 1, 2]  # input, output, forget, cell; torch has input, forget, cell, output
SATURATING_BIAS = 30.0
N_PINS = 2

Session = Callable[..., list[NDArray[Any]]]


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
        self._nodes: list[bytes] = []
        self._inputs: list[bytes] = []
        self._constants: dict[str, NDArray[Any]] = {}
        self._lookups: dict[str, NDArray[Any]] = {}

    def input(self, dtype: np.dtype[Any]) -> Symbol:
        name = f"input{len(self._inputs)}"
        self._inputs.append(onnx_file.value(name, dtype))
        return Symbol(self, name)

    def lookup_table(self, name: str) -> Symbol:
        """A stored array that is passed to every run, so that the session needs no copy of it."""
        self._lookups[name] = self.weights.arrays[name]
        return Symbol(self, name)

    def node(self, kind: str, *inputs: Any, **attributes: Any) -> Symbol:
        return self.node_with_outputs(1, kind, *inputs, **attributes)[0]

    def node_with_outputs(
        self, n_outputs: int, kind: str, *inputs: Any, **attributes: Any
    ) -> list[Symbol]:
        outputs = [f"{kind}{len(self._nodes)}.{i}" for i in range(n_outputs)]
        self._nodes.append(onnx_file.node(kind, [*map(self._name, inputs)], outputs, **attributes))
        return [Symbol(self, name) for name in outputs]

    def open(self, outputs: Sequence[Symbol], n_threads: int = 1) -> Session:
        """A function from the inputs, in order, to `outputs`. Threads may share it."""
        large = {name: x for name, x in self._constants.items() if x.nbytes > MAX_INLINE_BYTES}
        model = onnx_file.model(
            self._nodes,
            (onnx_file.constant(name, x, name in large) for name, x in self._constants.items()),
            [*self._inputs, *(onnx_file.value(name, x.dtype) for name, x in self._lookups.items())],
            (onnx_file.value(output.name, np.dtype(np.float32)) for output in outputs),
        )
        onnxruntime.disable_telemetry_events()  # it may have been loaded before our package was
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = n_threads
        options.enable_mem_pattern = False  # no two batches have one shape
        options.enable_cpu_mem_arena = False  # it would hold on to its peak, and is no quicker
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        values = [*map(onnxruntime.OrtValue.ortvalue_from_numpy, large.values())]
        options.add_external_initializers([*large], values)  # the session copies them
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        lookups = self._lookups

        def run(*inputs: NDArray[Any]) -> list[NDArray[Any]]:
            return session.run(None, lookups | {f"input{i}": x for i, x in enumerate(inputs)})

        return run

    def _name(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Symbol):
            if value.stored and value.name not in self._constants:
                self._constants[value.name] = self.weights.floats(value.name)
            return value.name
        name = f"constant{len(self._constants)}"
        dtype = np.float32 if isinstance(value, float) else None
        self._constants[name] = np.asarray(value, dtype, order="C")
        return name

    def input_range(self, layer: str) -> tuple[float, float]:
        low, high = self.weights.arrays[f"{layer}.input_range"].tolist()
        return min(low, 0.0), max(high, 1e-3)


def derive_session(
    network: nn.Module, method: str, weights: Weights, inputs: Sequence[NDArray[Any]]
) -> Session:
    """`network.method` in int8. This uses `network` up; one on the meta device will do."""
    graph = Graph(weights)
    for path, module in network.named_modules():
        if isinstance(module, Linear):
            vars(module)["forward"] = partial(_int8_linear, graph, path)
        elif isinstance(module, LSTM):
            vars(module)["forward"] = partial(_int8_lstm, graph, path, module.directions)
        for name in (*module._parameters, *module._buffers):
            vars(module)[name] = Symbol(graph, f"{path}.{name}", stored=True)
    outputs = getattr(network.eval(), method)(*(graph.input(x.dtype) for x in inputs))
    return graph.open(outputs if isinstance(outputs, tuple) else [outputs])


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
        arrays = graph.weights.arrays
        bias = arrays[f"{reader}.bias_ih_l0"] + arrays[f"{reader}.bias_hh_l0"]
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
    # What is looked up by stored rows gets folded into a constant, and so must be one.
    matrix, scale = graph.weights.int8(table.name)
    source = matrix if rows.stored else graph.lookup_table(table.name)
    vectors = graph.node("Cast", graph.node("Gather", source, rows), to=FLOAT)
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
