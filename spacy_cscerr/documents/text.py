"""Files and strings that are read whole, as text."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..errors import InputError
from ..text.decode import read_bytes
from .document import MAX_TEXT_BYTES, STANDARD_INPUT, Document, Section
from .escapes import ESCAPED_CHINESE, EscapedJson, is_escaped_json
from .prose import Prose, whole

MAX_CHARACTERS = 20_000_000  # about what the largest file holds

FindProse = Callable[[str], Iterable[Prose | str]]  # a string names a part that isn't read


def find_plain_prose(text: str) -> list[Prose | str]:
    return [whole(text), "\\u escapes"] if ESCAPED_CHINESE.search(text) else [whole(text)]


def prose_finder(text_type: str) -> FindProse:
    # A parser is imported only for those who need it.
    match text_type:
        case "text":
            return find_plain_prose
        case "markdown":
            from .markdown import find_markdown_prose

            return find_markdown_prose
        case "subtitles":
            from .subtitles import find_subtitle_prose

            return find_subtitle_prose
    raise InputError(f'type must be "text", "markdown" or "subtitles", not {text_type!r}.')


class TextDocument(Document):
    def __init__(
        self, path: Path, encoding: str | None = None, find_prose: FindProse = find_plain_prose
    ) -> None:
        super().__init__(path, encoding)
        self._find_prose = find_prose

    def sections(self) -> Iterator[Section]:
        reading = read_bytes(self._read(MAX_TEXT_BYTES), self.encoding)
        text, n_mark_bytes = reading.text, reading.n_mark_bytes
        self.reading = reading._replace(text="")
        if self._find_prose is find_plain_prose and is_escaped_json(text):
            yield EscapedJson(self, text, n_mark_bytes)
        else:
            yield self._section(text, n_mark_bytes)

    def _section(self, text: str, n_mark_bytes: int = 0) -> Section:
        parts = list(self._find_prose(text))
        prose = [part for part in parts if isinstance(part, Prose)]
        unread = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
        return Section(self, text, prose, self.size, n_mark_bytes, unread=unread)


class StringDocument(TextDocument):
    """A text that a program hands over."""

    def __init__(self, text: str, find_prose: FindProse) -> None:
        super().__init__(STANDARD_INPUT, None, find_prose)
        self._text = text

    def sections(self) -> Iterator[Section]:
        if not isinstance(self._text, str):
            raise InputError(f"A text must be a str, not {type(self._text).__name__}.")
        if len(self._text) > MAX_CHARACTERS:
            raise InputError(f"A text may have {MAX_CHARACTERS:,} characters at most; split it.")
        # A byte order mark would hide a heading or front matter, and dropping it shift the offsets.
        yield self._section(re.sub("^\ufeff", "\n", self._text))
