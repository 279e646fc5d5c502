"""The rows that a reader could not use."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class SkippedRow:
    path: Path
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.reason}"


# Readers append to such a list and carry on, so that one bad row doesn't cost a whole corpus.
Skipped = list[SkippedRow]
