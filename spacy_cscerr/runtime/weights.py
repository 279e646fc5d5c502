"""Weights as named arrays, and their stored form: safetensors with a versioned header."""

import base64
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ..errors import ModelError

if TYPE_CHECKING:
    import torch

# 1 has no calibrators; 2 calls them judges; 3 adds their statistics, the graphs and a checksum;
# 4 changed only what a Doc stores; 5 adds the LSTMs' ranks.
FORMAT_VERSION = 5
# One bit short of int8: AVX2 sums two products in 16 bits, and larger weights would overflow it.
INT8_LIMIT = 63
MIN_INT8_ROWS = 16
SCALE = ".scale"
_HEADER = "header"

_FORMAT_2_FEATURES = {"odds": "logit", "offer": "suggestion", "offer_fit": "suggestion_fit"}

Arrays = dict[str, NDArray[Any]]


class Graph(NamedTuple):
    """A method of a network, as an ONNX model that only names the arrays that it needs."""

    onnx: bytes
    initializers: list[str]
    lookups: list[str]


@dataclass(frozen=True)
class Weights:
    """Arrays, and the JSON values that describe them.

    A matrix is either float32, or int8 with one factor a row under its name plus `SCALE`.
    The `graphs` suit these very arrays, so whatever makes other weights leaves them behind.
    """

    arrays: Arrays
    meta: dict[str, Any] = field(default_factory=dict)
    graphs: dict[str, Graph] = field(default_factory=dict)

    @classmethod
    def from_module(cls, module: torch.nn.Module, meta: dict[str, Any]) -> Weights:
        return cls({k: v.cpu().numpy().copy() for k, v in module.state_dict().items()}, meta)

    @cached_property
    def checksum(self) -> int:
        return _checksum(self.arrays, self.meta)

    def load_into(self, module: torch.nn.Module) -> None:
        import torch

        state = {name: torch.tensor(self.floats(name)) for name in module.state_dict()}
        module.load_state_dict(state)

    def floats(self, name: str) -> NDArray[Any]:
        array, scale = self.arrays[name], self.arrays.get(name + SCALE)
        return array if scale is None else array * scale[:, None]

    def int8(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """A matrix as small integers, and the factor of each row."""
        matrix = self.arrays[name]
        if matrix.dtype == np.int8:
            return matrix, self.arrays[name + SCALE]
        scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / np.float32(INT8_LIMIT)
        return np.rint(matrix / scale[:, None]).astype(np.int8), scale

    def compact(self) -> Weights:
        """With the large matrices as int8: a quarter of the size, and what a CPU computes with."""
        arrays = dict(self.arrays)
        for name, array in self.arrays.items():
            if array.ndim == 2 and array.dtype == np.float32 and len(array) >= MIN_INT8_ROWS:
                arrays[name], arrays[name + SCALE] = self.int8(name)
        return self if arrays.keys() == self.arrays.keys() else Weights(arrays, self.meta)

    def average(self, others: Sequence[Weights]) -> Weights:
        """The mean of these weights and `others`, which have the same names and shapes."""
        means = {
            name: np.mean([weights.floats(name) for weights in (self, *others)], axis=0)
            for name, array in self.arrays.items()
            if not name.endswith(SCALE)
            and not all(np.array_equal(array, other.arrays[name]) for other in others)
        }
        return self | Weights(means)

    def __or__(self, other: Weights) -> Weights:
        kept = {k: v for k, v in self.arrays.items() if k.removesuffix(SCALE) not in other.arrays}
        return Weights(kept | other.arrays, self.meta | other.meta)

    def to_bytes(self) -> bytes:
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        graphs = {k: (base64.b64encode(g.onnx).decode(), *g[1:]) for k, g in self.graphs.items()}
        fields = {"format": FORMAT_VERSION, "meta": self.meta, "graphs": graphs}
        fields = json.loads(json.dumps(fields))  # as a reader will have them
        header = json.dumps(fields | {"crc32": _checksum(arrays, fields)}, sort_keys=True)
        return safetensors.numpy.save(arrays | {_HEADER: np.frombuffer(header.encode(), np.uint8)})

    def to_disk(self, path: Path) -> None:
        """After a kill, `path` holds either the old weights or the new."""
        unfinished = path.with_suffix(".partial")
        unfinished.write_bytes(self.to_bytes())
        unfinished.replace(path)

    @classmethod
    def from_bytes(cls, data: bytes) -> Weights:
        return cls._read(safetensors.numpy.load, data, "the saved model")

    @classmethod
    def from_disk(cls, path: Path) -> Weights:
        return cls._read(safetensors.numpy.load_file, path, str(path))

    @classmethod
    def meta_on_disk(cls, path: Path) -> dict[str, Any]:
        """Without reading the arrays."""
        return cls._read(_load_header, path, str(path)).meta

    @classmethod
    def _read(cls, load: Callable[[Any], Arrays], source: Any, origin: str) -> Weights:
        try:
            arrays = load(source)
            header = json.loads(arrays.pop(_HEADER).tobytes())
            version, meta = header["format"], header["meta"]
        except FileNotFoundError as error:
            raise ModelError(f"Can't find the weights {origin}.") from error
        except (safetensors.SafetensorError, KeyError, ValueError) as error:
            raise ModelError(f"Damaged weights, or not spacy_cscerr's, in {origin}.") from error
        if version > FORMAT_VERSION:
            raise ModelError(
                f"The weights in {origin} have format {version}, and this release reads "
                f"up to {FORMAT_VERSION}. Upgrade spacy-cscerr."
            )
        checksum = header.pop("crc32", None)
        if arrays and version > 2 and checksum != _checksum(arrays, header):
            raise ModelError(f"Damaged weights in {origin}: they don't match their checksum.")
        stored = header.get("graphs", {}).items()
        graphs = {k: Graph(base64.b64decode(onnx), *names) for k, (onnx, *names) in stored}
        return cls(arrays, _from_format_2(meta) if version == 2 else meta, graphs)


def _from_format_2(meta: dict[str, Any]) -> dict[str, Any]:
    if judges := meta.pop("judges", None):
        for judge in judges.values():
            judge["weights"] = {
                _FORMAT_2_FEATURES.get(k, k): w for k, w in judge["weights"].items()
            }
        meta["calibrators"] = judges
    return meta


def _checksum(arrays: Arrays, header: dict[str, Any]) -> int:
    layout = {name: (array.dtype.name, array.shape) for name, array in arrays.items()}
    checksum = zlib.crc32(json.dumps([header, layout], sort_keys=True).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(np.ascontiguousarray(arrays[name]).data, checksum)
    return checksum


def _load_header(path: Path) -> Arrays:
    with safetensors.safe_open(path, "numpy") as file:
        return {_HEADER: file.get_tensor(_HEADER)}
