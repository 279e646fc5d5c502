"""What dictionaries and counts say about a replacement, beside the network's opinion."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import log1p

import numpy as np

from ...text.pinyin import sound_likeness
from ...text.segments import REACH, cut
from ..calibrator import Features
from ..statistics import Statistics

PAIR_FEATURES = ("same_sound", "near_sound", "similar_shape", "confused", "old_count", "new_count")
WORD_FEATURES = ("fewer_words", "likelier_words", "known_pairs", "word_before", "word_after")


def typo_features(replacements: Iterable[tuple[str, int, str]], statistics: Statistics) -> Features:
    """For each (Simplified text, position, new character)."""
    rows = []
    for text, position, new in replacements:
        before = text[max(0, position - REACH) : position]
        old, after = text[position], text[position + 1 : position + 1 + REACH]
        *written, word_before = _read_words(before + old + after, len(before), statistics)
        *mended, word_after = _read_words(before + new + after, len(before), statistics)
        gains = (ours - theirs for ours, theirs in zip(mended, written, strict=True))
        rows.append((*_compare(old, new, statistics), *gains, word_before, word_after))
    return dict(zip(PAIR_FEATURES + WORD_FEATURES, np.array(rows, float).T, strict=True))


def _compare(old: str, new: str, statistics: Statistics) -> tuple[float, ...]:
    likeness = sound_likeness(statistics.readings.get(old, ()), statistics.readings.get(new, ()))
    n_confusions = statistics.confusions.get(new, {}).get(old, 0)
    is_look_alike = old in statistics.similar_shapes.get(new, "")
    counts = n_confusions, statistics.char_counts[old], statistics.char_counts[new]
    return likeness == 1, likeness > 0, is_look_alike, *map(log1p, counts)


def _read_words(text: str, position: int, statistics: Statistics) -> tuple[float, ...]:
    """How well `text` falls into words, three ways; and how common the one at `position` is."""
    words = cut(text)
    at = sum(end <= position for end in accumulate(map(len, words)))
    # Only the pairs near the position can differ between two readings.
    near = words[max(0, at - 2) : at + 3]
    return (
        -len(words),
        statistics.log_probability(words),
        -sum(not statistics.word_pairs.seen(*pair) for pair in pairwise(near)),
        log1p(statistics.word_counts.get(words[at], 0)) * (len(words[at]) > 1),
    )
