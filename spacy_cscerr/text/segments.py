"""The dictionary words around a place in a Simplified text."""

from itertools import accumulate
from typing import Any

from .once import once

REACH = 5  # characters on each side, which settle nearly every boundary between them


@once
def segmenter() -> Any:
    import rjieba

    # Not the module's shared one: words that a user adds there would change our results.
    return rjieba.Jieba()


def cut(text: str) -> list[str]:
    """Into the words of jieba's dictionary; what it doesn't know stays single characters."""
    return segmenter().cut(text, False)


def in_dictionary(word: str) -> bool:
    return segmenter().has_word(word)


def word_edges_around(text: str, start: int, end: int) -> set[int]:
    """The offsets near `text[start:end]` at which words begin or end."""
    first = max(0, start - REACH)
    return set(accumulate(map(len, cut(text[first : end + REACH])), initial=first))
