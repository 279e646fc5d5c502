"""Characters that look alike."""

from collections import defaultdict
from collections.abc import Mapping
from os.path import commonprefix
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.script import to_simplified
from ..sounds import Sounds
from ..tables import Weights

_MAX_STROKES, _N_LOOK_ALIKES = 32, 10


class _StrokeIndex:
    """Compares one stroke sequence with all, by the bit-parallel longest common subsequence."""

    def __init__(self, sequences: list[str]) -> None:
        self._lengths = np.array([len(sequence) for sequence in sequences])
        self._places: dict[str, NDArray[np.uint64]] = defaultdict(
            lambda: np.zeros(len(sequences), np.uint64)
        )
        for row, sequence in enumerate(sequences):
            for place, stroke in enumerate(sequence):
                self._places[stroke][row] |= np.uint64(1 << place)

    def likeness(self, sequence: str) -> NDArray[np.float64]:
        unmatched: NDArray[Any] = np.full(len(self._lengths), (1 << _MAX_STROKES) - 1, np.uint64)
        for stroke in sequence:
            matches = unmatched & self._places[stroke]
            unmatched = (unmatched + matches) | (unmatched - matches)
        bits = np.unpackbits(unmatched.astype(np.uint32).view(np.uint8)).reshape(-1, _MAX_STROKES)
        return 2 * (_MAX_STROKES - bits.sum(axis=1)) / (self._lengths + len(sequence))


def _shares_a_part(first: str, second: str) -> bool:
    """Whether most strokes of both lie in one common beginning or ending."""
    shared = max(len(commonprefix([first, second])), len(commonprefix([first[::-1], second[::-1]])))
    return shared >= max(5, 0.62 * max(len(first), len(second)))


def find_similar_shapes(
    strokes: Mapping[str, str], listed: Mapping[str, str], sounds: Sounds
) -> dict[str, Weights]:
    """Look-alikes by stroke order, and from lists of them, which stroke order then ranks."""
    counts = sounds.char_counts
    lists: dict[str, set[str]] = defaultdict(set)
    for head, others in listed.items():
        for other in others:
            first, second = to_simplified(head, False), to_simplified(other, False)
            lists[first].add(second)
            lists[second].add(first)
    chars = sorted(char for char in strokes if counts.get(char))
    rows = {char: row for row, char in enumerate(chars)}
    index = _StrokeIndex([strokes[char][:_MAX_STROKES] for char in chars])
    table: dict[str, Weights] = {}
    for char in sorted(filter(counts.__contains__, {*strokes, *lists})):
        scores = {other: 0.7**6 for other in lists[char] if counts.get(other)}
        if char in strokes and chars:
            likeness = index.likeness(strokes[char][:_MAX_STROKES])
            scores = {
                other: likeness[rows[other]] ** 6
                for other in scores
                if other in rows
                # Lists are generous, and made for Traditional forms.
                and (
                    likeness[rows[other]] >= 0.75
                    or sounds.likeness(char, other)
                    or _shares_a_part(strokes[char], strokes[other])
                )
            }
            # Five kinds of stroke say little about layout: unlisted pairs need more evidence.
            for row in np.flatnonzero(likeness >= 0.7):
                other = chars[row]
                if other not in scores and _shares_a_part(strokes[char], strokes[other]):
                    same_phonetic = sounds.likeness(char, other) > 0
                    scores[other] = likeness[row] ** 6 * (1 if same_phonetic else 0.1)
        weights = {
            other: round(100 * score * min(counts[other], 20_000) ** 0.25)
            for other, score in sorted(scores.items())
            if other != char and score >= 0.04
        }
        best = sorted(weights, key=weights.__getitem__, reverse=True)[:_N_LOOK_ALIKES]
        if best and (counts[char] or char.encode("gb2312", "ignore")):
            table[char] = {other: weights[other] for other in best}
    return table
