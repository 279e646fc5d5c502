"""A folder of lattice weights: the frozen tables once, and a file for each network on them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..text.vocab import Vocabulary
from .weights import Weights

BUNDLED = Path(__file__).parent.parent / "weights"
TABLES, ENCODER = "tables", "encoder"


def is_table(name: str) -> bool:
    """Whether fine-tuning leaves the array called `name` as it is."""
    return name.startswith(("vocab.", "encoder.tables.")) and not name.endswith("input_range")


def split_tables(weights: Weights) -> tuple[Weights, Weights]:
    """The frozen tables, and the rest."""
    tables = {name: array for name, array in weights.arrays.items() if is_table(name)}
    rest = {name: array for name, array in weights.arrays.items() if name not in tables}
    return Weights(tables), Weights(rest, weights.meta)


def vocabulary_of(weights: Weights) -> Vocabulary:
    return Vocabulary(weights.arrays["vocab.chars"], weights.arrays["vocab.word_keys"])


def read_network(folder: Path, name: str) -> Weights:
    return Weights.from_disk(_file(folder, TABLES)) | Weights.from_disk(_file(folder, name))


def read_meta(folder: Path, name: str) -> dict[str, Any]:
    return Weights.meta_on_disk(_file(folder, name))


def read_bundled(name: str) -> Weights:
    return _bundled_tables() | Weights.from_disk(_file(BUNDLED, name))


@cache
def _bundled_tables() -> Weights:
    """Both components look up in one copy."""
    return Weights.from_disk(_file(BUNDLED, TABLES))


def same_tables(networks: Sequence[Weights]) -> bool:
    """Whether they all started from one encoder."""
    stored = (split_tables(weights)[0].compact().to_bytes() for weights in networks)
    return len(networks) == 1 or len(set(stored)) == 1


def write_networks(folder: Path, networks: dict[str, Weights], rounded: bool = True) -> None:
    if not same_tables([*networks.values()]):
        raise ModelError("These models started from different encoders, so can't share a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    parts = [split_tables(w.compact() if rounded else w) for w in networks.values()]
    _file(folder, TABLES).write_bytes(parts[0][0].to_bytes())
    for name, (_, rest) in zip(networks, parts, strict=True):
        _file(folder, name).write_bytes(rest.to_bytes())


def _file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"
