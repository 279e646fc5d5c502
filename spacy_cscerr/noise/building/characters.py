"""How the characters of a text are read, and which of them look alike."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from os.path import commonprefix

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from ...text.pinyin import toneless
from ...text.script import HAN_END, HAN_START, is_everyday, to_simplified
from ..sounds import Sounds
from ..tables import Weights
from ..words import is_han_word

_MAX_STROKES, _N_LOOK_ALIKES = 32, 10


@cache
def _read(word: str) -> list[str]:
    from pypinyin import Style, lazy_pinyin

    syllables = lazy_pinyin(word, Style.TONE3, errors="ignore", neutral_tone_with_five=True)
    return syllables if len(syllables) == len(word) else [""] * len(word)


def count_readings(
    word_counts: Mapping[str, int],
) -> tuple[dict[str, dict[str, int]], dict[str, str]]:
    """The tables `syllable_chars` and `word_readings`. A count of 0 is never written as a typo."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    words = [word for word in word_counts if is_han_word(word)]
    for word in words:
        for char, syllable in zip(word, _read(word), strict=True):
            counts[syllable][char] += word_counts[word]
    for char in map(chr, range(HAN_START, HAN_END)):
        # Everyday characters can be typed by mistake even if a small text lacks them.
        if char.encode("gb2312", "ignore") or char.encode("big5", "ignore"):
            counts[_read(char)[0]][char] += is_everyday(char)
    syllable_chars = {
        syllable: {
            char: n if not n or to_simplified(char, False) == char else 0
            for char, n in chars.most_common()
        }
        for syllable, chars in sorted(counts.items())
        if syllable
    }
    usual = Sounds(syllable_chars, {}, {}, {})
    readings = {word: tuple(map(toneless, _read(word))) for word in words if len(word) > 1}
    _read.cache_clear()
    return syllable_chars, {
        word: " ".join(reading)
        for word, reading in readings.items()
        if all(reading) and reading != usual.reading(word)
    }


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
    sequences = [strokes[char][:_MAX_STROKES] for char in chars]
    lengths = np.array([len(sequence) for sequence in sequences])
    table: dict[str, Weights] = {}
    for char in sorted(filter(counts.__contains__, {*strokes, *lists})):
        scores = {other: 0.7**6 for other in lists[char] if counts.get(other)}
        if char in strokes and chars:
            own = strokes[char][:_MAX_STROKES]
            n_common = cdist([own], sequences, scorer=LCSseq.similarity)[0]
            likeness = 2 * n_common / (lengths + len(own))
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
