"""A Word document, with a line for each paragraph."""

from collections.abc import Iterator

from .document import Document, Section
from .prose import STAND_IN, Prose
from .word_package import MAX_UNPACKED_BYTES, WordPackage
from .word_text import OBJECT, read_lines
from .word_unread import find_unread


class WordDocument(Document):
    data = b""

    def sections(self) -> Iterator[Section]:
        self.data = self._read(MAX_UNPACKED_BYTES)
        package = WordPackage(self.data)
        lines, prose, start = [], [], 0
        for line in read_lines(package):
            if text := line.text:
                objects = frozenset(i for i, char in enumerate(text) if char == OBJECT)
                # Few writers use heading styles, so a title is told by its lack of punctuation.
                is_fragment = line.is_in_cell or not any(mark in text for mark in "，。！？")
                offsets = range(start, start + len(text))
                prose.append(Prose(text.replace(OBJECT, STAND_IN), offsets, is_fragment, objects))
            lines.append(text)
            start += len(text) + 1
        text = "\n".join(lines)
        yield Section(self, text, prose, self.size, unread=find_unread(package, text))
