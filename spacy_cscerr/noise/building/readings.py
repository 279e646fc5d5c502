"""Pinyin for the characters and words of a text."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from ...text.pinyin import toneless
from ...text.script import HAN_END, HAN_START, to_simplified
from ..sounds import Sounds
from ..words import is_han_word


@cache
def _read(word: str) -> list[str]:
    from pypinyin import Style, lazy_pinyin

    syllables = lazy_pinyin(word, Style.TONE3, errors="ignore", neutral_tone_with_five=True)
    return syllables if len(syllables) == len(word) else [""] * len(word)


def _is_everyday(char: str) -> bool:
    """Whether `char` is among the 3,755 first-level characters of GB 2312."""
    return b"\xb0" <= char.encode("gb2312", "ignore") < b"\xd8"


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
            counts[_read(char)[0]][char] += _is_everyday(char)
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
