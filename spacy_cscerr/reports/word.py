"""A Word copy of each document, with a comment on each error."""

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from ..documents.document import LINE_END, STANDARD_INPUT, Document, Section, line_starts
from ..documents.folders import COMMENTED_SUFFIX
from ..documents.office.word.changes import Change
from ..documents.office.word.comments import Remark
from ..documents.office.word.copies import has_own_marks, marked_copy, plain_document
from ..documents.office.word.reader import WordDocument
from ..documents.saving import writing
from ..errors import InputError
from ..text.edits import choose_edits, trim_edit
from ..text.script import script_leaning
from ..types import TextError
from .marking import is_note, without_answers
from .recognition import marked_as_copy
from .report import Report
from .wording import describe, one_line, wording

CONTEXT = 10  # characters on each side, in a comment that can't stand on its text


class WordReport(Report):
    """Writes beside each original, or to `target`: a .docx file, or else a folder.

    With `track_changes`, each error's best suggestion is also a tracked change.
    With `hide_answers`, a comment gives only the kind of error, and nothing is tracked.
    """

    writes_files = True

    def __init__(
        self,
        output: TextIO,
        lang: str,
        target: Path | None,
        documents: Sequence[Document],
        *,
        track_changes: bool = False,
        hide_answers: bool = False,
    ) -> None:
        super().__init__(output, lang)
        self._target, self._track_changes = target, track_changes
        self._hide_answers = hide_answers
        if target and is_one_copy(target) and len(documents) > 1:
            raise InputError("several documents need a folder as their --output")
        self._names = _copy_names([document.path for document in documents])
        self._subfolders = _subfolders(self._names)

    def add(self, section: Section) -> None:
        document = section.document
        if section.record_line:
            raise InputError("a corpus gets no Word copy; try --format html")
        if isinstance(document, WordDocument):
            original = document.data
            if self._hide_answers and has_own_marks(original):
                raise InputError("it holds an earlier check's answers; name the student's own file")
        elif section.unread and not section.text:
            return  # such as a scan, which is named as unread
        else:
            is_traditional = script_leaning(section.text) > 0
            original = plain_document(LINE_END.split(section.text), is_traditional=is_traditional)
        if self._hide_answers:
            section = replace(section, errors=without_answers(section.errors))
        path, lines = self._path_for(document.path), _Lines(section.text)
        remarks = [self._remark(section, lines, error) for error in section.errors]
        changes = list(_changes(section, lines)) if self._track_changes else []
        try:
            with writing(path) as file:
                file.write(marked_as_copy(marked_copy(original, remarks, changes)))
        except OSError as error:
            raise InputError(f"can't write {path}: {error.strerror}") from error
        self.output.write(f"{one_line(str(path))}\n")

    def _remark(self, section: Section, lines: _Lines, error: TextError) -> Remark:
        index, start = lines.nearest(error.start_char)
        end = start + error.end_char - error.start_char
        text = describe(section.text, error, self.lang)
        if error.severity == "hint" and not is_note(error):
            text = f"({wording(self.lang)['hint']}) {text}"
        if place := section.place(error.start_char):
            passage = lines.texts[index][max(0, start - CONTEXT) : end + CONTEXT]
            quoted = f" “{one_line(passage.strip())}”" * isinstance(section.document, WordDocument)
            text = f"{text} [{place.name(self.lang)}{quoted}]"
        return Remark(index, start, end, text)

    def _path_for(self, original: Path) -> Path:
        if self._target and is_one_copy(self._target):
            return self._target
        if original == STANDARD_INPUT:
            raise InputError("name the copy with --output FILE.docx")
        folder = self._target / self._subfolders[original] if self._target else original.parent
        path = folder / (self._names[original] + COMMENTED_SUFFIX)
        # The teacher may have added comments of their own to it.
        if os.path.lexists(path):
            raise InputError(f"{path} already exists; remove it, or give another --output")
        return path


def is_one_copy(target: Path) -> bool:
    return target.suffix.lower() == ".docx"


class _Lines:
    def __init__(self, text: str) -> None:
        self.texts, self._starts = LINE_END.split(text), line_starts(text)

    def locate(self, offset: int) -> tuple[int, int]:
        """The index of its line, and its offset in that."""
        index = bisect_right(self._starts, offset) - 1
        return index, offset - self._starts[index]

    def nearest(self, offset: int) -> tuple[int, int]:
        """As `locate`, but a comment needs a character to stand on."""
        index, start = self.locate(offset)
        while index and not self.texts[index]:
            index -= 1
            start = len(self.texts[index])
        return index, start


def _changes(section: Section, lines: _Lines) -> Iterator[Change]:
    """A reader decides on each, so they needn't be confident."""
    edits = []
    for error in (error for error in section.errors if error.suggestions):
        old = section.text[error.start_char : error.end_char]
        start, end, new = trim_edit(error.start_char, old, error.suggestions[0])
        edits.append(TextError(start, end, error.label, error.score, [new], confident=True))
    for edit in choose_edits(edits):
        start, end, new = edit.start_char, edit.end_char, edit.suggestions[0]
        index, column = lines.locate(start)
        is_in_line = 0 < len(lines.texts[index]) >= column + end - start
        if is_in_line and (new or start < end) and one_line(new) == new:
            yield Change(index, column, column + end - start, new)


def _copy_names(originals: list[Path]) -> dict[Path, str]:
    """Without the extension, unless it tells one from a namesake in its folder."""
    stems = {path: (path.parent.resolve(), path.stem.casefold()) for path in originals}
    n_namesakes = Counter(stems.values())
    return {
        path: path.stem if n_namesakes[stem] == 1 or is_one_copy(path) else path.name
        for path, stem in stems.items()
    }


def _subfolders(originals: dict[Path, str]) -> dict[Path, Path]:
    """None while every name is different; else the originals' folders, from where they part."""
    if len({name.casefold() for name in originals.values()}) == len(originals):
        return dict.fromkeys(originals, Path())
    folders = {path: path.parent.resolve().parts for path in originals}
    n_shared = len(os.path.commonprefix(list(folders.values())))
    # On Windows they may part at the drive.
    return {
        path: Path(*(part.strip(":\\") for part in parts[n_shared:]))
        for path, parts in folders.items()
    }
