"""The lines of text on a page, as PDFium finds its characters."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ...text.script import is_han

# As shares of the size of the characters.
MAX_MARK_SIZE = 0.75  # of pinyin above a line, and of the numbers that refer to notes
MIN_COLUMN_GAP = 2.5
MIN_SPACE = 0.15
MAX_UNDECODED_SHARE = 0.3
# Fonts draw these radicals with the glyphs of whole characters, and PDF writers confuse the two.
_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_COMPATIBLE = re.compile("[\u2f00-\u2fd5\uf900-\ufaff\ufb00-\ufb06\ufe10-\ufe18\ufe35-\ufe48]")
_UNDECODED = re.compile("[\x00-\x1f\ud800-\uf8ff\ufffd-\uffff]")


class Glyph(NamedTuple):
    """Lines run to the right, and `middle` grows from one to the next, in vertical text too."""

    char: str
    left: float
    right: float
    middle: float
    height: float
    follows_space: bool


@dataclass(eq=False)
class Line:
    text: str
    page: int
    left: float
    right: float
    middle: float
    size: float
    margin: float = 0  # where the lines around it end


class PageText(NamedTuple):
    lines: list[Line]
    is_garbled: bool


def read_page(page: Any, number: int) -> PageText:
    text_page = page.get_textpage()
    glyphs, n_undecoded = _glyphs(text_page.raw)
    text_page.close()
    if n_undecoded > MAX_UNDECODED_SHARE * len(glyphs):
        return PageText([], is_garbled=True)
    lines = [_line(own, number) for own in _rows(_without_marks(_upright(glyphs)))]
    return PageText(lines, is_garbled=False)


def _glyphs(text_page: Any) -> tuple[list[Glyph], int]:
    glyphs, box, n_undecoded, follows_space = list[Glyph](), pdfium.FS_RECTF(), 0, False
    for i in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, i)
        char = "-" if code == 2 else chr(min(code, 0x10FFFF))  # 2 is a hyphen that ends a line
        if char.isspace():
            follows_space = True
        elif "\udc00" <= char <= "\udfff" and glyphs and "\ud800" <= glyphs[-1].char < "\udc00":
            pair = (glyphs[-1].char + char).encode("utf-16", "surrogatepass").decode("utf-16")
            glyphs[-1], n_undecoded = glyphs[-1]._replace(char=pair), n_undecoded - 1
        elif pdfium.FPDFText_GetLooseCharBox(text_page, i, box):
            if _UNDECODED.match(char) or pdfium.FPDFText_HasUnicodeMapError(text_page, i) > 0:
                n_undecoded += 1
                char = char if "\ud800" <= char < "\udc00" else "\ufffc"
            middle, height = -(box.top + box.bottom) / 2, box.top - box.bottom
            glyphs.append(Glyph(char, box.left, box.right, middle, height, follows_space))
            follows_space = False
    return glyphs, n_undecoded


def _upright(glyphs: list[Glyph]) -> list[Glyph]:
    """Vertical text, or a page that lies on its side, turned so that its lines run across."""
    steps = [(abs(b.left - a.left), b.middle - a.middle) for a, b in pairwise(glyphs)]
    vertical = [down for across, down in steps if abs(down) > across]
    if 2 * len(vertical) <= len(steps):
        return glyphs
    sign = 1 if median(vertical) > 0 else -1
    return [
        Glyph(
            char,
            sign * middle - height / 2,
            sign * middle + height / 2,
            -sign * (left + right) / 2,
            right - left,
            follows_space,
        )
        for char, left, right, middle, height, follows_space in glyphs
    ]


def _without_marks(glyphs: list[Glyph]) -> Iterator[Glyph]:
    """Small letters and numbers above a line of Chinese would cut its words in two."""
    following, last = list[Glyph | None](), None
    for glyph in reversed(glyphs):
        following.append(last := glyph if is_han(glyph.char) else last)
    before = None
    for glyph, after in zip(glyphs, reversed(following), strict=True):
        if glyph is after:
            before = glyph
        elif _is_mark_on(glyph, before) or _is_mark_on(glyph, after):
            continue
        yield glyph


def _is_mark_on(glyph: Glyph, base: Glyph | None) -> bool:
    if base is None or glyph.height > MAX_MARK_SIZE * base.height:
        return False
    is_raised = 0.1 * base.height < base.middle - glyph.middle < 1.1 * base.height
    return is_raised and (glyph.char.isalnum() or glyph.char in "[]*†")


def _rows(glyphs: Iterator[Glyph]) -> Iterator[list[Glyph]]:
    """Characters of another font may be drawn after the rest of their line, and bold ones twice."""
    for level in _levels(glyphs):
        first, *others = sorted(level, key=lambda glyph: glyph.left + glyph.right)
        row = [first]
        for glyph in others:
            last = row[-1]
            if glyph.left > last.right + MIN_COLUMN_GAP * max(last.height, glyph.height):
                yield row
                row = [glyph]
            elif not _is_overprint(glyph, last):
                row.append(glyph)
        yield row


def _is_overprint(glyph: Glyph, last: Glyph) -> bool:
    """The two letters of a ligature share their place too."""
    is_repeat = glyph.char == last.char and not glyph.char.isascii()
    return is_repeat and glyph.left - last.left < (last.right - last.left) / 5


def _levels(glyphs: Iterator[Glyph]) -> Iterator[list[Glyph]]:
    level: list[Glyph] = []
    for glyph in glyphs:
        last = level[-1] if level else glyph
        if abs(glyph.middle - last.middle) > max(last.height, glyph.height) / 2:
            yield level
            level = []
        level.append(glyph)
    if level:
        yield level


def _line(glyphs: list[Glyph], page: int) -> Line:
    han = [glyph for glyph in glyphs if is_han(glyph.char)]
    # Fonts of one size differ in height, but a Chinese character is always as wide as its size.
    size = median(g.right - g.left for g in han) if han else median(g.height for g in glyphs) / 1.2
    chars = [glyphs[0].char]
    for before, glyph in pairwise(glyphs):
        gap = glyph.left - before.right
        # Typesetters widen the gaps around Chinese characters, which the writer didn't type.
        pair = before.char, glyph.char
        is_latin = any(map(str.isascii, pair)) and all(c.isascii() or c.isalnum() for c in pair)
        is_spaced = glyph.follows_space and gap > MIN_SPACE * size if is_latin else gap > 0.9 * size
        chars.append(" " * is_spaced + glyph.char)
    text = _COMPATIBLE.sub(_usual_form, "".join(chars)).translate(_RADICALS)
    middle = median(glyph.middle for glyph in han or glyphs)
    return Line(
        _UNDECODED.sub("\ufffc", text), page, glyphs[0].left, glyphs[-1].right, middle, size
    )


def _usual_form(match: re.Match[str]) -> str:
    """Vertical punctuation stands for the full-width kind, which NFKC would make ASCII."""
    char = unicodedata.normalize("NFKC", match[0])
    return chr(ord(char) + 0xFEE0) if char in tuple(",:;!?()") else char
