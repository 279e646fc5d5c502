"""How often each run of two to four characters occurs in correct text, in a few bits a run."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .layout import SPACING
from .script import to_simplified
from .vocab import fold

ORDERS = (2, 3, 4)
# The counts that are told apart. Runs seen less often than the first would fill the table.
LEVELS = {
    2: (1, 3, 10, 30, 100, 400, 2000, 10000),
    3: (2, 5, 15, 50, 200, 1000),
    4: (3, 8, 30, 150),
}
N_HASHES, BITS_PER_ENTRY, MAX_BYTES = 4, 7, 20_000_000
MAX_ADDED = 0.5  # of a filter's size; more would make false hits common
MAX_PASSAGES, PASSAGES_AT_ONCE = 4_000_000, 1000  # the most take about 5 GB of memory
EDGE = "\n"  # stands for what lies before and after a passage
_MULTIPLIER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class NgramCounts:
    """A log-frequency Bloom filter (Talbot and Osborne, 2007): an entry for each level reached."""

    def __init__(self, bitmap: NDArray[np.uint8]) -> None:
        self.bitmap = bitmap

    @classmethod
    def of_passages(
        cls, passages: Iterable[str], base: NDArray[np.uint8] | None = None
    ) -> NgramCounts:
        """Their counts join those in the bitmap `base`, or replace them if they are many."""
        parts, rest = [np.zeros(0, np.uint16)], islice(passages, MAX_PASSAGES)
        while chunk := [to_simplified(SPACING.sub("", p)) for p in islice(rest, PASSAGES_AT_ONCE)]:
            parts.append(fold(EDGE.join(["", *chunk, ""])).astype(np.uint16))
        points = np.concatenate(parts)
        entries = []
        for order in ORDERS:
            keys = _keys(points, order)
            keys.sort()
            is_first = np.concatenate([[True], keys[1:] != keys[:-1]])[: len(keys)]
            for level, n in enumerate(LEVELS[order]):
                firsts = keys[: max(0, len(keys) - n + 1)]
                entries.append((firsts[is_first[: len(firsts)] & (firsts == keys[n - 1 :])], level))
        n_bytes = min(MAX_BYTES, 8 + sum(len(keys) for keys, _ in entries) * BITS_PER_ENTRY // 8)
        if base is None or n_bytes > MAX_ADDED * len(base):
            base = np.zeros(n_bytes, np.uint8)
        bits = np.unpackbits(base, bitorder="little")
        for keys, level in entries:
            for places in _places(keys, level, len(bits)):
                bits[places] = 1
        return cls(np.packbits(bits, bitorder="little"))

    def log_counts(self, texts: Sequence[str]) -> Iterator[NDArray[Any]]:
        """For each order, about log(1 + count) of each run in texts of one length."""
        points = fold("".join(texts)).astype(np.uint16).reshape(len(texts), -1)
        possible: Any = True
        for order in ORDERS:
            keys = _keys(points, order)
            counts, asked = np.zeros(keys.shape), np.broadcast_to(possible, keys.shape)
            distinct, inverse = np.unique(keys[asked], return_inverse=True)  # edits share most runs
            levels = np.arange(len(LEVELS[order]), dtype=np.uint64)[:, None]
            places = np.stack([*_places(distinct, levels, 8 * len(self.bitmap))])
            is_set = (self.bitmap[places >> 3] >> (places & 7) & 1).all(axis=0)
            n_reached = np.logical_and.accumulate(is_set).sum(axis=0)
            counts[asked] = np.log1p([0, *LEVELS[order]])[n_reached[inverse]]
            # A run can't have been seen unless both its parts were, which spares most false hits.
            possible = (counts[:, 1:] > 0) & (counts[:, :-1] > 0)
            yield counts


def _keys(points: NDArray[np.uint16], order: int) -> NDArray[np.uint64]:
    n_runs = max(0, points.shape[-1] - order + 1)
    keys = np.zeros((*points.shape[:-1], n_runs), np.uint64)
    for i in range(order):
        keys <<= np.uint64(16)
        keys |= points[..., i : i + n_runs]
    return keys


def _places(keys: NDArray[np.uint64], level: Any, n_bits: int) -> Iterator[NDArray[np.int64]]:
    mixed = keys * _MULTIPLIER + np.uint64(level)
    for _ in range(N_HASHES):
        mixed = (mixed ^ mixed >> _HALF) * _MULTIPLIER
        yield ((mixed >> _HALF) * np.uint64(n_bits) >> _HALF).astype(np.int64)
