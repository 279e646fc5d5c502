"""Ranges as editors want them: in UTF-16 units, and around whole words."""

import re
from bisect import bisect_left

from ..text.script import fold_script, is_han
from ..text.segments import REACH, word_edges_around
from ..types import SPELLING, TextError

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Utf16:
    """Converts the offsets of a text between code points and UTF-16 units."""

    def __init__(self, text: str) -> None:
        self._points = [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + i for i, point in enumerate(self._points)]

    def units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def points(self, unit: int) -> int:
        return unit - bisect_left(self._units, unit)


def word_span(text: str, error: TextError) -> tuple[int, int]:
    """The words that an error lies in, such as 己经 for 己. A lone character gets a neighbour."""
    start, end = error.start_char, error.end_char
    before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
    # A typo breaks its word, so the dictionary knows only the mended one.
    is_typo = error.label == SPELLING and error.suggestions
    middle = error.suggestions[0] if is_typo else text[start:end]
    left, right = len(before), len(before) + len(middle)
    edges = word_edges_around(fold_script(before + middle + after), left, right)
    is_gap = start == end
    first = start - left + max((edge for edge in edges if edge <= left - is_gap), default=left)
    last = end - right + min((edge for edge in edges if edge >= right + is_gap), default=right)
    if last - first == 1:
        if after and is_han(after[0]):
            last = end + min((edge for edge in edges if edge > right), default=right + 1) - right
        else:
            first = max(0, first - 1)
    while first < start and not is_han(text[first]):
        first += 1
    while last > end and not is_han(text[last - 1]):
        last -= 1
    return first, last
