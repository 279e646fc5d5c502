"""Grammar errors as tags at each position, and tags as the likeliest spans.

For R, S and W, a span from i to j has the probability

    starts[i] × continues[i] × ... × continues[j - 1] × (1 - continues[j]),

so that overlapping errors of different types, and adjacent ones of the same, can be told apart.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...types import GRAMMAR_LABELS, MISSING, SELECTION, SPELLING, WORD_ORDER, TextError
from ..batches import Batch

SPAN_LABELS = GRAMMAR_LABELS[1:]
INSIDE = {label: column for column, label in enumerate(GRAMMAR_LABELS)}
STARTS = {MISSING: 0} | {label: 4 + i for i, label in enumerate(SPAN_LABELS)}
CONTINUES = {label: 7 + i for i, label in enumerate(SPAN_LABELS)}
PIVOT = 10  # the character of a W span that belongs at its front
TYPO = 11
MAX_SPAN = 16


class Stretch(NamedTuple):
    """Steps of a batch's row; `start == end` for a gap before `start`."""

    score: float
    row: int
    start: int
    end: int
    label: str
    probability: float = 1.0  # the network's own, where `score` is the calibrator's


def label_of(error: TextError) -> str:
    return SELECTION if error.label == SPELLING else error.label


def find_spans(batch: Batch, tags: NDArray[Any], floor: float) -> list[Stretch]:
    """Spans of Han characters that reach `floor`, given the tags' probabilities."""
    spans = list(_gaps(batch, tags, floor))
    for label in SPAN_LABELS:
        spans += _stretches(batch, tags, floor, label)
    return spans


def choose_spans(spans: Iterable[Stretch]) -> list[Stretch]:
    """The best of each run of overlapping spans of one type."""
    chosen: list[Stretch] = []
    taken: set[tuple[int, str, int]] = set()
    for span in sorted(spans, reverse=True):
        places = {(span.row, span.label, step) for step in range(span.start, span.end)}
        if taken.isdisjoint(places):
            chosen.append(span)
            taken |= places
    return chosen


def _gaps(batch: Batch, tags: NDArray[Any], threshold: float) -> Iterator[Stretch]:
    after_han = np.roll(batch.is_han, 1, axis=0)
    possible = batch.owned & (batch.is_han | after_han & batch.is_stop)
    missing = tags[..., STARTS[MISSING]]
    for step, row in np.argwhere(possible & (missing >= threshold)).tolist():
        yield Stretch(float(missing[step, row]), row, step, step, MISSING)


def _stretches(batch: Batch, tags: NDArray[Any], threshold: float, label: str) -> Iterator[Stretch]:
    starts = tags[..., STARTS[label]]
    steps, rows = np.nonzero(batch.is_han & batch.owned & (starts >= threshold))
    if not len(steps):
        return
    ahead = np.minimum(steps[:, None] + np.arange(MAX_SPAN), len(tags) - 1), rows[:, None]
    continues = tags[..., CONTINUES[label]][ahead]
    p_length = (1 - continues) * np.cumprod(batch.is_han[ahead], axis=1)
    p_length[:, 1:] *= np.cumprod(continues[:, :-1], axis=1)
    if label == WORD_ORDER:
        p_length[:, 0] = 0
    lengths, probabilities = p_length.argmax(axis=1) + 1, starts[steps, rows] * p_length.max(axis=1)
    for i in np.flatnonzero((probabilities >= threshold) & (probabilities > 0)):
        start = int(steps[i])
        yield Stretch(float(probabilities[i]), int(rows[i]), start, start + int(lengths[i]), label)
