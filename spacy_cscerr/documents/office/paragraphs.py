"""A document without markup of its own to show: its text is its paragraphs, a line each."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ...text.script import is_han
from ..document import Document, Section
from ..places import Landmark, Place
from ..prose import STAND_IN, Prose

OBJECT = "\ufffc"  # a formula or a symbol
LINE_BREAK = "\u2028"  # inside a paragraph; not a line feed, so that lines keep counting paragraphs
MIN_CHARACTERS_A_PICTURE = 50  # with fewer, the pictures are likely the writing: a scanned essay


class Paragraph(NamedTuple):
    text: str
    is_in_cell: bool = False
    place: Place | None = None  # outside the body, whose paragraphs come first


def section_of(document: Document, paragraphs: Iterable[Paragraph]) -> Section:
    lines, prose, landmarks, start = [], [], list[Landmark](), 0
    for text, is_in_cell, place in paragraphs:
        if place and not (landmarks and landmarks[-1].place == place):
            landmarks.append(Landmark(start, place))
        if text:
            objects = frozenset(i for i, char in enumerate(text) if char == OBJECT)
            # Few writers use heading styles, so a title is told by its lack of punctuation.
            is_fragment = is_in_cell or not any(mark in text for mark in "，。！？")
            offsets = range(start, start + len(text))
            prose.append(Prose(text.replace(OBJECT, STAND_IN), offsets, is_fragment, objects))
        lines.append(text)
        start += len(text) + 1
    return Section(document, "\n".join(lines), prose, document.size, landmarks=landmarks)


def is_mostly_pictures(text: str, n_pictures: int) -> bool:
    n_needed = MIN_CHARACTERS_A_PICTURE * n_pictures
    return sum(1 for _ in islice(filter(is_han, text), n_needed)) < n_needed
