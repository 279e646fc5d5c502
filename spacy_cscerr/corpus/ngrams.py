"""Character n-grams of many texts at once, as hashes that ignore punctuation and script."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..text.script import HAN_END, HAN_START, code_points, to_simplified

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_BITS = 25


@cache
def _folding() -> NDArray[np.uint16]:
    """Per code point: the character that stands for it, or 0 if it is ignored."""
    table = np.zeros(0x10001, np.uint16)
    for point in range(0x10000):
        if (char := chr(point)).isalnum():
            table[point] = min(ord(unicodedata.normalize("NFKC", char).lower()[0]), 0xFFFF)
    han = "\n".join(map(chr, range(HAN_START, HAN_END))).replace("妳", "你")
    simplified = code_points(to_simplified(han, traditional=True))[::2]
    fits = simplified <= 0xFFFF
    table[HAN_START:HAN_END][fits] = simplified[fits]
    # The conversion has chains (麼 to 么 to 幺), and every link must end at the same character.
    return table[table[table]]


class FoldedTexts:
    """Texts in Simplified script with only their letters and digits, laid end to end."""

    def __init__(self, texts: Sequence[str]) -> None:
        chars = _folding().take(code_points("".join(texts)), mode="clip")
        owners = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in texts])
        self.chars, self.owners = chars[chars > 0], owners[chars > 0]
        self.lengths = np.bincount(self.owners, minlength=len(texts))

    def fingerprints(self) -> list[bytes]:
        """One for each text, equal exactly where the folded texts are equal."""
        data, ends = self.chars.tobytes(), (2 * self.lengths.cumsum()).tolist()
        return [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def grams(self, size: int) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
        """The hash of every n-gram, and the number of its text."""
        count = max(len(self.chars) - size + 1, 0)
        hashes = np.zeros(count, np.uint64)
        for shift in range(size):
            hashes += self.chars[shift : shift + count]
            hashes *= _MULTIPLIER
        whole = self.owners[:count] == self.owners[size - 1 :]
        return hashes[whole], self.owners[:count][whole]


class GramIndex:
    """The n-grams of some units, to find how much other texts share with them."""

    def __init__(self, units: FoldedTexts, size: int) -> None:
        self.size = size
        hashes, owners = units.grams(size)
        order = np.lexsort((owners, hashes))
        hashes, owners = hashes[order], owners[order]
        first = np.ones(len(hashes), bool)
        first[1:] = (hashes[1:] != hashes[:-1]) | (owners[1:] != owners[:-1])
        self._hashes, self._owners = hashes[first], owners[first]
        self._n_grams = np.bincount(self._owners, minlength=len(units.lengths))
        # Nearly every look-up misses, and a table of hash prefixes says so faster than a search.
        self._sieve = np.zeros(1 << _SIEVE_BITS, bool)
        self._sieve[self._hashes >> np.uint64(64 - _SIEVE_BITS)] = True

    def shares(self, texts: FoldedTexts) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Per text: the share of its n-grams that the units have, and the most it has of a unit."""
        hashes, owners = texts.grams(self.size)
        likely = self._sieve[hashes >> np.uint64(64 - _SIEVE_BITS)]
        hashes, owners = hashes[likely], owners[likely]
        low = np.searchsorted(self._hashes, hashes)
        hit = self._hashes.take(low, mode="clip") == hashes if len(hashes) else low < 0
        hashes, owners, low = hashes[hit], owners[hit], low[hit]
        n_texts = len(texts.lengths)
        own = np.bincount(owners, minlength=n_texts) / np.maximum(texts.lengths - self.size + 1, 1)

        # Pair each distinct n-gram of a text with every unit that has it, and count the pairs.
        low, owners = np.divmod(np.unique(low.astype(np.int64) * n_texts + owners), max(n_texts, 1))
        counts = np.searchsorted(self._hashes, self._hashes[low], "right") - low
        rows = np.repeat(low - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        pairs = self._owners[rows].astype(np.int64) * n_texts + np.repeat(owners, counts)
        pairs, n_shared = np.unique(pairs, return_counts=True)
        units, owners = np.divmod(pairs, max(n_texts, 1))
        held = np.zeros(n_texts)
        np.maximum.at(held, owners, n_shared / self._n_grams[units])
        return own, held
