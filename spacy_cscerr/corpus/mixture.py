"""An endless mixture of labelled passages and of correct text with fresh errors."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import gcd
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from ..errors import InputError
from ..noise import ErrorGenerator, ErrorTables
from ..types import TASKS, Gold, Passage, Task
from .jsonl import read_passages
from .variation import as_typed, in_taiwan_words, mend_some, tells_particles

logger = logging.getLogger("spacy")

GOLDEN_RATIO = 0.6180339887
CHUNK_BYTES = 1 << 22

Row = tuple[Passage, tuple[Task, ...], bool]  # with the last two fields of its `Gold`


@dataclass
class Source:
    """One ingredient of a mixture; docs/training.md explains each setting."""

    share: float
    files: Sequence[str] = ("text/*.txt",)
    noise: dict[str, Any] | None = None
    varied: float = 0.0
    as_written: bool = False
    taiwan: bool = False
    optional: bool = False


class Lines:
    """A UTF-8 file of correct text. Only the place of each line is kept in memory."""

    def __init__(self, path: Path) -> None:
        self._path, starts, end = path, [np.zeros(1, np.int64)], 0
        with path.open("rb") as file:
            self._tells_particles = tells_particles(file.read(CHUNK_BYTES).decode(errors="ignore"))
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                starts.append(np.flatnonzero(np.frombuffer(chunk, np.uint8) == ord("\n")) + end + 1)
                end += len(chunk)
        edges = np.concatenate([*starts, [end + 1]])
        self._starts = edges[:-1][np.diff(edges) > len("\r\n")]

    def __len__(self) -> int:
        return len(self._starts)

    def take(self, numbers: Sequence[int]) -> Iterator[Row]:
        with self._path.open("rb", buffering=1024) as file:
            for start in self._starts[list(numbers)].tolist():
                file.seek(start)
                yield Passage(file.readline().decode().strip()), TASKS, self._tells_particles


class Labelled(list[Passage]):
    """A file of passages. Its folder, such as spelling/, tells which errors it vouches for."""

    def __init__(self, path: Path, for_noise: bool) -> None:
        super().__init__(read_passages(path))
        self._tasks = tuple(task for task in TASKS if task == path.parent.name) or TASKS
        if for_noise:
            self[:] = [Passage(t) for p in self if (t := p.correction if p.errors else p.text)]
        right = "\n".join(passage.correction or passage.text for passage in self)
        self._tells_particles = not for_noise or tells_particles(right)

    def take(self, numbers: Sequence[int]) -> Iterator[Row]:
        return ((self[i], self._tasks, self._tells_particles) for i in numbers)


class Mixture:
    """Draws rows in numbered rounds. A round depends on nothing but its number and the seed."""

    def __init__(
        self,
        folder: Path,
        sources: Mapping[str, Mapping[str, Any]],
        seed: int | str,
        tables: str = "",
    ) -> None:
        self._seed, self._ingredients = seed, []
        read = cache(lambda f, noisy: Lines(f) if f.suffix == ".txt" else Labelled(f, noisy))
        for name, settings in sources.items():
            try:
                source = Source(**settings)
                paths = sorted({file for pattern in source.files for file in folder.glob(pattern)})
                files = [read(f, source.noise is not None and not source.as_written) for f in paths]
                logger.info("Training source %s: %d rows", name, n_rows := sum(map(len, files)))
                if source.share > 0 and n_rows:
                    random = Random(f"{seed} {name}")
                    self._ingredients.append(_Ingredient(source, files, random, tables))
            except TypeError as error:
                raise InputError(f"The training source {name}: {error}") from error
            if source.share > 0 and not n_rows and not source.optional:
                raise InputError(
                    f"The training source {name} finds nothing in {folder} for "
                    f"{', '.join(source.files)}. Convert the corpora, or mark it optional."
                )
        if not self._ingredients:
            raise InputError(
                f"{folder} holds no training data; `spacy project run convert` writes it."
            )

    def draw(self, number: int, n_rows: int) -> list[Gold]:
        """Round `number`, of about `n_rows` rows, in random order."""
        random, rows = Random(f"{self._seed} {number}"), []
        total = sum(part.source.share for part in self._ingredients)
        for part in self._ingredients:
            size = n_rows * part.source.share / total
            rows += part.draw(range(round(number * size), round((number + 1) * size)), random)
        random.shuffle(rows)
        return rows


class _Ingredient:
    def __init__(self, source: Source, files: list[Any], random: Random, tables: str) -> None:
        self.source, self._files = source, files
        self._edges = np.cumsum([0, *map(len, files)])
        n_rows = int(self._edges[-1])
        # Such a stride takes every row once in a pass, and spreads any run of them over the files.
        self._stride = next(n for n in count(round(n_rows * GOLDEN_RATIO)) if gcd(n, n_rows) == 1)
        self._first = random.randrange(n_rows)
        settings = dict(source.noise or {})
        tables = settings.pop("tables", None) or tables
        self._generator = (
            None if source.noise is None else ErrorGenerator(read_tables(tables), **settings)
        )

    def draw(self, turns: range, random: Random) -> list[Gold]:
        n_rows, source = int(self._edges[-1]), self.source
        rows: list[Row] = []
        numbers = np.sort([(self._first + turn * self._stride) % n_rows for turn in turns])
        groups = np.split(numbers.astype(int), np.searchsorted(numbers, self._edges[1:-1]))
        for file, first, group in zip(self._files, self._edges[:-1], groups, strict=True):
            rows += file.take(group - first) if len(group) else ()
        drawn = [(passage, random.random() < source.varied) for passage, *_ in rows]
        if self._generator:
            texts = [as_typed(p.text, random) if is_varied else p.text for p, is_varied in drawn]
            self._generator.reseed(random.getrandbits(64))
            passages = self._generator.corrupt(
                [*map(in_taiwan_words, texts)] if source.taiwan else texts
            )
        else:
            passages = [mend_some(p, random) if is_varied else p for p, is_varied in drawn]
        noisy_tasks = () if source.as_written else TASKS
        return [
            Gold(passage.text, passage.errors, noisy_tasks if self._generator else tasks, tells)
            for passage, (_, tasks, tells) in zip(passages, rows, strict=True)
        ]


@cache
def read_tables(path: str) -> ErrorTables:
    return ErrorTables.from_disk(path) if path else ErrorTables.bundled()
