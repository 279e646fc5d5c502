"""The typos that lists find, where the network agrees that the context suits the list's word."""

from collections.abc import Iterator

import numpy as np

from ...text.merged import NAME_CHARS, find_merged_typos
from ...text.misspellings import find_misspellings
from ...text.segments import is_proper_noun
from ...types import SPELLING
from ..candidates import Candidate
from ..detector import Reading
from .rereading import IDIOM_LENGTH, Typos

SCORE = 0.95
# In log-probability, of the right character over the written one. An idiom needs none: a form so
# long is no accident, even if the network has learnt it wrong.
MIN_GAIN = 2.0
MIN_WORD_COUNT = 20  # of a word that could also be a name
MIN_WORD_FIT = -6.0  # and the log-probability of its least expected character


def find_listed_typos(reading: Reading) -> list[Typos]:
    return [
        {typo.start: typo for typo in (*_misspelt(reading, row), *_merged(reading, row))}
        for row in range(len(reading.batch.windows))
    ]


def _misspelt(reading: Reading, row: int) -> Iterator[Candidate]:
    detector, batch, _, states = reading
    window = batch.windows[row]
    for i, right, length in find_misspellings(window.text):
        ids = batch.vocabulary.encode(right).astype(np.int64)
        [fit] = detector.run("fit", states.expected[i + 1, [row]], ids)
        gain = fit[0, 0] - states.fit[i + 1, row, 0]
        if length >= IDIOM_LENGTH or gain >= MIN_GAIN:
            yield Candidate(i, i + 1, SPELLING, SCORE, right, confident=True)


def _merged(reading: Reading, row: int) -> Iterator[Candidate]:
    detector, batch, _, states = reading
    window = batch.windows[row]
    if not window.traditional:
        return
    for i, right, place in find_merged_typos(window.written, window.text):
        word = window.text[place.start : place.stop]
        may_be_name = window.written[i] in NAME_CHARS and (
            detector.statistics.word_counts.get(word, 0) < MIN_WORD_COUNT
            or is_proper_noun(word)
            or states.fit[place.start + 1 : place.stop + 1, row, 0].min() < MIN_WORD_FIT
        )
        if window.is_traditional_at(i) and not may_be_name:
            yield Candidate(i, i + 1, SPELLING, SCORE, right, confident=True, is_traditional=True)
