"""Run a network's stored graphs in ONNX Runtime."""

import threading
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .weights import Graph, Weights

ONNX_GATE_ORDER = [0, 3, 1, 2]  # input, output, forget, cell; torch has input, forget, cell, output
SATURATING_BIAS = 30.0
N_PINS = 2  # extra inputs and units of an LSTM, which fix its scales; see `export._int8_lstm`

Session = Callable[..., list[NDArray[Any]]]


class Runner(Protocol):
    """Runs a network's methods on NumPy arrays."""

    batch_positions: int  # how many padded positions to run at once
    is_single_threaded: bool  # so that batches had best run side by side

    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]: ...


class Int8Runner:
    """One thread a call. With no thread pool of its own, it survives a fork."""

    batch_positions = 1536  # larger ones fall out of the cache; smaller ones cost more Python
    is_single_threaded = True

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._sessions: dict[str, Session] = {}
        self._opening = threading.Lock()

    def __call__(self, method: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        if method not in self._sessions:
            with self._opening:
                if method not in self._sessions:
                    graph = self._weights.graphs[method]
                    self._sessions[method] = open_session(graph, self._weights)
        return self._sessions[method](*inputs)


def open_session(graph: Graph, weights: Weights, n_threads: int = 1) -> Session:
    """A function from the graph's inputs, in order, to its outputs. Threads may share it."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # it may have been loaded before our package was
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = n_threads
    options.enable_mem_pattern = False  # no two batches have one shape
    options.enable_cpu_mem_arena = False  # it would hold on to its peak, and is no quicker
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")
    arrays = [initializer(weights, name) for name in graph.initializers]
    values = [*map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays)]
    options.add_external_initializers(graph.initializers, values)  # the session copies them
    session = onnxruntime.InferenceSession(graph.onnx, options, providers=["CPUExecutionProvider"])
    lookups = {name: weights.arrays[name] for name in graph.lookups}

    def run(*inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return session.run(None, lookups | {f"input{i}": x for i, x in enumerate(inputs)})

    return run


def initializer(weights: Weights, name: str) -> NDArray[Any]:
    """`array:layout`: a stored array as a kernel wants it. So a graph holds no weights itself."""
    array, layout = name.split(":")
    return np.ascontiguousarray(_LAYOUTS[layout](weights, array))


def _pinned_gates(array: NDArray[Any], value: float) -> NDArray[Any]:
    """(4 * width, ...) in torch's gate order to (4 * (width + N_PINS), ...) in ONNX's."""
    gates = array.reshape(4, -1, *array.shape[1:])[ONNX_GATE_ORDER]
    pins = np.full((4, N_PINS, *array.shape[1:]), value, array.dtype)
    return np.concatenate([gates, pins], axis=1).reshape(-1, *array.shape[1:])


def _lstm_matrix(weights: Weights, name: str) -> NDArray[Any]:
    return np.pad(_pinned_gates(weights.int8(name)[0], 0), ((0, 0), (0, N_PINS))).T[None]


def _lstm_bias(weights: Weights, reader: str) -> NDArray[Any]:
    bias = weights.arrays[f"{reader}.bias_ih_l0"] + weights.arrays[f"{reader}.bias_hh_l0"]
    bias = _pinned_gates(bias, SATURATING_BIAS)
    bias[-1] = -SATURATING_BIAS  # the second pin's cell counts down
    return np.pad(bias, (0, len(bias)))[None]


_LAYOUTS: dict[str, Callable[[Weights, str], NDArray[Any]]] = {
    "floats": Weights.floats,
    "floats_transposed": lambda weights, name: weights.floats(name).T,
    "int8": lambda weights, name: weights.int8(name)[0],
    "int8_transposed": lambda weights, name: weights.int8(name)[0].T,
    "scale": lambda weights, name: weights.int8(name)[1],
    "scale_column": lambda weights, name: weights.int8(name)[1][:, None],
    "row_sums": lambda weights, name: np.multiply(
        (pair := weights.int8(name))[0].sum(axis=1, dtype=np.float32), pair[1]
    )[None],
    "lstm_matrix": _lstm_matrix,
    "lstm_scale": lambda weights, name: _pinned_gates(weights.int8(name)[1], 1)[None],
    "lstm_bias": _lstm_bias,
}
