"""A folder of lattice weights: the tables and statistics once, and a file for each network."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..text.once import once
from ..text.vocab import Vocabulary
from .weights import Weights

BUNDLED = Path(__file__).parent.parent / "weights"
TABLES, STATISTICS, ENCODER = "tables", "statistics", "encoder"


def is_table(name: str) -> bool:
    """Whether fine-tuning leaves the array called `name` as it is."""
    return name.startswith(("vocab.", "encoder.tables.")) and not name.endswith("input_range")


def is_statistic(name: str) -> bool:
    return name.startswith(f"{STATISTICS}.")


def split_tables(weights: Weights) -> tuple[Weights, Weights]:
    """The frozen tables, and the rest."""
    return _split(weights, is_table)


def _split(weights: Weights, is_taken: Callable[[str], bool]) -> tuple[Weights, Weights]:
    taken = {name: array for name, array in weights.arrays.items() if is_taken(name)}
    rest = {name: array for name, array in weights.arrays.items() if name not in taken}
    return Weights(taken), replace(weights, arrays=rest)


def with_statistics(weights: Weights) -> Weights:
    """Calibrators of format 2 were fitted to the bundled statistics, and stored none."""
    if "calibrators" not in weights.meta or any(map(is_statistic, weights.arrays)):
        return weights
    return replace(weights, arrays=read_bundled_statistics().arrays | weights.arrays)


def vocabulary_of(weights: Weights) -> Vocabulary:
    return Vocabulary(weights.arrays["vocab.chars"], weights.arrays["vocab.word_keys"])


def read_network(folder: Path, name: str) -> Weights:
    return Weights.from_disk(_file(folder, TABLES)) | Weights.from_disk(_file(folder, name))


def read_meta(folder: Path, name: str) -> dict[str, Any]:
    return Weights.meta_on_disk(_file(folder, name))


def read_bundled(name: str) -> Weights:
    own = Weights.from_disk(_file(BUNDLED, name))
    return with_statistics(replace(own, arrays=_bundled_tables().arrays | own.arrays))


@once
def read_bundled_statistics() -> Weights:
    return Weights.from_disk(_file(BUNDLED, STATISTICS))


@once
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
    split = [_split(w.compact() if rounded else w, is_statistic) for w in networks.values()]
    statistics = {own.to_bytes() for own, _ in split if own.arrays}
    if len(statistics) > 1:
        raise ModelError(
            "These models were calibrated with different tables; calibrate them alike."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for data in statistics:
        _file(folder, STATISTICS).write_bytes(data)
    parts = [split_tables(rest) for _, rest in split]
    _file(folder, TABLES).write_bytes(parts[0][0].to_bytes())
    for name, (_, rest) in zip(networks, parts, strict=True):
        _file(folder, name).write_bytes(rest.to_bytes())


def _file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"
