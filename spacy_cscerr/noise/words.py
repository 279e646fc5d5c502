"""Cut a batch of texts into the words that errors are written on."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ..text.script import HAN_END, HAN_START, code_points, script_leaning, to_simplified
from ..text.segments import cut, segmenter

BREAK, COMMA = "\n", "，"
_HAN_WORD = re.compile(f"[{chr(HAN_START)}-{chr(HAN_END - 1)}]+")


@cache
def _masks() -> NDArray[np.uint32]:
    masks = np.full(0x10000, ord(" "), np.uint32)
    masks[HAN_START:HAN_END] = np.arange(HAN_START, HAN_END)
    for stand_in, chars in {
        COMMA: "，",
        "。": "。！？；：!?;:,.…",
        "、": "、",
        "“": "“‘「『《（(",
        "”": "”’」』》）)",
        "0": "0123456789０１２３４５６７８９",
        "a": "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    }.items():
        masks[code_points(chars)] = ord(stand_in)
    return masks


def mask(text: str) -> str:
    """`text` with all but its Han characters reduced to a few stand-ins, at the same length."""
    masked = _masks().take(code_points(text), mode="clip").tobytes()
    return masked.decode("utf-32-le")


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


def is_han_word(word: str) -> bool:
    return _HAN_WORD.fullmatch(word) is not None


@lru_cache(maxsize=1 << 18)
def tag_of(word: str) -> str:
    """The word's usual part of speech, in jieba's tag set; "x" if it has none."""
    tagged = segmenter().tag(word, False)
    tag = tagged[0][1] if len(tagged) == 1 else "x"
    return "d" if word == "很" else tag


def is_name(word: str) -> bool:
    return tag_of(word) in ("nr", "nrt", "nrfg")


class Words:
    """Texts joined into one run of masked Simplified words, with a break around each text.

    Attributes:
        text: The joined form, in which offsets count.
        words: Its words. Two breaks at each end spare bounds checks on neighbours.
        starts: The offset of each word, and the length of `text` last.
        text_starts: The offset of each of the texts.
        traditional: Whether each of the texts was in Traditional script.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        joined = mask("".join(texts))
        # A short line can read the same in both scripts: it follows the rest of the batch.
        batch_leaning = script_leaning(joined)
        bounds = list(accumulate(map(len, texts), initial=0))
        pieces = [joined[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]
        self.traditional = [(script_leaning(piece) or batch_leaning) > 0 for piece in pieces]
        pieces = [
            to_simplified(piece, True) if traditional else piece
            for piece, traditional in zip(pieces, self.traditional, strict=True)
        ]
        self.text = BREAK.join(["", "", *pieces, "", ""])
        self.words = cut(self.text)
        self.starts = list(accumulate(map(len, self.words), initial=0))
        self.text_starts = [start + 2 + i for i, start in enumerate(bounds[:-1])]

    def count_han(self) -> int:
        points = code_points(self.text)
        return int(np.count_nonzero((points >= HAN_START) & (points < HAN_END)))
