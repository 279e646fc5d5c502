"""JSON lines, read a record at a time so that a corpus of any size fits."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, count
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from ..text.decode import Reading, read_bytes
from ..types import TextError
from .document import MAX_TEXT_BYTES, MEGABYTE, Document, Section
from .escapes import json_edits
from .prose import whole

HEAD_BYTES = MEGABYTE  # what the encoding is told from
MAX_BAD_START = 20  # this many bad lines and no good one mean a wrong field or format
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_ONE_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.", re.DOTALL)
_MARKS = [*("\ufeff".encode(name) for name in ("utf_8", "utf_16_le", "utf_16_be", "gb18030")), b""]
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class Record(Section):
    """The checked field of one line."""

    line: str = ""
    field_name: str = ""

    def as_stored(self, edits: list[TextError]) -> tuple[str, list[TextError]]:
        literal = next(filter(self._is_field, _STRING.finditer(self.line)))
        widths = map(len, _ONE_CHARACTER.findall(literal[0][1:-1]))
        offsets = list(accumulate(widths, initial=literal.start() + 1))
        return self.line, json_edits(edits, offsets.__getitem__, literal[0].isascii())

    def _is_field(self, literal: re.Match[str]) -> bool:
        """Other fields may hold the same text; only ours changes the value when it is emptied."""
        if json.loads(literal[0], strict=False) != self.text:
            return False
        emptied = self.line[: literal.start()] + '""' + self.line[literal.end() :]
        try:
            return _field_of(emptied, self.field_name) == ""
        except InputError:
            return False


class JsonLinesDocument(Document):
    def __init__(self, path: Path, encoding: str | None = None, field: str = "text") -> None:
        super().__init__(path, encoding)
        self._field = field

    def sections(self) -> Iterator[Section | InputError]:
        early: list[InputError] | None = []  # held back until some line is good
        for number, first_byte, n_bytes, line in self._lines():
            try:
                text = _field_of(line, self._field)
            except InputError as error:
                problem = InputError(f"line {number}: {error}")
                if early is None:
                    yield problem
                    continue
                early.append(problem)
                if len(early) == MAX_BAD_START:
                    break
            else:
                yield from early or ()
                early = None
                place = n_bytes, first_byte, number
                yield Record(self, text, [whole(text)], *place, line=line, field_name=self._field)
        if early:
            raise InputError(f"no usable record at its start; {early[0]}")

    def _lines(self) -> Iterator[tuple[int, int, int, str]]:
        """The number, first byte, size and text of each line that isn't blank."""
        with self._open() as file:
            head = file.read(HEAD_BYTES) + file.readline(MAX_TEXT_BYTES)
            self.reading = self._read_head(head)._replace(text="")
            _, encoding, position, _ = self.reading
            self.digest.update(head)
            stream = io.BufferedReader(_Rejoined(head[position:], file, self.digest.update))
            lines = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            for number in count(1):
                try:
                    line = lines.readline(MAX_TEXT_BYTES)
                    n_bytes = len(line.encode(encoding, "surrogateescape"))
                except UnicodeError as error:
                    raise InputError(f"damaged text at or after line {number}") from error
                if n_bytes >= MAX_TEXT_BYTES:
                    limit = MAX_TEXT_BYTES // MEGABYTE
                    raise InputError(f"line {number} is longer than the limit of {limit} MB")
                if not line:
                    return
                if line.strip():
                    yield number, position, n_bytes, line
                position += n_bytes

    def _read_head(self, head: bytes) -> Reading:
        if self.encoding:
            # Only the byte order is left to tell, so a damaged line costs just itself.
            return read_bytes(next(filter(head.startswith, _MARKS)), self.encoding)
        # An even length keeps UTF-16 whole, whichever side of a line feed its zero is on.
        end = len(head) if len(head) <= HEAD_BYTES else len(head) // 2 * 2
        try:
            return read_bytes(head[:end])
        except InputError as error:
            raise InputError(f"{error}, or give --encoding to skip the bad lines") from error


def _field_of(line: str, field: str) -> str:
    """The text under a key, or under a dotted path such as `messages.0.content`."""
    if _UNDECODED.search(line):
        raise InputError("damaged, or in another encoding than the rest")
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "too large")
        raise InputError(f"not JSON ({reason}); each line must be one object") from error
    for key in [field] if isinstance(value, dict) and field in value else field.split("."):
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            keys = ", ".join(list(value)[:8]) if isinstance(value, dict) else ""
            among = f" among {keys}" if keys else ""
            raise InputError(f"no field {field!r}{among}; name one with --field")
    if not isinstance(value, str | None):
        raise InputError(f"the field {field!r} is not a string")
    return value or ""


class _Rejoined(io.RawIOBase):
    """`head`, then the rest of `file`, which may be a pipe that can't be rewound."""

    def __init__(self, head: bytes, file: BinaryIO, on_read: Callable[[bytes], None]) -> None:
        self._head, self._file, self._on_read = io.BytesIO(head), file, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (data := self._head.read(len(buffer))):
            self._on_read(data := self._file.read(len(buffer)))
        buffer[: len(data)] = data
        return len(data)
