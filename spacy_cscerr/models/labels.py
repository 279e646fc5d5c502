"""Gold errors as a network sees them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..detection.batches import Batch, group_by_length
from ..detection.engine import windows_of
from ..text.vocab import N_SPECIAL, PAD, Vocabulary
from ..text.windows import Window
from ..types import Errors, Passage, TextError

if TYPE_CHECKING:
    from spacy.tokens import Doc


def labelled_batches(
    docs: Sequence["Doc"] | Sequence[Passage], gold: Errors, vocabulary: Vocabulary, size: int
) -> Iterator[tuple[Batch, Errors]]:
    """Batches of about `size` positions, each with the errors of its windows."""
    owners, windows = windows_of(doc.text for doc in docs)
    for group in group_by_length([len(window.text) for window in windows], size):
        batch = Batch([windows[i] for i in group], vocabulary)
        yield batch, [errors_in(windows[i], gold[owners[i]]) for i in group]


def errors_in(window: Window, errors: list[TextError]) -> list[TextError]:
    """The gold errors of a window as its model sees them: positions, and Simplified script."""
    local = []
    for error in errors:
        if positions := window.positions(error.start_char, error.end_char):
            suggestions = [window.simplify(*positions, text) for text in error.suggestions[:1]]
            local.append(TextError(*positions, error.label, suggestions=suggestions))
    return local


def typo_answers(batch: Batch, gold: Errors) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """(steps, batch): the id that belongs there, or PAD if unknown; and the typos."""
    right = np.where(batch.in_text, batch.chars, PAD)
    is_typo = np.zeros_like(batch.in_text)
    for row, errors in enumerate(gold):
        for error in errors:
            steps = slice(error.start_char + 1, error.end_char + 1)
            answer = batch.vocabulary.encode("".join(error.suggestions))
            right[steps, row] = answer if len(answer) == len(right[steps]) else PAD
            is_typo[steps, row] = right[steps, row] != batch.chars[steps, row]
    right[right < N_SPECIAL] = PAD
    return right, is_typo
