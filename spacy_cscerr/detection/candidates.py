"""A possible error in a window: what each source proposes, and what becomes a finding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..text.windows import Window
from ..types import TextError

MIN_CHANCE = 0.02  # of a suggestion other than the first, for a profile to weigh it


class Candidate(NamedTuple):
    """As a `TextError`, but for positions in the window, and suggestions in Simplified script.

    Attributes:
        is_traditional: The suggestions are Traditional characters that Simplified script merges.
        chances: The network's, that each suggestion mends the text. What a list proposes has none.
    """

    start: int
    end: int
    label: str
    score: float
    suggestions: Sequence[str]
    confident: bool = False
    is_traditional: bool = False
    chances: Sequence[float] = ()

    def finding(self, window: Window) -> TextError:
        suggestions = list(self.suggestions)
        error = window.error(*self[:4], suggestions, self.confident)
        if self.is_traditional:
            return replace(error, suggestions=suggestions, confident=self.confident)
        return error
