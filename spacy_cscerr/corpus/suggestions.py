"""Recover each error's suggestion from a correction of the whole text."""

from dataclasses import dataclass, replace

from ..types import REDUNDANT, WORD_ORDER, TextError

MAX_GROWTH = 6  # characters that a replacement may have beyond its span
CONTEXT_WIDTHS = (6, 3, 2)
START, END = "\2", "\3"  # so that the ends of a text are context like any other


@dataclass
class _Slot:
    """A range of the text that the correction rewrites, and the errors that share it."""

    start: int
    old: str
    errors: list[TextError]

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    def ends(self, correction: str, start: int, after: str) -> list[int]:
        """Where a filling that begins at `start` can end, so that `after` follows it."""
        if len(self.errors) == 1 and self.errors[0].label == WORD_ORDER:
            end = start + len(self.old)
            ends = range(end, end + (sorted(correction[start:end]) == sorted(self.old)))
        else:
            ends = range(start + 1, start + len(self.old) + MAX_GROWTH * len(self.errors) + 1)
        return [end for end in ends if correction.startswith(after, end)]


def recover_suggestions(text: str, errors: list[TextError], correction: str) -> list[TextError]:
    """The sorted `errors`, each with what `correction` has in its place where that is certain."""
    slots, anchors = _split(text, errors)
    correction = START + correction + END
    # Many corrections also change text that no error covers; then only the context can tell.
    readings = _read_whole(slots, anchors, correction) or [
        _read_context(slot, before, after, correction)
        for slot, before, after in zip(slots, anchors, anchors[1:], strict=False)
    ]
    found = {
        slot.errors[0]: list(fillings)
        for slot, fillings in zip(slots, readings, strict=True)
        if len(slot.errors) == len(fillings) == 1 and slot.old not in fillings
    }
    return [replace(error, suggestions=found.get(error, error.suggestions)) for error in errors]


def _split(text: str, errors: list[TextError]) -> tuple[list[_Slot], list[str]]:
    """The slots, and the text that should survive before, between and after them."""
    groups: list[_Slot] = []
    for error in errors:
        if groups and error.start_char < groups[-1].end:
            last = groups[-1]
            last.old = text[last.start : max(last.end, error.end_char)]
            last.errors.append(error)
        else:
            groups.append(_Slot(error.start_char, text[error.start_char : error.end_char], [error]))
    slots, anchors, position = [], [START], 0
    for group in groups:
        anchors[-1] += text[position : group.start]
        position = group.end
        if any(error.label != REDUNDANT for error in group.errors):
            slots.append(group)
            anchors.append("")
    anchors[-1] += text[position:] + END
    return slots, anchors


def _read_whole(slots: list[_Slot], anchors: list[str], correction: str) -> list[set[str]]:
    """Each slot's fillings over all ways to read `correction` as the anchors with slots between."""
    if not correction.startswith(anchors[0]):
        return []
    steps, starts = [], {len(anchors[0])}
    for slot, after in zip(slots, anchors[1:], strict=True):
        spans = [(start, end) for start in starts for end in slot.ends(correction, start, after)]
        steps.append((spans, len(after)))
        starts = {end + len(after) for _, end in spans}
    if len(correction) not in starts:
        return []
    readings, starts = [], {len(correction)}
    for spans, anchor_width in reversed(steps):
        spans = [(start, end) for start, end in spans if end + anchor_width in starts]
        readings.append({correction[start:end] for start, end in spans})
        starts = {start for start, _ in spans}
    return readings[::-1]


def _read_context(slot: _Slot, before: str, after: str, correction: str) -> set[str]:
    """The slot's fillings between the widest pieces of its two anchors that `correction` has."""
    if not (before and after) or len(before) + len(after) < 3:
        return set()
    for width in CONTEXT_WIDTHS:
        fillings = {
            correction[start:end]
            for start in range(len(correction))
            if correction.endswith(before[-width:], 0, start)
            for end in slot.ends(correction, start, after[:width])
        }
        if fillings:
            return fillings
    return set()
