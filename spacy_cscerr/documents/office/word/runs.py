"""What it takes to put marks into a paragraph without changing how it looks."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise

from ..archive import Element
from .package import WordPackage
from .styles import child
from .text import Piece

AUTHOR = "spacy-cscerr"
_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class RunEditor:
    def __init__(self, package: WordPackage) -> None:
        self._w, self._document = package.w, package.document
        # Word takes the date for local time.
        self._signature = {"author": AUTHOR, "date": time.strftime("%Y-%m-%dT%H:%M:%SZ")}

    def _cut(self, pieces: list[Piece], offsets: list[int]) -> Iterator[Piece]:
        """Make a text element start at each offset."""
        start = 0
        for piece in pieces:
            element, end = piece.first, start + len(piece.text)
            inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
            if inside and element.tag == self._w + "t":
                text = element.text
                for a, b in pairwise([start, *inside, end]):
                    element.addprevious(part := self._new_text(text[a - start : b - start]))
                    yield Piece(part.text, part, part)
                element.getparent().remove(element)
            else:
                yield piece
            start = end

    def _run_like(self, run: Element) -> Element:
        """An empty one with the same formatting."""
        twin, properties = run.makeelement(run.tag, run.attrib), child(run, self._w + "rPr")
        twin.extend([] if properties is None else [deepcopy(properties)])
        return twin

    def _new(self, name: str, *children: Element, **attributes: str) -> Element:
        named = {self._w + key: value for key, value in attributes.items()}
        element = self._document.makeelement(self._w + name, named, {"w": self._w.strip("{}")})
        element.extend(children)
        return element

    def _new_text(self, text: str) -> Element:
        element = self._new("t")
        element.text = text
        element.attrib.update(_KEEP_SPACES)
        return element
