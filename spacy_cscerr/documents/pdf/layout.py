"""Join the lines that only wrap, within a column and from one column or page to the next."""

import re
from collections.abc import Iterator

from ...text.layout import ENDS_CLAUSE, ENDS_SENTENCE, STARTS_ITEM
from ...text.script import HAN
from .lines import Line

# As shares of the size of the characters.
MAX_LINE_PITCH = 3.2
MAX_CELL_PITCH = 1.7
MIN_WIDTH = 12  # of running text; the lines of a poem or a list may all be as short
SLACK = 4  # a character takes its punctuation to the next line, or leaves it past the margin
MAX_INDENT = 4
SIZE_TOLERANCE = 0.08
NEIGHBOURS = 4  # lines on each side, which show where the margin is
_WORD = re.compile(r"[(（“「《]?[!-~]*")
_BULLET = re.compile(r"[\ufffc●○◦▪■◆–]|\d+\.[\d.]* ")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){4}\w{1,5}$")


def join_lines(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """The lines of each paragraph."""
    paragraphs: list[list[Line]] = []
    unfinished: list[list[Line]] = []  # notes may stand between a paragraph and its next page
    for lines in pages:
        _find_margins(lines)
        page_left = min((line.left for line in lines), default=0)
        own: list[list[Line]] = []
        for i, line in enumerate(lines):
            paragraph = None
            if own and _continues(own[-1], line, page_left):
                paragraph = own.pop()
            elif i < 2:  # a lone head may come first
                paragraph = next((p for p in unfinished if _goes_on_overleaf(p[-1], line)), None)
            if paragraph is None:
                paragraphs.append(paragraph := [])
            elif _is_overleaf(paragraph[-1], line):
                unfinished = []
            paragraph.append(line)
            own.append(paragraph)
        unfinished = _last_of_each_size(own)
    return iter(paragraphs)


def _is_overleaf(before: Line, line: Line) -> bool:
    return before.page != line.page


def _last_of_each_size(paragraphs: list[list[Line]]) -> list[list[Line]]:
    last: list[list[Line]] = []
    for paragraph in reversed(paragraphs):
        line = paragraph[-1]
        is_running_text = len(paragraph) > 1 or _is_wide(line) or ENDS_SENTENCE.search(line.text)
        if is_running_text and not any(_is_same_size(line, other[-1]) for other in last):
            last.append(paragraph)
    return last


def _find_margins(lines: list[Line]) -> None:
    for i, line in enumerate(lines):
        around = lines[max(0, i - NEIGHBOURS) : i + NEIGHBOURS + 1]
        ends = sorted(
            o.right for o in around if abs(o.left - line.left) < MAX_INDENT * line.size or o is line
        )
        # Where other lines end with it, a wider one is a title across the columns, or overflows.
        is_flush = sum(abs(end - line.right) < line.size / 2 for end in ends) > 2
        line.margin = line.right if is_flush and _is_wide(line) else ends[-1]


def _continues(paragraph: list[Line], line: Line, page_left: float) -> bool:
    before = paragraph[-1]
    pitch = (line.middle - before.middle) / max(before.size, 1)
    if pitch < 0 and line.left > before.right:
        return _goes_on_overleaf(before, line)  # in the next column
    is_below = (
        0.5 < pitch < MAX_LINE_PITCH
        and line.left < before.right
        and before.left < line.right + MAX_INDENT * line.size
    )
    if not (is_below and _may_follow(before, line)):
        return False
    indent = (line.left - before.left) / max(before.size, 1)
    if not _is_wide(before):
        is_cell = before.left > page_left + MAX_INDENT * before.size and pitch < MAX_CELL_PITCH
        is_narrower = line.right < before.right + before.size
        return is_cell and is_narrower and not ENDS_SENTENCE.search(before.text)
    if not _is_full(before, line):
        return before.text.endswith(ENDS_CLAUSE) and indent < 1
    if ENDS_SENTENCE.search(before.text):
        earlier = paragraph[-2] if len(paragraph) > 1 else None
        usual = (before.middle - earlier.middle) / max(before.size, 1) if earlier else 0
        return indent < -1 or (indent < 1 and pitch < usual + 0.1)
    return indent < 1 or len(paragraph) == 1  # the first line of an item hangs out


def _goes_on_overleaf(before: Line, line: Line) -> bool:
    is_open = _is_wide(before) and not ENDS_SENTENCE.search(before.text)
    return is_open and _is_full(before, line) and _may_follow(before, line)


def _may_follow(before: Line, line: Line) -> bool:
    is_item = STARTS_ITEM.match(line.text) or _BULLET.match(line.text)
    if line.text.startswith("·") and HAN.match(before.text[-1]):
        is_item = None  # the dot in a foreign name
    return _is_same_size(before, line) and not is_item and not _CONTENTS_ENTRY.search(before.text)


def _is_same_size(one: Line, other: Line) -> bool:
    """That of a line without Chinese is only an estimate."""
    tolerance = SIZE_TOLERANCE if HAN.search(one.text) and HAN.search(other.text) else 0.4
    return abs(one.size - other.size) <= tolerance * one.size


def _is_wide(line: Line) -> bool:
    return line.right - line.left >= MIN_WIDTH * line.size


def _is_full(before: Line, line: Line) -> bool:
    """Whether the next line's first word had no room on it."""
    word = _WORD.match(line.text)
    word_width = 0.6 * len(word[0]) if word else 0
    return before.margin - before.right < (SLACK + word_width) * before.size
