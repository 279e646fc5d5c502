"""Weighted random draws."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from random import Random


class Choice:
    """Strings to draw from in proportion to their weights."""

    __slots__ = ("_cumulative", "_options", "total")

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._options = list(weights)
        self._cumulative = list(accumulate(weights.values()))
        self.total = self._cumulative[-1] if weights else 0.0

    def draw(self, random: Random) -> str:
        """One of the strings, or "" if there are none."""
        if not self.total:
            return ""
        point = random.random() * self.total
        return self._options[bisect(self._cumulative, point, 0, len(self._options) - 1)]


class Choices(dict[str, Choice]):
    """A `Choice` for each row of a table, made on first use; an empty one for other keys."""

    def __init__(self, table: Mapping[str, Mapping[str, float]]) -> None:
        self._table = table

    def __missing__(self, key: str) -> Choice:
        if key not in self._table:
            return _NOTHING
        self[key] = Choice(self._table[key])
        return self[key]


_NOTHING = Choice({})
