"""A finding by its words, not its offsets, so that it is known again elsewhere or after edits."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ..documents.document import Section
from ..documents.prose import Prose, whole
from ..text.script import fold_script, is_han
from ..text.segments import word_edges_around
from ..types import TextError

CONTEXT = 6  # characters of the clause on each side
REACH = 100  # in which they are looked for, past spacing
EMPHASIS_MARKS = "*_~"
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r")


class Excerpt(NamedTuple):
    """Without markup or spacing, so that wrapping the lines anew changes nothing."""

    before: str
    text: str
    after: str

    def term(self, error: TextError) -> str:
        """The word as written, fit for an ignore list; empty where there is none."""
        before, text, after = self
        if not all(map(is_han, text)):
            return text if len(text) > 1 and text.isalnum() else ""
        # A typo breaks its word, so the word is looked for in the mended text.
        new = squeezed("".join(error.suggestions[:1])) or text
        start, end = len(before), len(before + new)
        edges = word_edges_around(fold_script(before + new + after), start, end)
        head = before[max(edge for edge in edges if edge <= start) :]
        tail = after[: min(edge for edge in edges if edge >= end) - end]
        if not text or len(head + text + tail) < 2:
            head, tail = head or before[-1:], tail or after[:1]
        term = head + text + tail
        return term if len(term) > 1 and all(map(is_han, term)) and (text or head and tail) else ""


class Excerpts:
    def __init__(self, section: Section) -> None:
        self._section = section

    @cached_property
    def _prose(self) -> list[Prose]:
        return sorted((p for p in self._section.prose if p.text), key=lambda p: p.offsets[0])

    @cached_property
    def _all_text(self) -> str:
        return "\n".join(squeezed(prose.text) for prose in self._prose)

    def prose_at(self, error: TextError) -> Prose:
        # One may stand inside another, as a picture's description does in its paragraph.
        n_started = bisect_right(self._prose, error.start_char, key=lambda p: p.offsets[0])
        started = (self._prose[i] for i in reversed(range(n_started)))
        around = (prose for prose in started if prose.offsets[-1] + 1 >= error.end_char)
        return next(around, None) or whole(self._section.text)

    def of(self, error: TextError) -> Excerpt:
        prose = self.prose_at(error)
        start, end = (bisect_left(prose.offsets, i) for i in (error.start_char, error.end_char))
        before, after = prose.text[max(0, start - REACH) : start], prose.text[end : end + REACH]
        return Excerpt(_clause(before[::-1])[::-1], squeezed(prose.text[start:end]), _clause(after))

    def writable_suggestions(self, error: TextError) -> list[str]:
        """Those that write no markup in that place, and leave a table's columns aligned."""
        old, prose = self._section.text[error.start_char : error.end_char], self.prose_at(error)
        return [new for new in error.suggestions if prose.takes(old, new)]

    def with_bare_marks(self, edit: TextError) -> TextError:
        """Deleting all of **this** takes its stars too, which would otherwise show."""
        text, start, end = self._section.text, edit.start_char, edit.end_char
        if edit.suggestions[0]:
            return edit
        prose = self.prose_at(edit)
        while (
            0 < start < end < len(text)
            and text[start - 1] == text[end] in EMPHASIS_MARKS
            and text[end] in prose.reserved
            and start - 1 not in prose.offsets
            and end not in prose.offsets
        ):
            start, end = start - 1, end + 1
        return replace(edit, start_char=start, end_char=end)

    def has(self, excerpt: Excerpt) -> bool:
        return "".join(excerpt) in self._all_text


def squeezed(text: str) -> str:
    return "".join(text.split())


def _clause(text: str) -> str:
    return re.split(r"\W", squeezed(_BLANK_LINE.split(text)[0]))[0][:CONTEXT]
