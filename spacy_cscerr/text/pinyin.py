"""The usual reading of a character, and how two characters' readings compare."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from .script import is_han

# Fuzzy pairs are the ones that input methods offer to merge; distant ones are misheard or misspelt.
FUZZY, DISTANT = 0.25, 0.05
_NEAR_INITIALS = {
    FUZZY: "z-zh c-ch s-sh n-l",
    DISTANT: "l-r f-h b-p d-t g-k j-q q-x j-x z-c zh-ch ch-sh j-zh q-ch x-sh j-z q-c x-s r-y",
}
_NEAR_FINALS = {
    FUZZY: "an-ang en-eng in-ing ian-iang uan-uang",
    DISTANT: "u-v u-ou ou-uo ao-ou ong-eng un-ong ie-ue ian-uan ian-in uan-un ai-ei ui-ei i-u "
    "i-ie e-uo e-i an-en a-an ai-an iao-iu ia-ian iao-ao ui-i o-u",
}
_SYLLABLE = re.compile("([zcs]h|[^aeiouv]?)(.*)")


@cache
def syllable_of(char: str) -> str:
    """Pinyin without its tone and with v for ü; "" for what isn't a Han character."""
    from pypinyin import lazy_pinyin

    return "".join(lazy_pinyin(char, errors="ignore")) if is_han(char) else ""


def toneless(syllable: str) -> str:
    return syllable.rstrip("12345")


def _swaps(part: str, pairs: Mapping[float, str]) -> dict[str, float]:
    return {
        second if part == first else first: weight
        for weight, listed in pairs.items()
        for first, second in (pair.split("-") for pair in listed.split())
        if part in (first, second)
    }


@cache
def near_syllables(syllable: str) -> dict[str, float]:
    """A toneless syllable and those one initial or final away, with their likeness up to 1."""
    initial, final = _SYLLABLE.findall(syllable)[0]
    return {
        syllable: 1.0,
        **{other + final: weight for other, weight in _swaps(initial, _NEAR_INITIALS).items()},
        **{initial + other: weight for other, weight in _swaps(final, _NEAR_FINALS).items()},
    }


def sound_likeness(first: Iterable[str], second: Iterable[str]) -> float:
    """From 0 to 1, of the two most alike among two characters' toneless readings."""
    return max((near_syllables(a).get(b, 0.0) for a, b in product(first, second) if a), default=0.0)
