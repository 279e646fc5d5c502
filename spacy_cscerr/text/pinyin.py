"""The usual reading of a character, and how two characters' readings compare."""

from functools import cache
from itertools import zip_longest

from ..types import Passage
from .script import is_han, to_simplified

HOMOPHONE, NEAR_HOMOPHONE, OTHER = SOUND_KINDS = ("homophone", "near_homophone", "other")


@cache
def syllable_of(char: str) -> str:
    """Pinyin without its tone and with v for ü; "" for what isn't a Han character."""
    from pypinyin import lazy_pinyin

    return "".join(lazy_pinyin(char, errors="ignore")) if is_han(char) else ""


def compare_sounds(first: str, second: str) -> str:
    """One of `SOUND_KINDS`. Near-homophones are one letter apart, like shi and si."""
    from rapidfuzz.distance import Levenshtein

    syllables = syllable_of(first), syllable_of(second)
    if not all(syllables):
        return OTHER
    return SOUND_KINDS[min(Levenshtein.distance(*syllables), 2)]


def sound_kinds(passage: Passage) -> dict[int, str]:
    """The kind of the typo at each offset; `OTHER` where the right character isn't given."""
    kinds: dict[int, str] = {}
    for error in passage.errors:
        wrong = passage.text[error.start_char : error.end_char]
        right = next((text for text in error.suggestions if len(text) == len(wrong)), "")
        pairs = zip_longest(to_simplified(wrong), to_simplified(right), fillvalue=" ")
        kinds |= {at: compare_sounds(*pair) for at, pair in enumerate(pairs, error.start_char)}
    return kinds
