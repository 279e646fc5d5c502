"""Files and strings that are read whole, as text."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import get_args

from ..errors import InputError
from ..text.decode import read_bytes
from .document import MAX_TEXT_BYTES, STANDARD_INPUT, Document, Section
from .escapes import ESCAPED_CHINESE, EscapedJson, EscapedNotebook, is_escaped_json
from .file_types import TextType
from .places import Landmark
from .prose import Comment, Part, Prose, whole

MAX_CHARACTERS = 20_000_000  # about what the largest file holds

FindProse = Callable[[str], Iterable[Part | Landmark]]


def find_plain_prose(text: str) -> list[Prose | str]:
    return [whole(text), "\\u escapes"] if ESCAPED_CHINESE.search(text) else [whole(text)]


def prose_finder(text_type: str) -> FindProse:
    # A parser is imported only for those who need it.
    match text_type:
        case "text":
            return find_plain_prose
        case "markdown":
            from .markdown.reader import find_markdown_prose

            return find_markdown_prose
        case "mdx":
            from .markdown.reader import find_mdx_prose

            return find_mdx_prose
        case "html":
            from .markup.html import find_html_prose

            return find_html_prose
        case "rst":
            from .markup.rst import find_rst_prose

            return find_rst_prose
        case "po":
            from .markup.po import find_po_prose

            return find_po_prose
        case "notebook":
            from .markdown.notebook import find_notebook_prose

            return find_notebook_prose
        case "subtitles":
            from .markup.subtitles import find_subtitle_prose

            return find_subtitle_prose
    raise InputError(f"type must be one of {', '.join(get_args(TextType))}, not {text_type!r}.")


def find_comments(text: str, text_type: str) -> list[Comment]:
    """What `Section.comments` has for a file, for a string."""
    return next(StringDocument(text, prose_finder(text_type)).sections()).comments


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
        yield self._section(text, n_mark_bytes)

    def _section(self, text: str, n_mark_bytes: int) -> Section:
        if self._find_prose is find_plain_prose and is_escaped_json(text):
            return EscapedJson(self, text, n_mark_bytes)
        return self._filled(Section(self, text, [], self.size, n_mark_bytes))

    def _filled(self, section: Section) -> Section:
        parts = list(self._find_prose(section.text))
        section.prose = [part for part in parts if isinstance(part, Prose)]
        section.unread = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
        section.comments = sorted(part for part in parts if isinstance(part, Comment))
        section.landmarks = [part for part in parts if isinstance(part, Landmark)]
        return section


class NotebookDocument(TextDocument):
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        super().__init__(path, encoding, prose_finder("notebook"))

    def _section(self, text: str, n_mark_bytes: int) -> Section:
        if text.isascii() and is_escaped_json(text):
            return self._filled(EscapedNotebook(self, text, n_mark_bytes))
        return super()._section(text, n_mark_bytes)


class StringDocument(TextDocument):
    """A text that a program hands over."""

    tells_unchecked = False

    def __init__(self, text: str, find_prose: FindProse) -> None:
        super().__init__(STANDARD_INPUT, None, find_prose)
        self._text = text

    def sections(self) -> Iterator[Section]:
        if not isinstance(self._text, str):
            raise InputError(f"A text must be a str, not {type(self._text).__name__}.")
        if len(self._text) > MAX_CHARACTERS:
            raise InputError(f"A text may have {MAX_CHARACTERS:,} characters at most; split it.")
        # A byte order mark would hide a heading or front matter, and dropping it shift the offsets.
        yield self._filled(Section(self, re.sub("^\ufeff", "\n", self._text), [], 0))
