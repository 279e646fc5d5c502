"""The counts of words and characters that calibration reads. A model stores its own."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from math import log
from threading import Lock
from typing import Any

import numpy as np

from ..runtime.folders import STATISTICS, read_bundled
from ..runtime.weights import Weights
from ..text.automata import build_automaton
from ..text.word_pairs import WordPairs

_COUNTS, _PAIRS = f"{STATISTICS}.counts", f"{STATISTICS}.word_pairs"
_parsing = Lock()


@dataclass(frozen=True, repr=False)
class Statistics:
    """All in Simplified script.

    Attributes:
        word_pairs: The words that follow each other in correct text.
        word_counts: How often each word occurs there.
        syllable_chars: Toneless syllable to the characters read that way.
        similar_shapes: Character to its look-alikes.
        confusions: Right character to the typos that people wrote for it, with counts.
        remains: What is left of a long word without an inner character, to the word and the gap.
    """

    word_pairs: WordPairs
    word_counts: dict[str, int]
    syllable_chars: dict[str, str]
    similar_shapes: dict[str, str]
    confusions: dict[str, dict[str, float]]
    remains: dict[str, tuple[str, int]]

    @staticmethod
    def of(weights: Weights) -> Statistics:
        """Those in `weights`, which models with equal ones share.

        An uncalibrated model has none, and takes the bundled ones for the word lists alone.
        """
        arrays = (weights if _COUNTS in weights.arrays else read_bundled()).arrays
        with _parsing:
            return _parse(arrays[_COUNTS].tobytes(), arrays[_PAIRS].tobytes())

    def to_weights(self) -> Weights:
        counts = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        data = json.dumps(counts, ensure_ascii=False, separators=(",", ":")).encode()
        parts = {_COUNTS: zlib.compress(data), _PAIRS: self.word_pairs.bitmap}
        return Weights({name: np.frombuffer(part, np.uint8) for name, part in parts.items()})

    def log_probability(self, words: Iterable[str]) -> float:
        """Of the words, each taken alone."""
        return sum(log((self.word_counts.get(word, 0) + 1) / self._n_words) for word in words)

    def homophones(self, char: str) -> set[str]:
        """The other characters that share a reading with it, in any tone."""
        return {*"".join(self.syllable_chars[s] for s in self.readings.get(char, ()))} - {char}

    @cached_property
    def readings(self) -> dict[str, list[str]]:
        readings: dict[str, list[str]] = {}
        for syllable, chars in self.syllable_chars.items():
            for char in chars:
                readings.setdefault(char, []).append(syllable)
        return readings

    @cached_property
    def char_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, n in self.word_counts.items():
            for char in word:
                counts[char] += n
        return counts

    @cached_property
    def remains_automaton(self) -> Any:
        return build_automaton(self.remains.items())

    @cached_property
    def _n_words(self) -> int:
        return max(1, sum(self.word_counts.values()))


@lru_cache(maxsize=2)
def _parse(counts: bytes, word_pairs: bytes) -> Statistics:
    return Statistics(WordPairs(word_pairs), **json.loads(zlib.decompress(counts)))
