"""A document laid out in lines, each with its marks and the notes that stand beside it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...documents.places import Place
from ...text.script import script_leaning
from ...types import TextError
from ..marking import NOTE, is_note, kind_of
from ..wording import advice, note_text, one_line, printable

_LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


class Note(NamedTuple):
    """What stands in the margin. A reader's own remark has the kind "note", and is the advice."""

    number: int
    error: TextError
    kind: str
    advice: str
    message: str
    place: str

    @property
    def level(self) -> str:
        return NOTE if self.kind == NOTE else self.error.severity


class Stretch(NamedTuple):
    """Text under one set of marks. Gaps are shown before it, and numbers after it."""

    text: str
    covering: list[Note]
    gaps: list[Note]
    ending: list[Note]


@dataclass
class Line:
    stretches: list[Stretch]
    notes: list[Note]
    start: int
    caption: str = ""
    place: str = ""


@dataclass
class Sheet:
    """One document; it starts a printed page."""

    name: str
    lines: list[Line] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of errors, by label
    levels: Counter[str] = field(default_factory=Counter)  # of all notes
    leaning: int = 0
    is_partly_read: bool = False

    @property
    def has_text(self) -> bool:
        return any(stretch.text.strip() for line in self.lines for stretch in line.stretches)

    def add(
        self,
        text: str,
        errors: list[TextError],
        lang: str,
        caption: str = "",
        place_at: Callable[[int], Place | None] = lambda offset: None,
    ) -> None:
        def place(offset: int) -> str:
            return found.name(lang) if (found := place_at(offset)) else ""

        notes = []
        for n, error in enumerate(sorted(errors), self.levels.total() + 1):
            if is_note(error):
                wording = note_text(error), ""
            else:
                wording = advice(text, error, lang), one_line(error.message)
            notes.append(Note(n, error, kind_of(error), *wording, place(error.start_char)))
        lines, earlier = _mark_lines(text, notes), ""
        for line in lines:
            line.place = place(line.start)
            line.caption, earlier = line.place * (line.place != earlier), line.place
        lines[0].caption = caption or lines[0].caption
        self.lines += lines
        self.counts.update(note.kind for note in notes if note.kind != NOTE)
        self.levels.update(note.level for note in notes)
        self.leaning += script_leaning(text)


def _mark_lines(text: str, notes: list[Note]) -> list[Line]:
    breaks = [match.span() for match in _LINE_BREAK.finditer(text)]
    starts, ends = [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(text)]
    touching = defaultdict(list)
    for note in notes:
        start, end = note.error.start_char, note.error.end_char
        last = max(start, end - 1)
        for row in range(bisect_right(starts, start) - 1, bisect_right(starts, last)):
            touching[row].append(note)
    lines = []
    for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
        following = starts[row + 1] if row + 1 < len(starts) else end
        own = [note for note in touching[row] if note.error.start_char >= start]
        lines.append(Line(_stretches(text, start, end, following, touching[row]), own, start))
    while len(lines) > 1 and not (
        lines[-1].notes or any(s.text or s.ending for s in lines[-1].stretches)
    ):
        lines.pop()
    return lines


def _stretches(text: str, start: int, end: int, following: int, notes: list[Note]) -> list[Stretch]:
    """A line cut wherever an error starts or ends, since errors may overlap."""
    opening = defaultdict(list)
    for note in notes:
        opening[min(max(note.error.start_char, start), end)].append(note)
    cuts = sorted({start, end, *opening, *(min(note.error.end_char, end) for note in notes)})
    stretches, covering = [], list[Note]()
    for left, right in pairwise([*cuts, end]):
        gaps = [note for note in opening[left] if note.error.start_char == note.error.end_char]
        covering = [n for n in covering + opening[left] if n.error.end_char > left and left < end]
        if left < end:
            ending = [note for note in covering if note.error.end_char == right]
        else:  # those that end inside the line break
            ending = [n for n in notes if end < n.error.end_char <= following and n not in gaps]
        stretches.append(Stretch(printable(text[left:right]), covering, gaps, ending))
    return stretches
