"""What dictionaries and counts say about a replacement, beside the network's opinion."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate, pairwise
from math import log1p

import numpy as np

from ..noise.sounds import near_syllables, toneless
from ..noise.tables import ErrorTables
from ..text.once import once
from ..text.segments import REACH, cut
from .judge import Clues

PAIR_CLUES = ("same_sound", "near_sound", "similar_shape", "confused")
WORD_CLUES = ("fewer_words", "likelier_words", "known_pairs", "word_before", "word_after")


def typo_clues(replacements: Iterable[tuple[str, int, str]]) -> Clues:
    """For each (Simplified text, position, new character)."""
    rows = []
    for text, position, new in replacements:
        before = text[max(0, position - REACH) : position]
        old, after = text[position], text[position + 1 : position + 1 + REACH]
        *written, word_before = _read_words(before + old + after, len(before))
        *mended, word_after = _read_words(before + new + after, len(before))
        gains = (ours - theirs for ours, theirs in zip(mended, written, strict=True))
        rows.append((*_compare(old, new), *gains, word_before, word_after))
    return dict(zip(PAIR_CLUES + WORD_CLUES, np.array(rows, float).T, strict=True))


@cache
def homophones(char: str) -> str:
    """The other characters that share a reading with it, in any tone."""
    syllables = _readings().get(char, ())
    return "".join({other for syllable in syllables for other in _chars()[syllable]} - {char})


def _compare(old: str, new: str) -> tuple[float, ...]:
    tables, readings = ErrorTables.bundled(), _readings()
    likeness = max(
        (near_syllables(a).get(b, 0) for a in readings.get(old, ()) for b in readings.get(new, ())),
        default=0,
    )
    n_confusions = tables.confusions.get(new, {}).get(old, 0)
    return (
        likeness == 1,
        likeness > 0,
        old in tables.similar_shapes.get(new, ()),
        log1p(n_confusions),
    )


def _read_words(text: str, position: int) -> tuple[float, ...]:
    """How well `text` falls into words, three ways; and how common the one at `position` is."""
    tables, words = ErrorTables.bundled(), cut(text)
    at = sum(end <= position for end in accumulate(map(len, words)))
    # Only the pairs near the position can differ between two readings.
    near = words[max(0, at - 2) : at + 3]
    return (
        -len(words),
        tables.log_probability(words),
        -sum(not tables.word_pairs.seen(*pair) for pair in pairwise(near)),
        log1p(tables.word_counts.get(words[at], 0)) * (len(words[at]) > 1),
    )


@once
def _chars() -> dict[str, set[str]]:
    """Of each syllable, in any tone."""
    found: dict[str, set[str]] = {}
    for syllable, chars in ErrorTables.bundled().syllable_chars.items():
        found.setdefault(toneless(syllable), set()).update(chars)
    return found


@once
def _readings() -> dict[str, set[str]]:
    readings: dict[str, set[str]] = {}
    for syllable, chars in _chars().items():
        for char in chars:
            readings.setdefault(char, set()).add(syllable)
    return readings
