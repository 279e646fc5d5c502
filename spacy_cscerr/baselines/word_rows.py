"""A tagged document as rows of words, and errors as labels on those words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError
from ..text.script import is_han
from ..text.windows import Window, split_windows

if TYPE_CHECKING:
    from spacy.tokens import Doc

# No segmenter leaves this many different characters single without finding one longer word.
MANY_CHARACTERS = 30
HOW_TO_TAG = (
    "Add it after a word segmenter and a tagger: `spacy-cscerr add-tagger` does that with "
    "zh_core_web_sm (`python -m spacy download zh_core_web_sm`)."
)


@dataclass(frozen=True, slots=True)
class WordRow:
    """The words of a window. Word i covers the positions from `bounds[i]` to `bounds[i + 1]`."""

    window: Window
    bounds: list[int]
    tags: list[str]

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def words(self) -> list[str]:
        return [self.window.text[start:end] for start, end in pairwise(self.bounds)]

    def words_at(self, start: int, end: int) -> slice:
        """The words that these positions touch. A gap goes to the word after it, if any."""
        first = bisect_right(self.bounds, start) - 1
        return slice(first, min(len(self), max(first + 1, bisect_left(self.bounds, end))))


def read_words(docs: Sequence["Doc"]) -> list[list[WordRow]]:
    """The rows of each document, from its own tokens and fine-grained tags."""
    rows = [[*_rows_of(doc)] for doc in docs]
    if all(len(row) == len(row.window.text) for own in rows for row in own):
        chars = {char for own in rows for row in own for char in row.window.text}
        if sum(map(is_han, chars)) >= MANY_CHARACTERS:
            raise InputError(f"The Bi-LSTM diagnoser needs words, not characters. {HOW_TO_TAG}")
    return rows


def _rows_of(doc: "Doc") -> list[WordRow]:
    windows = split_windows(doc.text)
    if not windows:
        return []
    token_starts, tag_keys = doc.to_array(["IDX", "TAG"]).T
    if not tag_keys.any():
        raise InputError(f"The Bi-LSTM diagnoser needs words with `token.tag_`. {HOW_TO_TAG}")
    token_starts, strings, rows = token_starts.astype(np.int64), doc.vocab.strings, []
    for window in windows:
        tokens = np.searchsorted(token_starts, window.offsets, "right") - 1
        tokens, starts = np.unique(tokens, return_index=True)
        tags = [strings[key] for key in tag_keys[tokens].tolist()]
        rows.append(WordRow(window, [*starts.tolist(), len(window.text)], tags))
    return rows
