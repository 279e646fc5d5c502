"""Derive an int8 ONNX graph from a network's own `forward`, by running it on symbols.

Every quantisation scale is fixed or a row's own, so no result depends on the rest of its batch.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn
from torch.nn import functional as F

from ..nn.layers import LSTM, Linear, RowLinear
from ..nn.masked_lm import Attention, MaskedLM
from ..nn.taggers import Tagger
from ..runtime.int8 import N_PINS, initializer
from ..runtime.weights import SCALE, Graph, Weights

MICROSOFT = "com.microsoft"
IR_VERSION, OPSETS = 9, {"": 18, MICROSOFT: 1}


class Symbol:
    """A tensor of the graph. Torch functions and operators applied to it add nodes."""

    def __init__(self, graph: Builder, name: str, stored: bool = False) -> None:
        self.graph, self.name, self.stored = graph, name, stored

    def __add__(self, other: Any) -> Symbol:
        return self.graph.node("Add", self, other)

    def __mul__(self, other: Any) -> Symbol:
        return self.graph.node("Mul", self, other)

    @classmethod
    def __torch_function__(
        cls, function: Callable[..., Any], _: Any, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Symbol:
        first = args[0][0] if isinstance(args[0], list) else args[0]
        return _FUNCTIONS[function](first.graph, *args, **(kwargs or {}))


class Builder:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.rounded: dict[Symbol, tuple[Symbol, ...]] = {}  # layers may share an input
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[TensorProto] = []
        self._initializers: dict[str, TensorProto] = {}
        self._lookups: dict[str, Any] = {}

    def input(self, dtype: Any) -> Symbol:
        self._inputs.append(_value(name := f"input{len(self._inputs)}", dtype))
        return Symbol(self, name)

    def stored(self, array: str, layout: str) -> Symbol:
        """A stored array, which the graph only names."""
        value = initializer(self.weights, name := f"{array}:{layout}")
        tensor = self._initializers[name] = TensorProto(name=name, dims=value.shape)
        tensor.data_type = helper.np_dtype_to_tensor_dtype(value.dtype)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=name)
        return Symbol(self, name)

    def lookup_table(self, name: str) -> Symbol:
        """A stored array that is passed to every run, so that the session needs no copy of it."""
        self._lookups[name] = _value(name, self.weights.arrays[name].dtype)
        return Symbol(self, name)

    def node(self, kind: str, *inputs: Any, **attributes: Any) -> Symbol:
        return self.node_with_outputs(1, kind, *inputs, **attributes)[0]

    def node_with_outputs(
        self, n_outputs: int, kind: str, *inputs: Any, **attributes: Any
    ) -> list[Symbol]:
        outputs = [f"{kind}{len(self._nodes)}.{i}" for i in range(n_outputs)]
        self._nodes.append(
            helper.make_node(kind, [*map(self._name, inputs)], outputs, **attributes)
        )
        return [Symbol(self, name) for name in outputs]

    def build(self, outputs: Sequence[Symbol]) -> Graph:
        graph = helper.make_graph(
            self._nodes,
            "network",
            [*self._inputs, *self._lookups.values()],
            [_value(output.name, np.float32) for output in outputs],
            [*self._constants, *self._initializers.values()],
        )
        opsets = [helper.make_opsetid(*opset) for opset in OPSETS.items()]
        model = helper.make_model(graph, ir_version=IR_VERSION, opset_imports=opsets)
        return Graph(model.SerializeToString(), [*self._initializers], [*self._lookups])

    def _name(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Symbol):
            return (self.stored(value.name, "floats") if value.stored else value).name
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def input_range(self, layer: str) -> tuple[float, float]:
        low, high = self.weights.arrays[f"{layer}.input_range"].tolist()
        return min(low, 0.0), max(high, 1e-3)


def export_graphs(network: Tagger | MaskedLM, weights: Weights) -> Weights:
    """`weights` with a graph for each method that prediction calls. It uses `network` up."""
    graphs = {
        name: _trace(network, name, types, weights) for name, types in network.methods.items()
    }
    return replace(weights, graphs=graphs)


def _value(name: str, dtype: Any) -> Any:
    """An input or output of any shape."""
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None
    )


def _trace(network: nn.Module, method: str, input_types: str, weights: Weights) -> Graph:
    """This leaves `network` fit only for tracing."""
    graph = Builder(weights)
    for path, module in network.named_modules():
        if isinstance(module, Linear):
            vars(module)["forward"] = partial(_int8_linear, graph, path)
        elif isinstance(module, RowLinear):
            vars(module)["forward"] = partial(_int8_row_linear, graph, path)
        elif isinstance(module, Attention):
            vars(module)["forward"] = partial(_attention, graph, module.n_heads)
        elif isinstance(module, LSTM):
            vars(module)["forward"] = partial(_int8_lstm, graph, path, module.directions)
        for name in (*module._parameters, *module._buffers):
            vars(module)[name] = Symbol(graph, f"{path}.{name}".lstrip("."), stored=True)
    outputs = getattr(network.eval(), method)(*map(graph.input, input_types.split()))
    return graph.build(outputs if isinstance(outputs, tuple) else [outputs])


def _int8_linear(graph: Builder, layer: str, x: Symbol) -> Symbol:
    low, high = graph.input_range(layer)
    step = (high - low) / 255
    zero = np.uint8(round(-low / step))
    matrix, scale = (graph.stored(f"{layer}.weight", form) for form in ("int8_transposed", "scale"))
    bias = graph.stored(f"{layer}.bias", "floats")
    inputs = graph.node("QuantizeLinear", x, step, zero), matrix, step, scale, zero, None, bias
    return graph.node("MatMulIntegerToFloat", *inputs, domain=MICROSOFT)


def _int8_row_linear(graph: Builder, layer: str, x: Symbol) -> Symbol:
    if x not in graph.rounded:
        low, high = (graph.node(kind, x, [-1]) for kind in ("ReduceMin", "ReduceMax"))
        step = graph.node("Sub", high, low) * (1 / 255) + 1e-12
        rounded = graph.node(
            "QuantizeLinear", graph.node("Div", graph.node("Sub", x, low), step), 1.0
        )
        graph.rounded[x] = rounded, step, low
    rounded, step, low = graph.rounded[x]
    matrix, scale, sums = (
        graph.stored(f"{layer}.weight", form) for form in ("int8_transposed", "scale", "row_sums")
    )
    y = graph.node("MatMulIntegerToFloat", rounded, matrix, 1.0, scale, domain=MICROSOFT)
    return y * step + graph.node("Gemm", low, sums, graph.stored(f"{layer}.bias", "floats"))


def _attention(graph: Builder, n_heads: int, *inputs: Symbol) -> Symbol:
    *padded, lengths = inputs
    return graph.node(
        "MultiHeadAttention", *padded, None, lengths, domain=MICROSOFT, num_heads=n_heads
    )


def _flatten(graph: Builder, x: Symbol, start: int, end: int = -1) -> Symbol:
    if end == -1:
        return graph.node("Reshape", x, [0] * start + [-1])
    assert not start
    return graph.node("Flatten", x, axis=end + 1)


def _int8_lstm(
    graph: Builder, layer: str, directions: tuple[str, ...], x: Symbol, lengths: Symbol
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
        input_matrix, input_scale, state_matrix, state_scale = (
            graph.stored(f"{reader}.weight_{part}_l0", layout)
            for part in ("ih", "hh")
            for layout in ("lstm_matrix", "lstm_scale")
        )
        width = len(graph.weights.arrays[f"{reader}.bias_ih_l0"]) // 4 + N_PINS
        zeros = np.zeros((1, 4 * width), np.int8)
        states = graph.node(
            "DynamicQuantizeLSTM",
            *(x, input_matrix, state_matrix, graph.stored(reader, "lstm_bias"), lengths),
            *(None, None, None, input_scale, zeros, state_scale, zeros),
            domain=MICROSOFT,
            direction=direction,
            hidden_size=width,
        )
        outputs.append(graph.node("Slice", graph.node("Squeeze", states, [1]), [0], [-N_PINS], [2]))
    return graph.node("Concat", *outputs, axis=-1) if len(outputs) > 1 else outputs[0]


def _embedding(graph: Builder, rows: Symbol, table: Symbol, **_: Any) -> Symbol:
    if table.name + SCALE not in graph.weights.arrays:
        return graph.node("Gather", table, rows)
    # What is looked up by stored rows gets folded into a constant, and so must be one.
    source = graph.stored(table.name, "int8") if rows.stored else graph.lookup_table(table.name)
    vectors = graph.node("Cast", graph.node("Gather", source, rows), to=TensorProto.FLOAT)
    return vectors * graph.node("Gather", graph.stored(table.name, "scale_column"), rows)


def _float_linear(graph: Builder, x: Symbol, weight: Symbol, bias: Symbol) -> Symbol:
    return graph.node("MatMul", x, graph.stored(weight.name, "floats_transposed")) + bias


def _pad(graph: Builder, x: Symbol, pad: Sequence[int], **_: Any) -> Symbol:
    return graph.node("Pad", x, [*pad[-2::-2], *pad[::-2]])


def _layer_norm(graph: Builder, x: Symbol, _: Any, weight: Any, bias: Any, eps: float) -> Symbol:
    return graph.node("LayerNormalization", x, weight, bias, epsilon=eps)


_FUNCTIONS: dict[Callable[..., Any], Callable[..., Symbol]] = {
    F.dropout: lambda graph, x, **_: x,
    F.embedding: _embedding,
    F.gelu: lambda graph, x: graph.node("Gelu", x, domain=MICROSOFT),
    F.layer_norm: _layer_norm,
    F.linear: _float_linear,
    F.pad: _pad,
    F.relu: lambda graph, x, **_: graph.node("Relu", x),
    torch.cat: lambda graph, parts, dim: graph.node("Concat", *parts, axis=dim),
    torch.flatten: _flatten,
    torch.log_softmax: lambda graph, x, dim: graph.node("LogSoftmax", x, axis=dim),
    torch.sigmoid: lambda graph, x: graph.node("Sigmoid", x),
    torch.sum: lambda graph, x, dim, keepdim: graph.node("ReduceSum", x, [dim], keepdims=keepdim),
    torch.take: lambda graph, x, indices: graph.node("Gather", x, indices),
    torch.unsqueeze: lambda graph, x, dim: graph.node("Unsqueeze", x, [dim]),
}
