"""JSON that spells its Chinese as \\uXXXX, as many programs write it."""

import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..types import TextError
from .document import Document, Section
from .places import Landmark
from .prose import Comment, Part, Prose, whole

_HAN = r"\\u(?:4[ef]|[5-9][\da-f])[\da-f]{2}"
ESCAPED_CHINESE = re.compile(f"(?i)(?:{_HAN}){{3}}")  # fewer are a range, or an example
_JSON_START = re.compile(r'(?:\s*(?://|#|```).*\n){0,20}\s*[{\["]')  # after comments or a fence
# Escaped ASCII stays, so lines and quotes do. A doubled backslash is matched only to be passed.
_ESCAPE = re.compile(
    r"\\\\|\\u(?i:d[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|(?!00[0-7]|d[89a-f])[\da-f]{4})", re.ASCII
)


def is_escaped_json(text: str) -> bool:
    return bool(_JSON_START.match(text) and re.search(f"(?i){_HAN}", text))


def json_edits(
    edits: list[TextError], stored_offset: Callable[[int], int], is_escaped: bool
) -> list[TextError]:
    """Edits of a string's value, as edits of the way that JSON spells it."""
    return [
        replace(
            edit,
            start_char=stored_offset(edit.start_char),
            end_char=stored_offset(edit.end_char),
            suggestions=[json.dumps(edit.suggestions[0], ensure_ascii=is_escaped)[1:-1]],
        )
        for edit in edits
    ]


def escaped(text: str) -> str:
    """Part of a JSON file, in ASCII."""
    return re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], text)


class WrittenOut:
    """A JSON text with its escaped characters written out, and the way back to it."""

    def __init__(self, stored: str) -> None:
        # After each escape: the offset in the text, and how far the file is ahead of that.
        self._ends, self._leads = array("l", [0]), array("l", [0])
        self.text = _ESCAPE.sub(self._unescape, stored)

    def _unescape(self, escape: re.Match[str]) -> str:
        if escape[0] == "\\\\":
            return escape[0]
        self._leads.append(self._leads[-1] + len(escape[0]) - 1)
        self._ends.append(escape.end() - self._leads[-1])
        return json.loads(f'"{escape[0]}"')

    def stored_offset(self, offset: int) -> int:
        return offset + self._leads[bisect_right(self._ends, offset) - 1]

    def in_stored(self, part: Part | Landmark) -> Part | Landmark:
        """A part that was found in `text`, as a part of the JSON text."""
        at = self.stored_offset
        match part:
            case Prose():
                return _EscapedProse(part, self)
            case Comment(start, end, text):
                return Comment(at(start), at(end), text)
            case Landmark(offset, place):
                return Landmark(at(offset), place)
        return part


class _EscapedProse(Prose):
    """Its errors cover whole escapes, and its suggestions are escaped too."""

    def __init__(self, plain: Prose, written_out: WrittenOut) -> None:
        offsets = [*map(written_out.stored_offset, plain.offsets)]
        super().__init__(plain.text, offsets, reserved=plain.reserved)
        self._plain, self._written_out = plain, written_out

    def locate(self, error: TextError, source: str) -> TextError | None:
        if not (found := self._plain.locate(error, self._written_out.text)):
            return None
        start, end = map(self._written_out.stored_offset, (found.start_char, found.end_char))
        suggestions = [*map(escaped, found.suggestions)]
        return replace(found, start_char=start, end_char=end, suggestions=suggestions)

    def takes(self, old: str, suggestion: str) -> bool:
        return self._plain.takes(WrittenOut(old).text, WrittenOut(suggestion).text)

    def pieces(self) -> Iterator[Prose]:
        return (_EscapedProse(piece, self._written_out) for piece in self._plain.pieces())


class EscapedJson(Section):
    """A whole file, read as if its characters had been written out."""

    def __init__(self, document: Document, stored: str, first_byte: int) -> None:
        own = WrittenOut(stored)
        self._stored, self._stored_offset = stored, own.stored_offset
        super().__init__(document, own.text, [whole(own.text)], document.size, first_byte)

    def position(self, offset: int) -> tuple[int, int]:
        line, column = super().position(offset)
        return line, self._stored_offset(offset) - self._stored_offset(offset - column + 1) + 1

    def as_stored(self, edits: list[TextError]) -> tuple[str, list[TextError]]:
        return self._stored, json_edits(edits, self._stored_offset, is_escaped=True)


class EscapedNotebook(EscapedJson):
    """Its reader knows JSON's other escapes, so those in a suggestion are the file's own."""

    def as_stored(self, edits: list[TextError]) -> tuple[str, list[TextError]]:
        stored, moved = super().as_stored(edits)
        return stored, [
            replace(edit, suggestions=[escaped(original.suggestions[0])])
            for edit, original in zip(moved, edits, strict=True)
        ]
