"""Check the corrected text again, so that a second `--fix` has nothing left to change."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

from ..text.edits import apply_edits, choose_edits
from ..text.ranges import Ranges
from ..types import Errors, TextError

MAX_ROUNDS = 4


def settle(texts: list[str], find_errors: Callable[[list[str]], Errors]) -> Errors:
    """The errors of each text, whose confident edits leave a text that has none.

    One fix can bring the next to light. Those that never come to rest aren't confident.
    """
    found = find_errors(texts)
    edits = {i: own for i, own in enumerate(map(choose_edits, found)) if own}
    unsettled, changed = list(edits), set[int]()
    for n_rounds in range(1, MAX_ROUNDS + 1):
        mended = {i: apply_edits(texts[i], edits[i]) for i in unsettled}
        again = zip(unsettled, map(choose_edits, find_errors([*mended.values()])), strict=True)
        unsettled = []
        for i, later in again:
            if later:
                joined = _join(mended[i], edits[i], later)
                resting = set(edits[i]) if n_rounds == MAX_ROUNDS else set(joined)
                edits[i] = [edit for edit in joined if edit in resting]
                unsettled.append(i)
        changed.update(unsettled)
    for i in changed:
        made = [e for e in edits[i] if e.suggestions[0] != texts[i][e.start_char : e.end_char]]
        kept, taken = set(made), Ranges((edit.start_char, edit.end_char) for edit in made)
        others = [
            e for e in found[i] if e not in kept and not taken.overlap(e.start_char, e.end_char)
        ]
        found[i] = sorted([*made, *(replace(error, confident=False) for error in others)])
    return found


def _join(mended: str, edits: list[TextError], later: list[TextError]) -> list[TextError]:
    """The `edits` that made `mended`, and the `later` ones of that, as edits of the original."""
    starts, ends, shifts = [], [], [0]
    for edit in edits:
        starts.append(edit.start_char + shifts[-1])
        ends.append(starts[-1] + len(edit.suggestions[0]))
        shifts.append(ends[-1] - edit.end_char)
    joined, n_used = [], 0
    for edit in later:
        first, last = bisect_left(ends, edit.start_char), bisect_right(starts, edit.end_char)
        if first < n_used:
            continue  # its neighbour has just changed, so it waits for the next round
        start, end = (
            min([edit.start_char, *starts[first:last]]),
            max([edit.end_char, *ends[first:last]]),
        )
        new = mended[start : edit.start_char] + edit.suggestions[0] + mended[edit.end_char : end]
        start, end = start - shifts[first], end - shifts[last]
        like = edits[first] if first < last else edit
        joined += [
            *edits[n_used:first],
            replace(like, start_char=start, end_char=end, suggestions=[new]),
        ]
        n_used = last
    return joined + edits[n_used:]
