"""What every kind of error has in common."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from .tables import ErrorTables
from .words import Words


class Edit(NamedTuple):
    """Write `wrong` in place of a range of `Words.text`."""

    start_char: int
    end_char: int
    wrong: str
    label: str


class ErrorKind(ABC):
    """One way to go wrong: where it happens, and what gets written."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        self.tables = tables
        self.random = random
        self.pairs = tables.word_pairs

    @abstractmethod
    def weight(self, word: str) -> float:
        """How prone a Han word or a comma is to this error, relative to other words."""

    @abstractmethod
    def edit(self, batch: Words, i: int) -> Edit | None:
        """An error at word `i`, or None if the attempt might have left correct text."""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability
