"""Gold errors as the arrays that a network learns from."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..detection.batches import Batch, group_by_length
from ..detection.grammar.phrases import MAX_SUGGESTION
from ..detection.grammar.tags import CONTINUES, INSIDE, PIVOT, STARTS, TYPO, label_of
from ..text.variants import PARTICLES
from ..text.vocab import N_SPECIAL, PAD, Vocabulary
from ..text.windows import Window, split_windows
from ..types import MISSING, N_TAGS, SELECTION, SPELLING, WORD_ORDER, Gold, TextError

TYPO_PHRASE_STRIDE = 5  # typos are many, and teach only that a suggestion may end at once


class Targets(NamedTuple):
    """A batch, as arrays or tensors of (steps, batch, ...). PAD stands for no known character.

    Attributes:
        chars, ending, starting, in_text, lengths, repeats: The network's inputs.
        tags, counted: The tags, and which of them are known.
        right: The one character that belongs there.
        replacement, insertion: The first character to write in its place, and before it.
        phrases: (rows, 6): flat positions of an error's start and end and of the next character,
            the two `chars` of `Tagger.extend`, and that next character.
        n_answers: (2,), on the host: how many replacements and insertions there are.
    """

    chars: Any
    ending: Any
    starting: Any
    in_text: Any
    lengths: Any
    repeats: Any
    tags: Any
    counted: Any
    right: Any
    replacement: Any
    insertion: Any
    phrases: Any
    n_answers: Any


def encode_rows(rows: Sequence[Gold], vocabulary: Vocabulary, size: int) -> Iterator[Targets]:
    """Batches of about `size` positions."""
    windows = [(window, row) for row in rows for window in split_windows(row.text)]
    for group in group_by_length([len(window.text) for window, _ in windows], size):
        own, gold = zip(*(windows[i] for i in group), strict=True)
        yield _encode(Batch(own, vocabulary), gold)


def errors_in(window: Window, errors: Sequence[TextError]) -> list[TextError]:
    """The gold errors of a window as its model sees them: positions, and Simplified script."""
    local = []
    for error in errors:
        if positions := window.positions(error.start_char, error.end_char):
            suggestions = [window.simplify(*positions, text) for text in error.suggestions[:1]]
            local.append(TextError(*positions, error.label, suggestions=suggestions))
    return local


def _encode(batch: Batch, gold: Sequence[Gold]) -> Targets:
    n_rows = len(gold)
    tags, counted = np.zeros((2, *batch.chars.shape, N_TAGS), bool)
    has_grammar = np.array(["grammar" in row.tasks for row in gold])
    counted[..., : min(CONTINUES.values())] = (batch.in_text & has_grammar)[..., None]
    counted[batch.lengths - 1, np.arange(n_rows), STARTS[MISSING]] = has_grammar
    counted[..., TYPO] = batch.in_text & [bool(row.tasks) for row in gold]
    right = np.where(counted[..., TYPO], batch.chars, PAD).astype(np.int16)
    replacement, insertion = np.zeros((2, *right.shape), np.int16)
    phrases = []
    for i, (window, row) in enumerate(zip(batch.windows, gold, strict=True)):
        for error in errors_in(window, row.errors) if row.tasks else ():
            label, start, end = label_of(error), error.start_char + 1, error.end_char + 1
            answer = batch.vocabulary.encode("".join(error.suggestions))
            fits = label == SELECTION and len(answer) == end - start
            right[start:end, i] = answer if fits else PAD
            if error.label == SPELLING:
                tags[start:end, i, TYPO] = right[start:end, i] != batch.chars[start:end, i]
                replacement[start:end, i] = right[start:end, i] * tags[start:end, i, TYPO]
            elif label == SELECTION and "spelling" not in row.tasks:
                counted[start:end, i, TYPO] = False  # the CGED scheme doesn't single out typos
            if not has_grammar[i]:
                continue
            _tag_span(tags[:, i], counted[:, i], error, window.text)
            if label in (MISSING, SELECTION) and 0 < len(answer) <= MAX_SUGGESTION:
                (insertion if label == MISSING else replacement)[start, i] = answer[0]
                if error.label != SPELLING or start % TYPO_PHRASE_STRIDE == 0:
                    for n, following in enumerate([*answer[1:], PAD], 1):
                        step = min(start + n, end)
                        places = (at * n_rows + i for at in (start, end, step))
                        written = batch.chars[step, i] if step < end else PAD
                        phrases.append([*places, answer[n - 1], written, following])
    particles = batch.vocabulary.encode(PARTICLES)
    loose = np.isin(batch.chars, particles) & np.isin(right, particles)
    loose &= [not row.tells_particles for row in gold]
    for column in (TYPO, INSIDE[SELECTION], STARTS[SELECTION]):
        counted[loose, column] = False
    right[loose] = PAD
    for ids in (right, replacement, insertion):
        ids[ids < N_SPECIAL] = PAD
    # Narrow types: these pass from worker processes to a GPU.
    types = np.int16, np.int32, np.int32, bool, np.int32, bool
    inputs = (x.astype(narrow) for x, narrow in zip(batch.inputs, types, strict=True))
    n_answers = np.count_nonzero([replacement, insertion], axis=(1, 2))
    answers = right, replacement, insertion, np.array(phrases, np.int64).reshape(-1, 6)
    return Targets._make([*inputs, tags, counted, *answers, n_answers])


def _tag_span(tags: NDArray[Any], counted: NDArray[Any], error: TextError, text: str) -> None:
    label, start, end = label_of(error), error.start_char + 1, error.end_char + 1
    tags[start, STARTS[label]] = True
    if label == MISSING:
        return
    tags[start:end, INSIDE[label]] = tags[start : end - 1, CONTINUES[label]] = True
    counted[start:end, CONTINUES[label]] = True
    if label == WORD_ORDER and error.suggestions:
        written, right = text[start - 1 : end - 1], error.suggestions[0]
        if len(right) == len(written) and (pivot := (written * 2).find(right)) > 0:
            tags[start + pivot, PIVOT] = counted[start + 1 : end, PIVOT] = True
