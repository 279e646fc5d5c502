"""Pinyin with tones, and which characters look alike.

scripts/build_readings.py writes the table: pypinyin's own would add 57 MB to every check.
"""

import lzma
import unicodedata
from functools import lru_cache
from pathlib import Path

from ..text.once import once

TABLE = Path(__file__).with_name("readings.tsv.xz")
MAX_WORD = 4


@once
def _table() -> str:
    """A line for each character's readings, the usual first; for each word that those get wrong;
    and, after a ~, for each character's look-alikes. As one string, it takes little memory.
    """
    return lzma.decompress(TABLE.read_bytes()).decode()


@lru_cache(8192)
def _look_up(key: str) -> str:
    table = _table()
    if (start := table.find(f"\n{key}\t")) < 0:
        return ""
    return table[start + len(key) + 2 : table.index("\n", start + 1)]


def readings_of(char: str) -> list[str]:
    return _look_up(char).split()


def syllables_of(word: str) -> list[str]:
    """Of a Simplified word; none if a character has no reading."""
    if not word or not readings_of(word[0]):
        return []
    length = next((n for n in range(min(MAX_WORD, len(word)), 1, -1) if _look_up(word[:n])), 1)
    head = _look_up(word[:length]).split() if length > 1 else readings_of(word[0])[:1]
    rest = syllables_of(word[length:])
    return head + rest if rest or len(word) <= length else []


def spell(syllables: list[str]) -> str:
    """As one word, with the apostrophe of Xī'ān."""
    return "".join(
        f"'{syllable}" if i and without_tone(syllable)[0] in "aeo" else syllable
        for i, syllable in enumerate(syllables)
    )


def without_tone(syllable: str) -> str:
    letters = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v")
    return "".join(filter(str.isascii, letters)) or syllable


def look_alike(first: str, second: str) -> bool:
    return first in _look_up(f"~{second}") or second in _look_up(f"~{first}")
