"""Files that are read whole, as text."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .document import Document, Section
from .escapes import ESCAPED_CHINESE, EscapedJson, is_escaped_json
from .prose import Prose, whole

FindProse = Callable[[str], Iterable[Prose | str]]  # a string names a part that isn't read


def find_plain_prose(text: str) -> list[Prose | str]:
    return [whole(text), "\\u escapes"] if ESCAPED_CHINESE.search(text) else [whole(text)]


class TextDocument(Document):
    def __init__(
        self, path: Path, encoding: str | None = None, find_prose: FindProse = find_plain_prose
    ) -> None:
        super().__init__(path, encoding)
        self._find_prose = find_prose

    def sections(self) -> Iterator[Section]:
        text, _, n_mark_bytes, _ = self._read_text()
        if self._find_prose is find_plain_prose and is_escaped_json(text):
            yield EscapedJson(self, text, n_mark_bytes)
            return
        parts = list(self._find_prose(text))
        prose = [part for part in parts if isinstance(part, Prose)]
        unread = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
        yield Section(self, text, prose, self.size, n_mark_bytes, unread=unread)
