"""Apply suggestions to a text."""

from collections.abc import Iterable
from os.path import commonprefix

from ..types import GRAMMAR_LABELS, SPELLING, TextError


def trim_edit(start: int, old: str, new: str) -> tuple[int, int, str]:
    """The range and the replacement of `old` at `start`, without the ends that the two share."""
    n_before = len(commonprefix([old, new]))
    n_after = len(commonprefix([old[n_before:][::-1], new[n_before:][::-1]]))
    return start + n_before, start + len(old) - n_after, new[n_before : len(new) - n_after]


def apply_edits(text: str, errors: Iterable[TextError]) -> str:
    """`text` with the first suggestion of each error; they are in text order and don't overlap."""
    pieces, position = [], 0
    for error in errors:
        pieces += [text[position : error.start_char], error.suggestions[0]]
        position = error.end_char
    return "".join([*pieces, text[position:]])


def choose_edits(errors: Iterable[TextError]) -> list[TextError]:
    """The confident errors that can be mended together, in text order.

    Spelling comes first, then the higher score. A grammar edit also gives way to an
    edit that it only touches, since the two are usually rival readings of one mistake.
    """
    confident = [error for error in errors if error.confident and error.suggestions]
    chosen: list[TextError] = []
    covered: set[int] = set()  # in half steps: 2i is the gap before character i, 2i + 1 itself
    for error in sorted(confident, key=lambda e: (e.label != SPELLING, -e.score, e.start_char)):
        reach = range(2 * error.start_char, 2 * error.end_char + 1)
        may_touch = error.label not in GRAMMAR_LABELS and len(reach) > 1
        if covered.isdisjoint(reach[1:-1] if may_touch else reach):
            chosen.append(error)
            covered.update(reach)
    return sorted(chosen)
