"""The typos of a window, and what a second reading makes of them."""

from collections.abc import Iterator
from dataclasses import replace

from ...text.segments import in_dictionary, word_at, word_edges_around
from ...text.windows import Window
from ..candidates import Candidate
from ..detector import Detector
from ..statistics import Statistics

IDIOM_LENGTH = 4


Typos = dict[int, Candidate]  # by position; each suggestion is one character


def mend(window: Window, typos: Typos) -> Window:
    """The window with its confident typos corrected."""
    fixes = {i: typo for i, typo in typos.items() if typo.confident}
    written = _with(window.written, {i: typo.suggestions[0] for i, typo in fixes.items()})
    return replace(window, written=written, text=_mended(window.text, fixes))


def reconcile(text: str, first: Typos, again: Typos) -> Typos:
    """The typos of `text`, given those found `again` once the `first` confident ones were mended.

    What has become sure is added. A fix isn't sure if it is itself flagged, or its word still is.
    """
    typos = first | {
        i: typo for i, typo in again.items() if typo.confident and not _is_fixed(first, i)
    }
    for i in again:
        if _is_fixed(first, i):
            doubted = range(i, i + 1)
        elif not _is_fixed(typos, i):
            doubted = word_at(
                _mended(text, {j: t for j, t in typos.items() if t.confident} | again), i
            )
        else:
            continue
        typos |= {j: typos[j]._replace(confident=False) for j in doubted if j in typos}
    return typos


def complete_idioms(text: str, typos: Typos, detector: Detector) -> Typos:
    """With a second fix, of like sound, where only the two make a word: 犹郁不绝 is 犹豫不决."""
    fixes = {i: typo for i, typo in typos.items() if typo.confident and not typo.is_traditional}
    if not fixes:
        return typos
    mended = _mended(text, fixes)
    for i, fix in fixes.items():
        if len(word_at(mended, i)) < IDIOM_LENGTH:
            options = list(_completions(mended, i, detector.statistics))
            if len(options) == 1 and (j := options[0][0]) not in fixes:
                second = fix._replace(start=j, end=j + 1, suggestions=options[0][1])
                typos = typos | {j: second._replace(chances=fix.chances[:1])}
    return typos


def _completions(text: str, fixed: int, statistics: Statistics) -> Iterator[tuple[int, str]]:
    edges = word_edges_around(text, fixed, fixed + 1)
    for start in range(max(0, fixed + 1 - IDIOM_LENGTH), fixed + 1):
        if {start, end := start + IDIOM_LENGTH} <= edges and not in_dictionary(text[start:end]):
            for i in {*range(start, end)} - {fixed}:
                for char in statistics.homophones(text[i]):
                    if in_dictionary(text[start:i] + char + text[i + 1 : end]):
                        yield i, char


def _is_fixed(typos: Typos, position: int) -> bool:
    return position in typos and typos[position].confident


def _mended(text: str, typos: Typos) -> str:
    fixes = {i: typo.suggestions[0] for i, typo in typos.items() if not typo.is_traditional}
    return _with(text, fixes)


def _with(text: str, chars: dict[int, str]) -> str:
    return "".join(chars.get(i, char) for i, char in enumerate(text))
