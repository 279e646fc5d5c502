"""What every format has in common."""

import hashlib
import re
import sys
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..text.decode import Reading
from ..types import TextError
from .places import Landmark, Place
from .prose import Comment, Prose

STANDARD_INPUT = Path("-")
MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 50 * MEGABYTE
LINE_END = re.compile(r"\r\n|\r|\n")


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_END.finditer(text))]


@dataclass
class Section:
    """A text that offsets count from: a whole file, or one record of it.

    Attributes:
        text: As reports show it.
        prose: The parts to check.
        n_bytes: Its share of the file, for the progress bar.
        first_byte: Where `stored` starts in the file.
        record_line: A record's line in the file.
        id: A shared task's name for it.
        unread: The kinds of part, such as "charts", that hold Chinese text and aren't in `prose`.
        n_unchecked: How many sentences of `prose` are in each other language.
        comments: Those of a text format, in order. One inside a code sample isn't one.
        landmarks: Where each page, cell, note, header or footer starts, in order.
    """

    document: Document
    text: str
    prose: list[Prose]
    n_bytes: int
    first_byte: int = 0
    record_line: int | None = None
    id: str = ""
    errors: list[TextError] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    n_unchecked: Counter[str] = field(default_factory=Counter)
    comments: list[Comment] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column in characters, both from 1."""
        if self.record_line:
            return self.record_line, offset + 1
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def place(self, offset: int) -> Place | None:
        """The page, cell, note, header or footer, where a line's number wouldn't tell."""
        i = bisect_right(self.landmarks, offset, key=attrgetter("offset"))
        return self.landmarks[i - 1].place if i else None

    def as_stored(self, edits: list[TextError]) -> tuple[str, list[TextError]]:
        """The text as the file spells it, and `edits` as they apply to that."""
        return self.text, edits


class Document(ABC):
    """One input. Nothing is read before `sections` is.

    Attributes:
        reading: How its bytes were decoded; None where they can't be edited in place.
        digest: Of the bytes read, to notice a later change.
        why_not_fixed: Set where its name, or the way that it was found, forbids rewriting it.
        is_named: Whether the user named it, and not only its folder.
        tells_unchecked: Whether its reader is told of sentences in other languages.
    """

    tells_unchecked = True

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.name = "<stdin>" if path == STANDARD_INPUT else str(path)
        self.reading: Reading | None = None
        self.digest = hashlib.sha256()
        self.why_not_fixed = ""
        self.is_named = True

    @abstractmethod
    def sections(self) -> Iterator[Section | InputError]:
        """Yields the error for a bad record, and raises it for a bad file."""

    @property
    def size(self) -> int:
        """In bytes, or 0 if unknown."""
        try:
            return 0 if self.path == STANDARD_INPUT else self.path.stat().st_size
        except OSError:
            return 0

    def _open(self) -> AbstractContextManager[BinaryIO]:
        is_piped = self.path == STANDARD_INPUT
        return nullcontext(sys.stdin.buffer) if is_piped else self.path.open("rb")

    def _read(self, limit: int) -> bytes:
        if self.size <= limit:
            with self._open() as file:
                data = file.read() if self.size else file.read(limit + 1)
            if len(data) <= limit:
                self.digest.update(data)
                return data
        raise InputError(f"larger than the limit of {limit // MEGABYTE} MB; split it")
