"""Grammar errors as tags at each position, and tags as the likeliest spans.

For R, S and W, a span from i to j has the probability

    starts[i] × continues[i] × ... × continues[j - 1] × (1 - continues[j]),

so that overlapping errors of different types, and adjacent ones of the same, can be told apart.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..types import GRAMMAR_LABELS, MISSING, SELECTION, SPELLING, WORD_ORDER, TextError
from .batches import Batch
from .checker import Errors

SPAN_LABELS = GRAMMAR_LABELS[1:]
INSIDE = {label: column for column, label in enumerate(GRAMMAR_LABELS)}
STARTS = {MISSING: 0} | {label: 4 + i for i, label in enumerate(SPAN_LABELS)}
CONTINUES = {label: 7 + i for i, label in enumerate(SPAN_LABELS)}
PIVOT = 10  # the character of a W span that belongs at its front
PRETRAINED_AS = (*GRAMMAR_LABELS, *SPAN_LABELS, None, None, None, None)
MAX_SPAN = 16
# Errors a character in the rest of the window at which a span's odds are halved.
HALVING_RATE = 0.01
PRIOR_CHARS = 5  # imagined characters at that rate, which steady the estimate in a short window


class Span(NamedTuple):
    """Steps of a batch's row; `start == end` for a gap before `start`."""

    score: float
    row: int
    start: int
    end: int
    label: str
    probability: float = 1.0  # before `_weigh_by_context`


def label_of(error: TextError) -> str:
    return SELECTION if error.label == SPELLING else error.label


def encode_tags(batch: Batch, gold: Errors) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Targets, and which of them count, both (steps, batch, tags)."""
    targets, counted = np.zeros((2, *batch.chars.shape, len(PRETRAINED_AS)), np.float32)
    counted[..., : min(CONTINUES.values())] = batch.in_text[..., None]
    counted[batch.lengths - 1, np.arange(len(gold)), STARTS[MISSING]] = 1
    for row, errors in enumerate(gold):
        for error in errors:
            label, start, end = label_of(error), error.start_char + 1, error.end_char + 1
            targets[start, row, STARTS[label]] = 1
            if label == MISSING:
                continue
            targets[start:end, row, INSIDE[label]] = 1
            targets[start : end - 1, row, CONTINUES[label]] = 1
            counted[start:end, row, CONTINUES[label]] = 1
            if label == WORD_ORDER and error.suggestions:
                written, right = batch.windows[row].text[start - 1 : end - 1], error.suggestions[0]
                if len(right) == len(written) and (pivot := (written * 2).find(right)) > 0:
                    targets[start + pivot, row, PIVOT] = 1
                    counted[start + 1 : end, row, PIVOT] = 1
    return targets, counted


def decode_spans(batch: Batch, tags: NDArray[Any], threshold: float) -> list[Span]:
    """Spans of Han characters that reach `threshold`, given the tags' probabilities."""
    candidates = list(_gaps(batch, tags, threshold))
    for label in SPAN_LABELS:
        candidates += _stretches(batch, tags, threshold, label)
    chosen: list[Span] = []
    taken: set[tuple[int, str, int]] = set()
    for span in sorted(_weigh_by_context(batch, tags, candidates), reverse=True):
        places = {(span.row, span.label, step) for step in range(span.start, span.end)}
        if span.score >= threshold and taken.isdisjoint(places):
            chosen.append(span)
            taken |= places
    return chosen


def _weigh_by_context(batch: Batch, tags: NDArray[Any], spans: list[Span]) -> Iterator[Span]:
    """Lower the odds of a span whose window reads cleanly otherwise.

    In fluent writing, a phrase that surprises the model is far more often rare than wrong.
    """
    p_error = tags[..., list(STARTS.values())].sum(axis=-1) * batch.in_text
    errors_upto = p_error.cumsum(axis=0)
    for span in spans:
        n_chars = int(batch.lengths[span.row]) - 2
        before, last = max(0, span.start - 3), min(n_chars, span.end + 1)
        upto = errors_upto[:, span.row]
        n_errors = float(upto[n_chars] - upto[last] + upto[before]) + HALVING_RATE * PRIOR_CHARS
        rate = n_errors / (n_chars - last + before + PRIOR_CHARS)
        weighed = span.score * rate / (rate + HALVING_RATE)
        yield span._replace(score=weighed / (weighed + 1 - span.score), probability=span.score)


def _gaps(batch: Batch, tags: NDArray[Any], threshold: float) -> Iterator[Span]:
    after_han = np.roll(batch.is_han, 1, axis=0)
    possible = batch.owned & (batch.is_han | after_han & batch.is_stop)
    missing = tags[..., STARTS[MISSING]]
    for step, row in np.argwhere(possible & (missing >= threshold)).tolist():
        yield Span(float(missing[step, row]), row, step, step, MISSING)


def _stretches(batch: Batch, tags: NDArray[Any], threshold: float, label: str) -> Iterator[Span]:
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
        yield Span(float(probabilities[i]), int(rows[i]), start, start + int(lengths[i]), label)
