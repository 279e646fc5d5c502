"""The rows that a reader could not use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class SkippedRow(NamedTuple):
    path: Path
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.reason}"


# Readers append to such a list and carry on, so that one bad row doesn't cost a whole corpus.
Skipped = list[SkippedRow]


@contextmanager
def skipping(skipped: Skipped, path: Path, line: int) -> Iterator[None]:
    """A ValueError in the block is the reason why that row is skipped."""
    try:
        yield
    except ValueError as problem:
        skipped.append(SkippedRow(path, line, str(problem)))
