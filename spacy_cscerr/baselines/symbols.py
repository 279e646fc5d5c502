"""Strings to the rows of an embedding table."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ..text.vocab import EOS, N_SPECIAL, UNK, Ids


class Symbols:
    """Ids for the `known` strings, after the special ones of `vocab`. All others share UNK."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._ids = {symbol: i for i, symbol in enumerate(known, N_SPECIAL)}

    @classmethod
    def count(cls, seen: Iterable[str], min_count: int = 1) -> "Symbols":
        return cls(sorted(symbol for symbol, n in Counter(seen).items() if n >= min_count))

    def __len__(self) -> int:
        return N_SPECIAL + len(self.known)

    def encode(self, symbols: Iterable[str]) -> Ids:
        return np.array([self._ids.get(symbol, UNK) for symbol in symbols], np.int64)

    def encode_rows(self, rows: Sequence[Sequence[str]]) -> Ids:
        """(steps, batch), with EOS after the end of each shorter row."""
        ids = np.full((max(map(len, rows)), len(rows)), EOS, np.int64)
        for i, row in enumerate(rows):
            ids[: len(row), i] = self.encode(row)
        return ids
