"""Passages with errors as the arrays of one training step."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..detection.batches import Batch
from ..detection.grammar.tags import INSIDE, encode_tags
from ..models.lattice import PRETRAINED_TAGS
from ..text.vocab import N_SPECIAL, PAD, Vocabulary
from ..text.windows import Window
from ..types import MISSING, SELECTION, SPELLING, Passage

# Steps of a batch. With few shapes, a GPU can reuse its memory and its kernel choices.
WIDTHS = (*range(16, 64, 4), *range(64, 129, 8), 144)
POSITIONS_PER_WRONG, POSITIONS_PER_GAP = 16, 48  # room for several times the usual number


class Example(NamedTuple):
    """Arrays or tensors, whose shapes depend on nothing but the width and the batch size.

    Attributes:
        chars, ending, starting, in_text, lengths: The encoder's inputs.
        tags, counted: (steps, batch, tags): the targets, and which of them count.
        right: (steps, batch): the character that belongs there, or PAD if no single one does.
        wrong, gaps: (2, slots): flat positions, and the characters to write and to insert there.
    """

    chars: Any
    ending: Any
    starting: Any
    in_text: Any
    lengths: Any
    tags: Any
    counted: Any
    right: Any
    wrong: Any
    gaps: Any


def encode_example(
    passages: Sequence[Passage], vocabulary: Vocabulary, width: int, n_positions: int
) -> Example:
    """Passages of up to `width - 2` characters; empty rows follow them if they are too few."""
    rows = [*passages, *[Passage("")] * (max(1, n_positions // width) - len(passages))]
    offsets = np.arange(width)
    windows = [Window(p.text, p.text, p.text, offsets, range(len(p.text)), False) for p in rows]
    batch = Batch(windows, vocabulary)
    targets, weights = encode_tags(batch, [passage.errors for passage in rows])
    columns = [INSIDE[SELECTION if tag == SPELLING else tag] for tag in PRETRAINED_TAGS]
    tags, counted = targets[..., columns] > 0, weights[..., columns] > 0
    counted[:, len(passages) :] = False
    is_typo = tags[..., PRETRAINED_TAGS.index(SPELLING)]
    is_typo[:] = False
    right = np.where(batch.in_text, batch.chars, PAD)
    lost = np.full_like(right, PAD)
    for row, passage in enumerate(passages):
        for error in passage.errors:
            start, end = error.start_char + 1, error.end_char + 1
            answer = vocabulary.encode(error.suggestions[0])
            if error.label == MISSING:
                lost[start, row] = answer[0]
            fits = error.label in (SPELLING, SELECTION) and len(answer) == end - start
            right[start:end, row] = answer if fits else PAD
            is_typo[start:end, row] = error.label == SPELLING
    right[right < N_SPECIAL] = PAD
    lost[lost < N_SPECIAL] = PAD

    def widen(array: NDArray[Any]) -> NDArray[Any]:
        # Half the bytes pass from the workers to the GPU.
        narrow = array.astype(np.int32) if array.dtype == np.int64 else array
        return np.pad(narrow, [(0, width - len(array))] + [(0, 0)] * (array.ndim - 1))

    *inputs, lengths = batch.inputs
    return Example._make(
        [
            *map(widen, inputs),
            lengths,
            *map(widen, (tags, counted, right)),
            _slots(widen(np.where(right != batch.chars, right, PAD)), POSITIONS_PER_WRONG),
            _slots(widen(lost), POSITIONS_PER_GAP),
        ]
    )


def _slots(answers: NDArray[np.int32], positions_per_slot: int) -> NDArray[np.int64]:
    """The positions that have an answer, then others to fill a fixed number of slots."""
    flat = answers.ravel()
    at = np.argsort(flat == PAD, kind="stable")[: flat.size // positions_per_slot + 1]
    return np.stack([at, flat[at]])
