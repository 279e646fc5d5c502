"""The text of a Word document, with a line for each paragraph."""

import io
import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import LxmlError

from ..errors import InputError
from .document import MAX_TEXT_BYTES, MEGABYTE, Document, Section
from .prose import STAND_IN, Prose

MAX_UNPACKED_BYTES = 500 * MEGABYTE  # pictures included
OBJECT = "\ufffc"
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_PARAGRAPH, _RUN, TEXT = qn("w:p"), qn("w:r"), qn("w:t")
_FORMULA = qn("m:oMath")
# A break inside a paragraph isn't a line feed, so that lines keep counting paragraphs.
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
    qn("w:br"): "\u2028",
    qn("w:cr"): "\u2028",
    qn("w:noBreakHyphen"): "-",
    qn("w:sym"): OBJECT,
    qn("w:object"): OBJECT,
}
# Tracked removals, pinyin above characters, and the second copy of each text box.
_UNREAD = (
    qn("w:del"),
    qn("w:moveFrom"),
    qn("w:rt"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
# Damage shows as nearly any error, from the archive, the XML parser or the library.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, LxmlError, OpcError),
    *(LookupError, ValueError, AttributeError, TypeError),
)


class WordDocument(Document):
    data = b""

    def sections(self) -> Iterator[Section]:
        self.data = self._read(MAX_UNPACKED_BYTES)
        lines, prose, start = [], [], 0
        for paragraph in paragraphs(open_word(self.data)):
            line = "".join(text for _, text in contents(paragraph))
            objects = frozenset(i for i, char in enumerate(line) if char == OBJECT)
            offsets = range(start, start + len(line))
            text = line.replace(OBJECT, STAND_IN)
            prose.append(Prose(text, offsets, _is_fragment(paragraph, line), objects))
            lines.append(line)
            start += len(line) + 1
        yield Section(self, "\n".join(lines), prose, self.size)


def open_word(data: bytes) -> Any:
    if data.startswith(_OLD_OFFICE_FILE):
        raise InputError("an old .doc file, or locked by a password; save it as a plain .docx")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        n_xml_bytes = sum(n for name, n in sizes.items() if name.endswith((".xml", ".rels")))
        if sum(sizes.values()) <= MAX_UNPACKED_BYTES and n_xml_bytes <= MAX_TEXT_BYTES:
            word = docx.Document(io.BytesIO(data))
            word.element.body  # noqa: B018  (raises if the main part is some other XML)
            return word
    except _DAMAGE as error:
        raise InputError("damaged, or not a Word document; save it again as .docx") from error
    raise InputError(
        f"unpacks to more than the limit of {MAX_TEXT_BYTES // MEGABYTE} MB of text or "
        f"{MAX_UNPACKED_BYTES // MEGABYTE} MB in all; split it"
    )


def paragraphs(word: Any) -> list[Any]:
    """Those of the body, its tables and its text boxes, in order."""
    return [p for p in word.element.iter(_PARAGRAPH) if not _is_unread(p)]


def contents(paragraph: Any) -> Iterator[tuple[Any, str]]:
    """The elements that make up a paragraph's text, each with its part of it."""
    for element in paragraph.iter(TEXT, _FORMULA, *_CHARACTERS):
        is_content = element.tag == _FORMULA or element.getparent().tag == _RUN
        is_own = next(element.iterancestors(_PARAGRAPH)) is paragraph
        if is_content and is_own and not _is_unread(element):
            if element.tag != TEXT:
                yield element, _CHARACTERS.get(element.tag, OBJECT)
            elif element.text:
                yield element, element.text.replace("\n", " ").replace("\r", " ")


def _is_unread(element: Any) -> bool:
    return next(element.iterancestors(*_UNREAD), None) is not None


def _is_fragment(paragraph: Any, line: str) -> bool:
    # Few writers use heading styles, so a title is told by its lack of punctuation.
    return paragraph.getparent().tag == qn("w:tc") or not any(mark in line for mark in "，。！？")
