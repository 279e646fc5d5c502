"""Characters to ids, and the lexicon words that the ids spell."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .script import HAN_END, HAN_START, code_points

PAD, UNK, BOS, EOS = range(4)
N_SPECIAL = 4
WORD_LENGTHS = (2, 3, 4)
KEY_BASE = 1 << 14  # above the number of characters, so a word's ids pack into one integer
ASTRAL = 0x10000

Ids = NDArray[np.int64]

STOPS = "，。、；：！？"
_FULL_WIDTH = str.maketrans(",;:!?", "，；：！？")
_SAME_AS = {"「": "“", "」": "”", "『": "‘", "』": "’", "妳": "你"}


def _fold(char: str) -> str:
    normal = unicodedata.normalize("NFKC", char)
    char = normal if len(normal) == 1 else char
    if char.isspace():
        return " "
    if char.isascii() and char.isalnum():
        return "0" if char.isdigit() else "a"
    return _SAME_AS.get(char, char)


@cache
def _folding() -> NDArray[np.uint32]:
    table = np.arange(ASTRAL + 1, dtype=np.uint32)
    # Han, Hangul and private-use characters fold to themselves; skipping them saves start-up time.
    for point in (*range(0x3400), *range(0xF900, ASTRAL), *map(ord, _SAME_AS)):
        table[point] = ord(_fold(chr(point)))
    return table


def fold(text: str) -> NDArray[np.uint32]:
    """Code points with widths and quotes unified, all letters as "a" and all digits as "0"."""
    return _folding().take(code_points(text), mode="clip")


class Vocabulary:
    """The characters and words that a model knows.

    Args:
        chars: The code point of each id; the first `N_SPECIAL` are placeholders.
        word_keys: The sorted keys of the words, after a 0 that stands for no word.
    """

    def __init__(self, chars: NDArray[np.integer], word_keys: Ids) -> None:
        self.chars, self.word_keys = chars, word_keys
        self.is_han = (chars >= HAN_START) & (chars < HAN_END)
        self.is_stop = np.isin(chars, fold(STOPS))
        self.is_writable = self.is_han | self.is_stop
        self._ids = np.full(ASTRAL + 1, UNK, np.int16)
        self._ids[chars[N_SPECIAL:]] = np.arange(N_SPECIAL, len(chars))

    def encode(self, text: str) -> NDArray[np.int16]:
        """One id for each character of a Simplified text."""
        return self._ids[fold(text)]

    def decode(self, ids: Iterable[int]) -> str:
        return "".join(chr(self.chars[i]) for i in ids).translate(_FULL_WIDTH)

    def word_rows(self, keys: Ids) -> Ids:
        """The row of each key in the lexicon, or 0."""
        rows = np.searchsorted(self.word_keys, keys)
        return rows * (self.word_keys.take(rows, mode="clip") == keys)

    def followers(self, ids: list[int]) -> NDArray[np.bool_]:
        """(len(ids), characters): those that make a word or a common pair after each id."""
        allowed = np.zeros((len(ids), len(self.chars)), bool)
        bounds = np.searchsorted(self.word_keys, (np.array(ids)[:, None] + (0, 1)) * KEY_BASE)
        for row, (start, end) in zip(allowed, bounds, strict=True):
            row[self.word_keys[start:end] % KEY_BASE] = True
        return allowed

    def match_words(self, chars: Ids) -> tuple[Ids, Ids]:
        """For ids (steps, batch), the rows of the words that end and that start at each position.

        Both are (steps, batch, len(WORD_LENGTHS)).
        """
        ending, starting = np.zeros((2, *chars.shape, len(WORD_LENGTHS)), np.int64)
        keys = chars
        for column, length in enumerate(WORD_LENGTHS):
            keys = keys[:-1] * KEY_BASE + chars[length - 1 :]
            rows = self.word_rows(keys)
            ending[length - 1 :, :, column] = rows
            starting[: len(rows), :, column] = rows
        return ending, starting
