"""An endless mixture as batches, made by worker processes."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from torch.utils.data import IterableDataset, get_worker_info

from ..corpus.stream import mix_passages
from ..detection.batches import Batch
from ..models.labels import labelled_batches
from ..pretraining.pools import BATCHES_PER_POOL, load_pools
from ..text.vocab import Vocabulary
from ..types import Errors
from .stage import Stage

Labelled = tuple[Batch, Errors]


class _Pools(IterableDataset[list[Labelled]]):
    def __init__(self, folder: Path, stage: Stage, vocabulary: Vocabulary) -> None:
        self._folder, self._stage, self._vocabulary = folder, stage, vocabulary

    def __iter__(self) -> Iterator[list[Labelled]]:
        worker: Any = get_worker_info()
        random = Random(f"{self._stage.seed} {worker.id if worker else 0}")
        size, pool, n_chars = self._stage.batch_positions, [], 0
        for passage in mix_passages(self._folder, self._stage.sources, random.getrandbits(32)):
            pool.append(passage)
            if (n_chars := n_chars + len(passage.text)) >= BATCHES_PER_POOL * size:
                batches = list(
                    labelled_batches(pool, [p.errors for p in pool], self._vocabulary, size)
                )
                random.shuffle(batches)
                yield batches
                pool, n_chars = [], 0


def stream_batches(
    folder: Path, stage: Stage, vocabulary: Vocabulary, n_workers: int
) -> Iterator[Labelled]:
    """The workers start at once, and read the corpus while the caller builds its networks."""
    loader = load_pools(_Pools(folder, stage, vocabulary), n_workers)
    return chain.from_iterable(iter(loader))
