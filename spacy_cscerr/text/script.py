"""Simplified and Traditional script, converted one character for one."""

import re
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

HAN_START, HAN_END = 0x4E00, 0xA000
HAN = re.compile(f"[{chr(HAN_START)}-{chr(HAN_END - 1)}]")
MAX_STRETCH = 60
_STRETCH_END = re.compile('[。！？：；“”「」『』《》"\n]')


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def is_han(char: str) -> bool:
    """Whether `char` is in the basic block of Han characters, the only ones that get flagged."""
    return HAN_START <= ord(char) < HAN_END


def is_everyday(char: str) -> bool:
    """Whether `char` is among the 3,755 first-level characters of GB 2312."""
    return b"\xb0" <= char.encode("gb2312", "ignore") < b"\xd8"


@cache
def _converter(config: str) -> Any:
    import opencc

    return opencc.OpenCC(config)


def convert_words(text: str, config: str) -> str:
    """By one of OpenCC's configurations, which may change the length."""
    return _converter(config).convert(text)


def _convert(text: str, config: str) -> str:
    if len(converted := convert_words(text, config)) == len(text):
        return converted
    return "".join(new if len(new := convert_words(char, config)) == 1 else char for char in text)


@cache
def _leanings() -> NDArray[np.int8]:
    """Per code point: 1 if only Traditional text uses it, -1 if only Simplified text does."""
    points = np.arange(HAN_START, HAN_END)
    chars = "".join(map(chr, range(HAN_START, HAN_END)))

    def encodable(encoding: str) -> NDArray[np.bool_]:
        return code_points(chars.encode(encoding, "replace").decode(encoding)) == points

    traditional, simplified = encodable("big5"), encodable("gb2312")
    leanings = np.zeros(HAN_END + 1, np.int8)
    leanings[points] = traditional.astype(np.int8) - simplified
    return leanings


def script_leaning(text: str) -> int:
    """Above 0 for Traditional text, below 0 for Simplified, 0 if it reads the same in both."""
    return int(_leanings().take(code_points(text), mode="clip").sum())


def leaning_at(text: str, position: int) -> int:
    """The `script_leaning` of the sentence or quotation at `position`, or 0 if that is too slight.

    One stray character of the other script says nothing, unless it is quoted.
    """
    before = _STRETCH_END.split(text[max(0, position - MAX_STRETCH) : position])[-1]
    stretch = before + _STRETCH_END.split(text[position : position + MAX_STRETCH])[0]
    leaning = script_leaning(stretch)
    is_quoted = text.endswith(tuple("“「『《"), 0, position - len(before))
    return leaning if abs(leaning) > 1 or is_quoted else 0


def to_simplified(text: str, traditional: bool | None = None) -> str:
    """`text` in Simplified script, at the same length. `traditional` overrules the detection."""
    if traditional is None:
        traditional = script_leaning(text) > 0
    # Only tw2s turns 看著 into 看着, but it would spoil a Simplified 显著.
    return _convert(text, "tw2s" if traditional else "t2s")


def to_traditional(text: str) -> str:
    """Simplified `text` in Taiwan's standard characters, at the same length."""
    return _convert(text, "s2tw")


def fold_script(text: str) -> str:
    """One form for both scripts. Unlike a conversion, it never depends on the neighbours."""
    return text.translate(_folded_chars())


@cache
def _folded_chars() -> str:
    """By code point. Those past its end stay as they are."""
    return _folded_points().astype("<u4").tobytes().decode("utf-32-le")


def _folded_points() -> NDArray[np.uint32]:
    points = np.arange(HAN_END, dtype=np.uint32)
    apart = " ".join(map(chr, range(HAN_START, HAN_END)))
    points[HAN_START:] = code_points(to_simplified(apart, traditional=True))[::2]
    points[ord("么")] = ord("么")  # Taiwan's 么 is 幺, but this is nearly always the one of 什么
    return points
