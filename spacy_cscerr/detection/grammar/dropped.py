"""Words that have lost an inner character, such as 图馆, found by their dictionary forms."""

from collections.abc import Iterator
from typing import NamedTuple

from ...text.segments import REACH, cut, word_edges_around
from ...types import MISSING
from ..batches import Batch
from ..statistics import Statistics
from .tags import Stretch


class Drop(NamedTuple):
    gap: Stretch
    char: str
    steps: range  # of what is left of the word
    gain: float  # in the log-probability of the words around it, with the character put back

    def covers(self, span: Stretch) -> bool:
        is_inside = self.steps.start <= span.start and span.end <= self.steps.stop
        return span.row == self.gap.row and is_inside


def find_drops(batch: Batch, statistics: Statistics) -> Iterator[Drop]:
    if not statistics.remains:
        return
    likelihood = statistics.log_probability
    for row, window in enumerate(batch.windows):
        text = window.text
        for last, (word, gap) in statistics.remains_automaton.iter(text):
            start, end = last + 2 - len(word), last + 1
            at = start + gap
            if at not in window.own or not {start, at, end} <= word_edges_around(text, start, end):
                continue
            before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
            whole, written = (cut(before + form + after) for form in (word, text[start:end]))
            if (gain := likelihood(whole) - likelihood(written)) > 0:
                span = Stretch(0, row, at + 1, at + 1, MISSING)
                yield Drop(span, word[gap], range(start + 1, end + 1), gain)
