"""A section as its readers see it: the prose of a web page or a notebook, without the markup."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from itertools import pairwise

from ..documents.document import Section
from ..documents.places import Landmark
from ..documents.prose import STAND_IN, Prose, whole
from ..documents.text import TextDocument
from ..types import TextError

OMITTED = "□"  # a picture, a formula or longer code
_SHORT_CODE = re.compile(r"`+([^`\\\n]{1,80})`|<(?:code|kbd|samp|tt|var)\b[^<>]*>([^<\n]{1,80})</")


def readable(section: Section) -> Section:
    """With a line for each piece of prose, and its errors and places where they then stand."""
    is_plain = [prose.text for prose in section.prose] == [section.text]
    if is_plain or not isinstance(section.document, TextDocument):
        return section
    chars, landmarks, origins = list[str](), list[Landmark](), list[int | None]()
    for prose in (prose for prose in section.prose if prose.text.strip()):
        place = section.place(prose.offsets[0])
        if place and not (landmarks and landmarks[-1].place == place):
            landmarks.append(Landmark(len(chars), place))
        for char, origin in [*_shown(prose, section.text), ("\n", None)]:
            chars.append(char)
            origins.append(origin)
    if section.errors and not chars:
        return section
    text, way = "".join(chars), _Way(section.text, origins)
    errors = sorted(map(way.moved, section.errors))
    return replace(section, text=text, prose=[whole(text)], errors=errors, landmarks=landmarks)


def _shown(prose: Prose, source: str) -> Iterator[tuple[str, int | None]]:
    for i, (char, offset) in enumerate(zip(prose.text, prose.offsets, strict=True)):
        if char == STAND_IN and i in prose.stand_ins:
            code = _SHORT_CODE.match(source, offset)
            first, *rest = code[1] or unescape(code[2]) or OMITTED if code else OMITTED
            yield first, offset
            yield from ((char, None) for char in rest)
        else:
            yield char, offset


class _Way:
    """From offsets in the source to offsets in what is shown."""

    def __init__(self, source: str, origins: list[int | None]) -> None:
        self._source, self._origins = source, origins
        self._shown_at = {origin: i for i, origin in enumerate(origins) if origin is not None}
        self._offsets = sorted(self._shown_at)

    def moved(self, error: TextError) -> TextError:
        first = bisect_left(self._offsets, error.start_char)
        inside = self._offsets[first : bisect_left(self._offsets, error.end_char)]
        if not inside:  # a gap, or a note on nothing but markup
            gap = self._shown_at.get(error.start_char)
            if gap is None:
                gap = self._shown_at[self._offsets[first - 1]] + 1 if first else 0
            return replace(error, start_char=gap, end_char=gap)
        start, last = sorted((self._shown_at[inside[0]], self._shown_at[inside[-1]]))
        suggestions = error.suggestions
        # Suggestions carry the markup that their range spans.
        kept = (origin for origin in self._origins[start : last + 1] if origin is not None)
        for left, right in pairwise(kept):
            markup = self._source[left + 1 : right]
            suggestions = [suggestion.replace(markup, "", 1) for suggestion in suggestions]
        return replace(error, start_char=start, end_char=last + 1, suggestions=suggestions)
