"""The few messages of onnx.proto that our graphs need, as bytes.

Importing the `onnx` package would take longer than all the rest of our start-up.
"""

import struct
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

MICROSOFT = "com.microsoft"
ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
FLOAT = ELEMENT_TYPES["float32"]
IR_VERSION, OPSET = 9, 18


def model(
    nodes: Iterable[bytes],
    constants: Iterable[bytes],
    inputs: Iterable[bytes],
    outputs: Iterable[bytes],
) -> bytes:
    graph = _message({1: [*nodes], 2: "network", 5: [*constants], 11: [*inputs], 12: [*outputs]})
    opsets = [_message({1: "", 2: OPSET}), _message({1: MICROSOFT, 2: 1})]
    return _message({1: IR_VERSION, 7: graph, 8: opsets})


def node(
    kind: str, inputs: Sequence[str], outputs: Sequence[str], domain: str = "", **attributes: Any
) -> bytes:
    encoded = [_attribute(name, value) for name, value in attributes.items()]
    return _message({1: [*inputs], 2: [*outputs], 4: kind, 5: encoded, 7: domain})


def constant(name: str, array: NDArray[Any], external: bool) -> bytes:
    """An initializer. The data of an `external` one is handed to the session separately."""
    header = {1: [*array.shape], 2: ELEMENT_TYPES[array.dtype.name], 8: name}
    place = {13: _message({1: "location", 2: name}), 14: 1} if external else {9: array.tobytes()}
    return _message(header | place)


def value(name: str, dtype: np.dtype[Any]) -> bytes:
    """An input or output of any shape."""
    return _message({1: name, 2: _message({1: _message({1: ELEMENT_TYPES[dtype.name]})})})


def _attribute(name: str, value: float | str) -> bytes:
    field, kind = (
        (2, 1) if isinstance(value, float) else (4, 3) if isinstance(value, str) else (3, 2)
    )
    return _message({1: name, field: value, 20: kind})


def _message(fields: dict[int, Any]) -> bytes:
    """Protocol buffers' wire format, from field numbers to values; a list repeats its field."""
    parts = []
    for number, values in fields.items():
        for item in values if isinstance(values, list) else [values]:
            if isinstance(item, int):
                parts += [_varint(number << 3), _varint(item % 2**64)]
            elif isinstance(item, float):
                parts += [_varint(number << 3 | 5), struct.pack("<f", item)]
            else:
                data = item.encode() if isinstance(item, str) else item
                parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
