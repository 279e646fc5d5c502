"""The endless training data, as numbered pools of batches."""

import multiprocessing
import os
import threading
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from random import Random
from typing import Any

from torch.utils.data import DataLoader, Dataset

from ..detection.batches import group_by_length
from ..noise import ErrorGenerator, ErrorTables
from ..text.vocab import STOPS, Vocabulary
from ..types import Passage
from .examples import WIDTHS, Example, encode_example
from .settings import Recipe
from .text_store import BLOCK_BYTES, BYTES_PER_CHAR, TextStore
from .vocabulary import NO_CHARACTER

BATCHES_PER_POOL = 24  # passages are sorted by length within a pool
BARE_SHARE = 0.1  # headings and chat end without a stop
UNKNOWN_SHARE = 0.02  # an unknown character is no error

# Shares of the passages, with the settings of their errors.
NOISE: list[tuple[float, dict[str, Any]]] = [
    (0.30, {"style": "learner", "typo_rate": 0.03, "grammar_rate": 0}),
    (0.30, {"style": "native", "typo_rate": 0.025, "grammar_rate": 0}),
    (0.25, {"style": "learner", "typo_rate": 0.01, "grammar_rate": 0.025}),
    (0.15, {"style": "native", "typo_rate": 0.005, "grammar_rate": 0.015}),
]


class Pools(Dataset[list[Example]]):
    """A pool depends only on its number, so any worker can make it, and a run can resume at it."""

    def __init__(
        self, store: TextStore, vocabulary: Vocabulary, tables: ErrorTables, recipe: Recipe
    ) -> None:
        self._store, self._vocabulary, self._tables = store, vocabulary, tables
        self._n_positions, self._seed = recipe.batch_positions, recipe.seed

    def __getitem__(self, number: int) -> list[Example]:
        random = Random(f"{self._seed} {number}")
        n_blocks = -(-BATCHES_PER_POOL * self._n_positions * BYTES_PER_CHAR // BLOCK_BYTES)
        texts = self._store.passages(range(number * n_blocks, (number + 1) * n_blocks))
        passages = self._corrupt([_vary(text, random) for text in texts], random)
        passages = [passage for passage in passages if len(passage.text) + 2 <= WIDTHS[-1]]
        random.shuffle(passages)
        widths = [WIDTHS[bisect_left(WIDTHS, len(passage.text) + 2)] for passage in passages]
        groups = list(group_by_length([width - 2 for width in widths], self._n_positions))
        random.shuffle(groups)
        return [
            encode_example(
                [passages[i] for i in group], self._vocabulary, widths[group[0]], self._n_positions
            )
            for group in groups
        ]

    def stream(
        self, pool: int, batch: int, n_workers: int, for_gpu: bool
    ) -> Iterator[tuple[int, int, Example]]:
        """The examples from a given one on, each with the numbers of its pool and batch."""
        # The pinning thread also reads the workers' pipe while the steps go on.
        loader = load_pools(self, n_workers, sampler=count(pool), pin_memory=for_gpu)
        for number, examples in enumerate(loader, pool):
            for i in range(batch if number == pool else 0, len(examples)):
                yield number, i, examples[i]

    @cached_property
    def _generators(self) -> list[ErrorGenerator]:
        return [ErrorGenerator(self._tables, **settings) for _, settings in NOISE]

    def _corrupt(self, texts: list[str], random: Random) -> list[Passage]:
        drawn = random.choices(self._generators, [share for share, _ in NOISE], k=len(texts))
        passages = []
        for generator in self._generators:
            generator.reseed(random.getrandbits(64))
            own = [text for text, chosen in zip(texts, drawn, strict=True) if chosen is generator]
            passages += generator.corrupt(own)
        return passages


def load_pools(pools: Dataset[list[Any]], n_workers: int, **options: Any) -> DataLoader[list[Any]]:
    return DataLoader(
        pools,
        batch_size=None,
        collate_fn=list,  # arrays travel by pipe; tensors would need much shared memory
        num_workers=n_workers,
        worker_init_fn=_end_with_parent,
        prefetch_factor=1 if n_workers else None,
        **options,
    )


def _end_with_parent(_: int) -> None:
    """After a killed run, a worker would wait for ever to hand over its last pool."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _vary(text: str, random: Random) -> str:
    if random.random() < BARE_SHARE:
        text = text.rstrip(STOPS)
    if random.random() < UNKNOWN_SHARE:
        at = random.randrange(len(text))
        text = text[:at] + chr(NO_CHARACTER) + text[at + 1 :]
    return text
