"""A copy of each Word document, with a comment on each error."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from ..documents.document import STANDARD_INPUT, Document, Section
from ..documents.folders import COMMENTED_SUFFIX
from ..documents.saving import writing
from ..documents.word import WordDocument
from ..documents.word_comments import add_comments
from ..errors import InputError
from .recognition import marked_as_copy
from .report import Report
from .wording import describe, one_line


class WordReport(Report):
    """Writes beside each original, or to `target`: a .docx file, or else a folder."""

    writes_files = True

    def __init__(
        self, output: TextIO, lang: str, target: Path | None, documents: Sequence[Document]
    ) -> None:
        super().__init__(output, lang)
        self._target = target
        if target and is_one_copy(target) and len(documents) > 1:
            raise InputError("several documents need a folder as their --output")
        self._subfolders = _subfolders([d.path for d in documents if isinstance(d, WordDocument)])

    def add(self, section: Section) -> None:
        document = section.document
        if not isinstance(document, WordDocument):
            raise InputError("only a .docx file can take comments; try --format html")
        comments = []
        for error in section.errors:
            line, column = section.position(error.start_char)
            end = column - 1 + error.end_char - error.start_char
            comments.append((line - 1, column - 1, end, describe(section.text, error, self.lang)))
        path = self._path_for(document.path)
        try:
            with writing(path) as file:
                file.write(marked_as_copy(add_comments(document.data, comments)))
        except OSError as error:
            raise InputError(f"can't write {path}: {error.strerror}") from error
        self.output.write(f"{one_line(str(path))}\n")

    def _path_for(self, original: Path) -> Path:
        if self._target and is_one_copy(self._target):
            return self._target
        if original == STANDARD_INPUT:
            raise InputError("name the copy with --output FILE.docx")
        folder = self._target / self._subfolders[original] if self._target else original.parent
        path = folder / (original.stem + COMMENTED_SUFFIX)
        # The teacher may have added comments of their own to it.
        if os.path.lexists(path):
            raise InputError(f"{path} already exists; remove it, or give another --output")
        return path


def is_one_copy(target: Path) -> bool:
    return target.suffix.lower() == ".docx"


def _subfolders(originals: list[Path]) -> dict[Path, Path]:
    """None while every name is different; else the originals' folders, from where they part."""
    if len({path.stem.casefold() for path in originals}) == len(originals):
        return dict.fromkeys(originals, Path())
    folders = {path: path.parent.resolve().parts for path in originals}
    n_shared = len(os.path.commonprefix(list(folders.values())))
    # On Windows they may part at the drive.
    return {
        path: Path(*(part.strip(":\\") for part in parts[n_shared:]))
        for path, parts in folders.items()
    }
