"""Windows as padded arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.vocab import BOS, EOS, PAD, Vocabulary
from ..text.windows import Window

MAX_REPEAT = 4
KERNEL_ROWS = 6  # the int8 kernels multiply this many rows at once


class Batch:
    """Time-major arrays in which step i + 1 of a row is character i of its window."""

    def __init__(self, windows: Sequence[Window], vocabulary: Vocabulary) -> None:
        self.windows, self.vocabulary = windows, vocabulary
        n_chars = np.array([len(window.text) for window in windows])
        steps = np.arange(n_chars.max() + 2)[:, None]
        self.lengths = (n_chars + 2).astype(np.int32)
        self.in_text = (steps > 0) & (steps <= n_chars)
        self.chars = np.full(self.in_text.shape, PAD, np.int64)
        self.chars.T[self.in_text.T] = vocabulary.encode("".join(w.text for w in windows))
        self.chars[0] = BOS
        self.chars[n_chars + 1, np.arange(len(windows))] = EOS
        self.is_han = vocabulary.is_han[self.chars]
        self.is_stop = vocabulary.is_stop[self.chars]
        own_starts = np.array([window.own.start for window in windows])
        own_ends = np.array([window.own.stop for window in windows])
        self.owned = (steps > own_starts) & (steps <= own_ends)
        ending, starting = vocabulary.match_words(self.chars)
        in_text = self.in_text[..., None].astype(np.float32)
        # The arguments of the network's `forward`.
        repeats = self._mark_repeats()
        self.inputs: tuple[Any, ...] = self.chars, ending, starting, in_text, self.lengths, repeats

    def sums_upto(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Running sums of (steps, batch) over the text. Unlike `sum`, they ignore the padding."""
        return (values * self.in_text).cumsum(axis=0, dtype=float)

    def _mark_repeats(self) -> NDArray[np.float32]:
        """(steps, batch, 8): 1 in the first and in the second copy of 1 to 4 doubled characters."""
        marks = np.zeros((*self.chars.shape, MAX_REPEAT, 2), np.float32)
        for size in range(1, MAX_REPEAT + 1):
            recurs = (self.chars[:-size] == self.chars[size:]) & self.is_han[size:]
            for step, row in np.argwhere(recurs).tolist():
                if recurs[step : step + size, row].sum() == size:
                    marks[step : step + size, row, size - 1, 0] = 1
                    marks[step + size : step + 2 * size, row, size - 1, 1] = 1
        return marks.reshape(*self.chars.shape, -1)


def group_by_length(lengths: Sequence[int], n_positions: int) -> Iterator[list[int]]:
    """Indices of similar lengths, longest first, in groups that pad to about `n_positions`."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    start = 0
    while start < len(order):
        n_rows = max(1, n_positions // (lengths[order[start]] + 2))
        n_rows = n_rows - n_rows % KERNEL_ROWS or n_rows
        yield order[start : start + n_rows]
        start += n_rows
