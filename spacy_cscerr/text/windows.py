"""Cut a text into the sentence windows that a model reads, keeping every offset."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..types import TextError
from .layout import SENTENCE_END, SPACING, keep_skipped, paragraph_ends
from .literals import mask_literals
from .numerals import to_plain_numerals
from .script import HAN, leaning_at, script_leaning, to_simplified, to_traditional

MAX_WINDOW = 126  # the longest passage in the encoder's pretraining
OVERLAP = 12  # context on each side of a cut inside a sentence
WORD_REACH = 3

# Group 1 is skipped: spacing, but for one space between Latin words, and the tail of a long URL.
_SKIPPED = re.compile(
    rf"(?<=[A-Za-z0-9]) (?=[A-Za-z0-9])|({SPACING.pattern}|(?<=[!-~]{{16}})[!-~]+(?=[!-~]))"
)
_LAST_CLAUSE_END = re.compile(r".*[，,；;：:、]", re.DOTALL)


@dataclass(slots=True)
class Window:
    """A stretch of a text without its spacing.

    Attributes:
        source: The whole text.
        written: The characters of the stretch.
        text: The same in Simplified script, with everyday numerals for capital ones.
        offsets: Where each of them stands in `source`.
        own: The positions to report on; the rest is context that a neighbour reports on.
        traditional: Whether the writer uses Traditional script here.
    """

    source: str
    written: str
    text: str
    offsets: NDArray[np.int64]
    own: range
    traditional: bool

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Positions in the window to offsets in `source`."""
        if start < end:
            return int(self.offsets[start]), int(self.offsets[end - 1]) + 1
        gap = int(self.offsets[start]) if start < len(self.text) else int(self.offsets[-1]) + 1
        return gap, gap

    def positions(self, start_char: int, end_char: int) -> tuple[int, int] | None:
        """Offsets in `source` to the positions that the window has of them."""
        start, end = np.searchsorted(self.offsets, (start_char, end_char)).tolist()
        is_gap_here = start_char == end_char and self.offsets[0] <= end_char <= self.offsets[-1] + 1
        return (start, end) if start < end or is_gap_here else None

    def is_traditional_at(self, position: int) -> bool:
        """A quotation may be in the other script than its window."""
        leaning = leaning_at(self.written, position)
        return leaning > 0 if leaning else self.traditional

    def simplify(self, start: int, end: int, replacement: str) -> str:
        """A replacement for `written[start:end]`, as it would stand in `text`."""
        convert = partial(to_simplified, traditional=self.traditional)
        return _convert_in_place(convert, self.written, start, end, replacement)

    def error(
        self,
        start: int,
        end: int,
        label: str,
        score: float,
        suggestions: list[str],
        confident: bool,
    ) -> TextError:
        """The record of an error in `text[start:end]`, with its suggestions fit for `source`."""
        restored = [self._restore(start, end, suggestion) for suggestion in suggestions]
        start_char, end_char = self.span(start, end)
        unchanged = self.source[start_char:end_char]
        confident = confident and restored[:1] != [unchanged]
        restored = [text for text in dict.fromkeys(restored) if text != unchanged]
        return TextError(start_char, end_char, label, round(float(score), 4), restored, confident)

    def _restore(self, start: int, end: int, suggestion: str) -> str:
        # Characters that the suggestion keeps or moves stay exactly as the writer had them.
        as_written = dict(zip(self.text[start:end], self.written[start:end], strict=True))
        converted = suggestion
        if self.is_traditional_at(start):
            converted = _convert_in_place(to_traditional, self.text, start, end, suggestion)
        chars = [as_written.get(old, new) for old, new in zip(suggestion, converted, strict=True)]
        return keep_skipped(self.source, self.offsets[start:end].tolist(), "".join(chars))


def _convert_in_place(
    convert: Callable[[str], str], text: str, start: int, end: int, replacement: str
) -> str:
    """Convert `replacement` between its neighbours, which decide between 發 and 髮."""
    before, after = text[max(0, start - WORD_REACH) : start], text[end : end + WORD_REACH]
    return convert(before + replacement + after)[len(before) :][: len(replacement)]


def split_windows(text: str, max_length: int = MAX_WINDOW) -> list[Window]:
    """Windows that cover each Han character of the prose once, whole sentences where those fit."""
    kept = np.ones(len(text), bool)
    pieces, position = [], 0
    masked = mask_literals(text)
    for match in _SKIPPED.finditer(masked):
        if match[1]:
            kept[match.start() : match.end()] = False
            pieces.append(masked[position : match.start()])
            position = match.end()
    written, offsets = "".join([*pieces, masked[position:]]), np.flatnonzero(kept)
    breaks = np.searchsorted(offsets, paragraph_ends(text)).tolist() if pieces else []
    leaning = script_leaning(written)
    windows = []
    for first, last in pairwise([0, *breaks, len(written)]):
        for start, own_start, own_end, end in _cut(written, first, last, max_length):
            stretch = written[start:end]
            if not HAN.search(stretch):
                continue
            own_leaning = leaning if len(stretch) == len(written) else script_leaning(stretch)
            traditional = (own_leaning or leaning) > 0
            simplified = to_plain_numerals(to_simplified(stretch, (own_leaning or leaning) >= 0))
            own = range(own_start - start, own_end - start)
            windows.append(Window(text, stretch, simplified, offsets[start:end], own, traditional))
    return windows


def _cut(text: str, first: int, last: int, max_length: int) -> Iterator[tuple[int, int, int, int]]:
    """(start, own start, own end, end) of the windows of the paragraph `text[first:last]`."""
    start = own_start = first
    while last - start > max_length:
        limit = start + max_length
        stops = [match.end() for match in SENTENCE_END.finditer(text, own_start, limit)]
        if stops:
            yield start, own_start, stops[-1], stops[-1]
            start = own_start = stops[-1]
        else:
            clause = _LAST_CLAUSE_END.match(text, start + max_length // 2, limit - OVERLAP)
            own_end = clause.end() if clause else limit - OVERLAP
            yield start, own_start, own_end, own_end + OVERLAP
            start, own_start = own_end - OVERLAP, own_end
    yield start, own_start, last, last
