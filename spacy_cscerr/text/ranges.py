"""Ranges of offsets."""

from bisect import bisect_right
from collections.abc import Iterable


class Ranges:
    """Answers questions about many ranges in logarithmic time."""

    def __init__(self, ranges: Iterable[tuple[int, int]]) -> None:
        self._starts, self._reaches = [-1], [-1]
        for start, end in sorted(ranges):
            self._starts.append(start)
            self._reaches.append(max(end, self._reaches[-1]))

    def cover(self, start: int, end: int) -> bool:
        return self._reaches[bisect_right(self._starts, start) - 1] >= end

    def overlap(self, start: int, end: int) -> bool:
        """An empty range overlaps one that it lies strictly inside."""
        return self._reaches[bisect_right(self._starts, end - 1) - 1] > start
