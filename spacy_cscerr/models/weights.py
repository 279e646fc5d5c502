"""Weights as named arrays, and their stored form: safetensors with a versioned header."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray

from ..errors import ModelError

FORMAT_VERSION = 2  # format 1 is the same, but never has judges in its meta
# One bit short of int8: AVX2 sums two products in 16 bits, and larger weights would overflow it.
INT8_LIMIT = 63
MIN_INT8_ROWS = 16
SCALE = ".scale"
_HEADER = "header"

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Weights:
    """Arrays, and the JSON values that describe them.

    A matrix is either float32, or int8 with one factor a row under its name plus `SCALE`.
    """

    arrays: Arrays
    meta: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_module(cls, module: torch.nn.Module, meta: dict[str, Any]) -> "Weights":
        return cls({k: v.cpu().numpy().copy() for k, v in module.state_dict().items()}, meta)

    def load_into(self, module: torch.nn.Module) -> None:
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

    def compact(self) -> "Weights":
        """With the large matrices as int8: a quarter of the size, and what a CPU computes with."""
        arrays = dict(self.arrays)
        for name, array in self.arrays.items():
            if array.ndim == 2 and array.dtype == np.float32 and len(array) >= MIN_INT8_ROWS:
                arrays[name], arrays[name + SCALE] = self.int8(name)
        return Weights(arrays, self.meta)

    def average(self, others: Sequence["Weights"]) -> "Weights":
        """The mean of these weights and `others`, which have the same names and shapes."""
        means = {
            name: np.mean([weights.floats(name) for weights in (self, *others)], axis=0)
            for name, array in self.arrays.items()
            if not name.endswith(SCALE)
            and not all(np.array_equal(array, other.arrays[name]) for other in others)
        }
        return self | Weights(means)

    def __or__(self, other: "Weights") -> "Weights":
        kept = {k: v for k, v in self.arrays.items() if k.removesuffix(SCALE) not in other.arrays}
        return Weights(kept | other.arrays, self.meta | other.meta)

    def to_bytes(self) -> bytes:
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        meta = json.loads(json.dumps(self.meta))
        fields = {"format": FORMAT_VERSION, "meta": meta, "crc32": _checksum(arrays, meta)}
        header = json.dumps(fields, sort_keys=True)
        return safetensors.numpy.save(arrays | {_HEADER: np.frombuffer(header.encode(), np.uint8)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        return cls._read(safetensors.numpy.load, data, "the saved model")

    @classmethod
    def from_disk(cls, path: Path) -> "Weights":
        return cls._read(safetensors.numpy.load_file, path, str(path))

    @classmethod
    def meta_on_disk(cls, path: Path) -> dict[str, Any]:
        """Without reading the arrays."""
        return cls._read(_load_header, path, str(path)).meta

    @classmethod
    def _read(cls, load: Callable[[Any], Arrays], source: Any, origin: str) -> "Weights":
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
        # The first releases stored no checksum.
        if arrays and "crc32" in header and header["crc32"] != _checksum(arrays, meta):
            raise ModelError(f"Damaged weights in {origin}: they don't match their checksum.")
        return cls(arrays, meta)


def _checksum(arrays: Arrays, meta: dict[str, Any]) -> int:
    layout = {name: (array.dtype.name, array.shape) for name, array in arrays.items()}
    checksum = zlib.crc32(json.dumps([meta, layout], sort_keys=True).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].data, checksum)
    return checksum


def _load_header(path: Path) -> Arrays:
    with safetensors.safe_open(path, "numpy") as file:
        return {_HEADER: file.get_tensor(_HEADER)}
