"""A copy of each Word document, with a comment on each error."""

from pathlib import Path
from typing import TextIO

from ..documents.document import STANDARD_INPUT, Section
from ..documents.finding import COMMENTED_SUFFIX
from ..documents.saving import replacing
from ..documents.word import WordDocument
from ..documents.word_comments import add_comments
from ..errors import InputError
from .report import Report
from .wording import describe, one_line


class WordReport(Report):
    """Writes beside each original, or to `target`: a .docx file, or else a folder."""

    def __init__(self, output: TextIO, lang: str, target: Path | None) -> None:
        super().__init__(output, lang)
        self._target = target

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
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(add_comments(document.data, comments))
        except OSError as error:
            raise InputError(f"can't write {path}: {error.strerror}") from error
        self.output.write(f"{one_line(str(path))}\n")

    def _path_for(self, original: Path) -> Path:
        if self._target and self._target.suffix.lower() == ".docx":
            return self._target
        if original == STANDARD_INPUT:
            raise InputError("name the copy with --output FILE.docx")
        path = (self._target or original.parent) / (original.stem + COMMENTED_SUFFIX)
        # The teacher may have added comments of their own to it.
        if path.exists():
            raise InputError(f"{path} already exists; remove it, or give another --output")
        return path
