"""A folder of lattice weights: the frozen tables once, and a file for each network on them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..errors import ModelError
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


def read_network(folder: Path, name: str) -> Weights:
    return Weights.from_disk(_file(folder, TABLES)) | Weights.from_disk(_file(folder, name))


def read_bundled(name: str) -> Weights:
    return _bundled_tables() | Weights.from_disk(_file(BUNDLED, name))


@cache
def _bundled_tables() -> Weights:
    """Both components look up in one copy."""
    return Weights.from_disk(_file(BUNDLED, TABLES))


def same_tables(networks: Iterable[Weights]) -> bool:
    """Whether they all started from one encoder."""
    return len({split_tables(weights)[0].compact().to_bytes() for weights in networks}) == 1


def write_networks(folder: Path, networks: dict[str, Weights], rounded: bool = True) -> None:
    if not same_tables(networks.values()):
        raise ModelError("These models started from different encoders, so can't share a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, weights in networks.items():
        tables, rest = split_tables(weights.compact() if rounded else weights)
        _file(folder, TABLES).write_bytes(tables.to_bytes())
        _file(folder, name).write_bytes(rest.to_bytes())


def _file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"
