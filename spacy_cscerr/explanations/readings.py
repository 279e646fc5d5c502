"""Pinyin with tones, and which characters look alike.

scripts/build_readings.py writes the table: pypinyin's own would add 57 MB to every check.
"""

import json
import lzma
import unicodedata
from pathlib import Path

from ..text.once import once

TABLE = Path(__file__).with_name("readings.json.xz")
MAX_WORD = 4


@once
def _table() -> dict[str, dict[str, str]]:
    """`chars` has all readings, the usual first; `words` those that the usual ones get wrong."""
    return json.loads(lzma.decompress(TABLE.read_bytes()))


def readings_of(char: str) -> list[str]:
    return _table()["chars"].get(char, "").split()


def syllables_of(word: str) -> list[str]:
    """Of a Simplified word; none if a character has no reading."""
    if not word or not readings_of(word[0]):
        return []
    words = _table()["words"]
    length = next((n for n in range(MAX_WORD, 1, -1) if word[:n] in words), 1)
    head = words[word[:length]].split() if length > 1 else readings_of(word[0])[:1]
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
    shapes = _table()["shapes"]
    return first in shapes.get(second, "") or second in shapes.get(first, "")
