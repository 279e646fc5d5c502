"""A PDF file with a text layer. Its errors are placed by page."""

import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from operator import attrgetter

import pypdfium2

from ...errors import InputError
from ...text.layout import is_latin
from ..document import MEGABYTE, Document, Section
from ..office.paragraphs import Paragraph, section_of
from ..places import Landmark, Place
from .layout import join_lines
from .lines import Line, read_page
from .running_heads import without_running_heads

MAX_BYTES = 500 * MEGABYTE
MAX_PAGES = 5_000
MIN_SCAN_SHARE = 0.2  # of the page that a picture covers
MAX_STAMP = 30  # characters that a scanner may add to a page
_PDFIUM = threading.Lock()  # it is not safe for threads, even with a document each
# What to call the pages that aren't read, and what to say of a file that has no others.
_SCANNED = "scanned pages (run OCR on them)"
_GARBLED = "pages whose fonts hide the text (run OCR on them)"
_LOCKED = "locked pages (remove the password)"
_REFUSALS = {
    _SCANNED: "a scan, with no text layer; run text recognition (OCR) on it, or get the original",
    _GARBLED: "its fonts don't tell which characters they show; run text recognition (OCR) on it, "
    "or get the original",
    _LOCKED: "locked by a password; open it, and save a copy without one",
}


@dataclass
class Pages(Section):
    """A position is a page, and a character of that page's text."""

    n_before: list[int] = field(default_factory=list)  # on its page, for each landmark

    def position(self, offset: int) -> tuple[int, int]:
        i = bisect_right(self.landmarks, offset, key=attrgetter("offset")) - 1
        start, place = self.landmarks[i]
        return place.number, self.n_before[i] + offset - start + 1


class PdfDocument(Document):
    def sections(self) -> Iterator[Section]:
        data = self._read(MAX_BYTES)
        with _PDFIUM:
            pages, unread = _read_pages(data)
        section = self._section(without_running_heads(pages))
        # In a folder it is only named, like the other documents that can't be read.
        if unread and not section.text and self.is_named:
            raise InputError(_REFUSALS[unread[0]])
        section.unread = unread
        yield section

    def _section(self, pages: list[list[Line]]) -> Pages:
        paragraphs, landmarks, n_before = [], list[Landmark](), []
        offset, n_read = 0, Counter[int]()
        for lines in join_lines(pages):
            pieces: list[str] = []
            for line, following in zip(lines, [*lines[1:], None], strict=True):
                if not pieces or landmarks[-1].place.number != line.page:
                    landmarks.append(Landmark(offset, Place("page", line.page)))
                    n_before.append(n_read[line.page])
                is_spaced = following and line.text[-1].isascii() and is_latin(following.text[0])
                pieces.append(line.text + " " * bool(is_spaced and line.text[-1] != "-"))
                offset += len(pieces[-1]) + (following is None)
                n_read[line.page] += len(pieces[-1])
            paragraphs.append(Paragraph("".join(pieces)))
        plain = section_of(self, paragraphs)
        return Pages(
            self, plain.text, plain.prose, self.size, landmarks=landmarks, n_before=n_before
        )


def _read_pages(data: bytes) -> tuple[list[list[Line]], list[str]]:
    """The lines of each, and the kinds that can't be read."""
    pages, unread = [], []
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"longer than the limit of {MAX_PAGES:,} pages; split it")
            for number, page in enumerate(pdf, 1):
                lines, is_garbled = read_page(page, number)
                if is_garbled:
                    unread.append(_GARBLED)
                elif _is_scan(page, lines):
                    unread.append(_SCANNED)
                pages.append(lines)
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            return [], [_LOCKED]
        raise InputError("damaged, or not a PDF file; export it again") from error
    if unread.count(_SCANNED) == len(pages):
        pages = []  # at most the scanner's stamp
    return pages, list(dict.fromkeys(unread))


def _is_scan(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    text = "".join(line.text for line in lines)
    if len(text) > MAX_STAMP:
        return False
    boxes = [image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > MIN_SCAN_SHARE * page.get_width() * page.get_height()
