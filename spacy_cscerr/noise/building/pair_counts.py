"""Count the neighbours in sequences of ids, in bounded memory."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


class PairCounts:
    """When there are more than `limit` different pairs, the rarer half is forgotten."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._keys, self.counts = np.zeros(0, np.int64), np.zeros(0, np.int64)

    @property
    def ids(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The first and the second id of each pair."""
        return self._keys >> 32, self._keys & 0xFFFFFFFF

    def add(self, sequence: NDArray[np.integer]) -> None:
        ids = sequence.astype(np.int64)
        keys, counts = np.unique(ids[:-1] << 32 | ids[1:], return_counts=True)
        self._keys, rows = np.unique(np.concatenate([self._keys, keys]), return_inverse=True)
        self.counts = np.bincount(rows, np.concatenate([self.counts, counts])).astype(np.int64)
        if len(self._keys) > self._limit:
            kept = self._commonest_rows(self._limit // 2)
            self._keys, self.counts = self._keys[kept], self.counts[kept]

    def commonest(self, n_pairs: int) -> Iterator[tuple[int, int, int]]:
        """Both ids and the count."""
        rows = self._commonest_rows(n_pairs)
        return zip(*(column[rows].tolist() for column in (*self.ids, self.counts)), strict=True)

    def _commonest_rows(self, n_pairs: int) -> NDArray[np.intp]:
        return np.argsort(-self.counts, kind="stable")[:n_pairs]
