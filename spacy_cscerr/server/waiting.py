"""Short texts that wait for a thread, and which of them had best share the next batch."""

from dataclasses import dataclass
from itertools import accumulate, combinations

from ..text.windows import MAX_WINDOW

# What a batch costs beyond its rows, as measured: so many characters, and this part of a row.
BATCH_COST, ROW_COST = 27, 0.4


@dataclass
class _Entry[Item]:
    item: Item
    length: int
    n_turns_missed: int = 0


class Waiting[Item]:
    def __init__(self) -> None:
        self._entries: list[_Entry[Item]] = []

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, item: Item, n_characters: int) -> None:
        self._entries.append(_Entry(item, min(n_characters, MAX_WINDOW)))

    def take_batch(self) -> list[Item]:
        """The texts of neighbouring lengths that waste the least each, since a batch is padded to
        its longest. A missed turn outweighs a wasted character, so that none waits for long."""
        entries = sorted(self._entries, key=lambda entry: entry.length)
        sums = [0, *accumulate(entry.length for entry in entries)]
        missed = [entry.n_turns_missed for entry in entries]

        def loss(edges: tuple[int, int]) -> float:
            start, end = edges
            cost = BATCH_COST + entries[end - 1].length * (end - start + ROW_COST)
            return (cost - sums[end] + sums[start]) / (end - start) - max(missed[start:end])

        start, end = min(combinations(range(len(sums)), 2), key=loss)
        self._entries = entries[:start] + entries[end:]
        for entry in self._entries:
            entry.n_turns_missed += 1
        return [entry.item for entry in entries[start:end]]
