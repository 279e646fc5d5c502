"""A Word document, with a line for each paragraph."""

from collections.abc import Iterator

from ...document import Document, Section
from ..archive import MAX_UNPACKED_BYTES
from ..paragraphs import Paragraph, section_of
from .package import WordPackage
from .stories import read_lines
from .unread import find_unread


class WordDocument(Document):
    data = b""

    def sections(self) -> Iterator[Section]:
        self.data = self._read(MAX_UNPACKED_BYTES)
        package = WordPackage(self.data)
        lines = read_lines(package)
        section = section_of(self, (Paragraph(x.text, x.is_in_cell, x.place) for x in lines))
        section.unread = find_unread(package, section.text)
        yield section
