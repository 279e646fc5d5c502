"""What the components read of a document, and the way back to the document's offsets."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from ..text.edits import trim_edit
from ..text.layout import keep_skipped
from ..text.stretches import stretch_edges
from ..types import MISSING, TextError

STAND_IN = "X"  # for code or a picture: dropping it would leave a word missing
MARKUP_SIGNS = string.punctuation + "\t\r\n"


class Comment(NamedTuple):
    """A comment of the format: its range in the source with its marks, and what it says."""

    start_char: int
    end_char: int
    text: str


@dataclass(slots=True)
class Prose:
    """Text without its markup.

    Attributes:
        text: What the components read.
        offsets: Where each character stands in the source.
        is_fragment: A heading, cell or subtitle, which may start and stop without punctuation.
        stand_ins: The positions in `text` that aren't the writer's words.
        is_read_only: Whether a change could break something else, such as the links to a heading.
        read_only_offsets: The source's characters of which that is true, where it isn't of all.
        reserved: The characters that a fix may not write, since they could be taken for markup.
        has_fixed_width: Whether it stands in a table whose columns must stay aligned.
    """

    text: str
    offsets: Sequence[int]
    is_fragment: bool = False
    stand_ins: frozenset[int] = frozenset()
    is_read_only: bool = False
    read_only_offsets: frozenset[int] = frozenset()
    reserved: str = ""
    has_fixed_width: bool = False

    def locate(self, error: TextError, source: str) -> TextError | None:
        """An error in `text` as one in `source`, unless it is only an effect of the format."""
        start, end = error.start_char, error.end_char
        reach = start == end  # an insertion touches both its neighbours
        touched = self.offsets[max(0, start - reach) : end + reach]
        is_locked = self.is_read_only or not self.read_only_offsets.isdisjoint(touched)
        if is_locked or not all(self.takes(self.text[start:end], s) for s in error.suggestions[:1]):
            error = replace(error, confident=False)
        if not self.stand_ins.isdisjoint(range(start, end)):
            return None
        if start == end:
            neighbours = self.text[max(0, start - 1) : start + 1]
            is_at_edge = len(neighbours) < 2 or any(map(str.isspace, neighbours))
            if self.is_fragment and error.label == MISSING and is_at_edge:
                return None
            gap = self.offsets[start] if start < len(self.text) else self.offsets[-1] + 1
            is_beside_markup = not self._follows(start) and 0 < start < len(self.text)
            is_safe = not is_beside_markup and self.stand_ins.isdisjoint((start - 1, start))
            return replace(
                error, start_char=gap, end_char=gap, confident=error.confident and is_safe
            )
        offsets = self.offsets[start:end]
        is_safe = all(self._spares_markup(start, end, text) for text in error.suggestions[:1])
        return replace(
            error,
            start_char=offsets[0],
            end_char=offsets[-1] + 1,
            suggestions=[keep_skipped(source, offsets, text) for text in error.suggestions],
            confident=error.confident and is_safe,
        )

    def takes(self, old: str, suggestion: str) -> bool:
        if self.has_fixed_width and _width(old) != _width(suggestion):
            return False
        return set(trim_edit(0, old, suggestion)[2]).isdisjoint(self.reserved)

    def _spares_markup(self, start: int, end: int, suggestion: str) -> bool:
        if not all(map(self._follows, range(start + 1, end))):
            return len(suggestion) == end - start
        if suggestion or (self._follows(start) and self._follows(end)):
            return True
        if not (self._follows(start) or self._follows(end)):
            return False  # deleting all of **this** would leave its bare stars
        # A sign or a space can change its meaning at the start of a line, or beside markup.
        exposed = self.text[start - 1] if self._follows(start) else self.text[end]
        return not (self.reserved and (exposed.isspace() or exposed in MARKUP_SIGNS))

    def _follows(self, position: int) -> bool:
        """Whether the source has nothing between this character and the one before."""
        inside = 0 < position < len(self.text)
        return inside and self.offsets[position] == self.offsets[position - 1] + 1

    def pieces(self) -> Iterator[Prose]:
        """Parts of at most `MAX_STRETCH` characters, cut between paragraphs or else sentences."""
        for start, end in pairwise(stretch_edges(self.text)):
            stand_ins = frozenset(i - start for i in self.stand_ins if start <= i < end)
            text, offsets = self.text[start:end], self.offsets[start:end]
            yield replace(self, text=text, offsets=offsets, stand_ins=stand_ins)


Part = Prose | Comment | str  # what a reader finds; a string names something that isn't read


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(char) in "WF") for char in text)


def whole(text: str) -> Prose:
    """Text that has no markup."""
    return Prose(text, range(len(text)))
