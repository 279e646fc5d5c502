"""Tell running heads, running feet and page numbers from the text of the pages."""

import re
from collections import defaultdict

from ...text.layout import ENDS_SENTENCE
from .lines import Line

MAX_ROWS = 2  # at each edge
MIN_GAP = 1.6  # from the text, as a share of the size of the characters
MAX_SHORT = 30  # characters of a head that is set as close as a line of the text
_NUMBER = r"(?:\d+|[ivxlc]+|[IVXLC]+|[〇零一二三四五六七八九十百]+)"
_PAGE_NUMBER = re.compile(
    rf"\W*(?:第|[Pp]age)? ?{_NUMBER} ?[页頁]?(?:\W*(?:of|共)? ?{_NUMBER} ?[页頁]?)?\W*"
)


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    bands = defaultdict(list)  # the lines at one height, on any page
    running = set()
    for lines in pages:
        for sign in (1, -1):
            for line in _at_edge(lines, sign):
                bands[sign, round(line.middle / 3)].append(line)
    for band in bands.values():
        pages_of = defaultdict(set)
        for line in band:
            pages_of[_wording(line)].add(line.page)
        repeated = [line for line in band if len(pages_of[_wording(line)]) > 1]
        # A chapter of one page has a head that stands where the others do.
        is_for_heads = 2 * len(repeated) > len(band) and not any(map(_ends_sentence, band))
        running.update(band if is_for_heads else repeated)
        running.update(line for line in band if _PAGE_NUMBER.fullmatch(line.text))
    return [[line for line in lines if line not in running] for lines in pages]


def _wording(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _ends_sentence(line: Line) -> bool:
    return bool(ENDS_SENTENCE.search(line.text))


def _at_edge(lines: list[Line], sign: int) -> list[Line]:
    """The outermost rows, at the top or bottom, if a wider gap sets them apart from the text."""
    ordered = sorted(lines, key=lambda line: sign * line.middle)
    gaps = [
        (i, abs(line.middle - ordered[i - 1].middle) / max(line.size, 1))
        for i, line in enumerate(ordered)
        if i and abs(line.middle - ordered[i - 1].middle) > line.size / 2
    ]
    if not gaps:
        return ordered
    usual = min(gap for _, gap in gaps) if len(gaps) > MAX_ROWS else 0
    for n_lines, gap in gaps[:MAX_ROWS]:
        if gap > max(MIN_GAP, 1.1 * usual):
            return ordered[:n_lines]
    return [
        line
        for line in ordered[: gaps[0][0]]
        if len(line.text) < MAX_SHORT and not _ends_sentence(line)
    ]
