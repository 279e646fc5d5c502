"""A network's folder: a file each for its frozen tables, what calibration adds, and the rest."""

from dataclasses import replace
from pathlib import Path

from ..errors import ModelError
from ..text.once import once
from ..text.vocab import Vocabulary
from .weights import Weights

BUNDLED = Path(__file__).parent.parent / "weights"
STATISTICS, NGRAMS, VERIFIERS = _OWN_FILES = "statistics", "ngrams", "verifiers"


def is_table(name: str) -> bool:
    """Whether fine-tuning leaves the array called `name` as it is."""
    return name.startswith(("vocab.", "encoder.tables.")) and not name.endswith("input_range")


def vocabulary_of(weights: Weights) -> Vocabulary:
    return Vocabulary(weights.arrays["vocab.chars"], weights.arrays["vocab.word_keys"])


def read_folder(folder: Path) -> Weights:
    parts = [Weights.from_disk(file) for file in sorted(folder.glob("*.safetensors"))]
    if len(networks := [part for part in parts if part.meta]) != 1:
        raise ModelError(f"{folder} must hold the weights of one network, not {len(networks)}.")
    return replace(networks[0], arrays={k: x for part in parts for k, x in part.arrays.items()})


@once
def read_bundled() -> Weights:
    return read_folder(BUNDLED)


def write_folder(folder: Path, weights: Weights) -> None:
    """Git keeps every version of a file, so what seldom changes stands apart."""
    parts: dict[str, Weights] = {"network": replace(weights, arrays={})}
    for name, array in weights.arrays.items():
        part = name.partition(".")[0]
        if part not in _OWN_FILES:
            part = "tables" if is_table(name) else "network"
        parts.setdefault(part, Weights({})).arrays[name] = array
    folder.mkdir(parents=True, exist_ok=True)
    for part in {*_OWN_FILES} - parts.keys():
        (folder / f"{part}.safetensors").unlink(missing_ok=True)
    for part, own in parts.items():
        own.to_disk(folder / f"{part}.safetensors")
