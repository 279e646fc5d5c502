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


def part_of_speech(word: str) -> str:
    return segmenter().tag(word, False)[0][1]


def is_proper_noun(word: str) -> bool:
    """A place, an organisation or a foreign name. The tag for Chinese names is too noisy to use."""
    return part_of_speech(word) in ("ns", "nt", "nrt", "nrfg")


def word_at(text: str, position: int) -> range:
    edges = word_edges_around(text, position, position + 1)
    return range(max(e for e in edges if e <= position), min(e for e in edges if e > position))


def word_around(text: str, position: int) -> str:
    place = word_at(text, position)
    return text[place.start : place.stop]


def word_edges_around(text: str, start: int, end: int) -> set[int]:
    """The offsets near `text[start:end]` at which words begin or end."""
    first = max(0, start - REACH)
    return set(accumulate(map(len, cut(text[first : end + REACH])), initial=first))
