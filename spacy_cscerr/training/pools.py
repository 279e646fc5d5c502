"""The endless training data, as numbered pools of batches that worker processes make."""

from collections.abc import Iterator
from itertools import count
from random import Random

from torch.utils.data import DataLoader, Dataset

from ..corpus.mixture import Mixture
from ..runtime.workers import end_with_parent
from ..text.vocab import Vocabulary
from .targets import Targets, encode_rows

BATCHES_PER_POOL = 16  # rows are sorted by length within a pool
CHARS_PER_ROW = 48


class Pools(Dataset[list[Targets]]):
    """A pool depends only on its number, so any worker can make it, and a run can resume at it."""

    def __init__(self, mixture: Mixture, vocabulary: Vocabulary, batch_positions: int) -> None:
        self._mixture, self._vocabulary, self._size = mixture, vocabulary, batch_positions

    def __getitem__(self, number: int) -> list[Targets]:
        rows = self._mixture.draw(number, BATCHES_PER_POOL * self._size // CHARS_PER_ROW + 1)
        batches = list(encode_rows(rows, self._vocabulary, self._size))
        Random(number).shuffle(batches)
        return batches

    def stream(
        self, pool: int, batch: int, n_workers: int, for_gpu: bool
    ) -> Iterator[tuple[int, int, Targets]]:
        """The batches from a given one on, each after its two numbers. Workers start at once."""
        loader = DataLoader(
            self,
            batch_size=None,
            sampler=count(pool),
            collate_fn=list,  # arrays travel by pipe; tensors would need much shared memory
            num_workers=n_workers,
            worker_init_fn=end_with_parent,
            prefetch_factor=1 if n_workers else None,
            pin_memory=for_gpu,  # its thread also reads the pipe while the steps go on
        )
        return (
            (number, i, batches[i])
            for number, batches in enumerate(loader, pool)
            for i in range(batch if number == pool else 0, len(batches))
        )
