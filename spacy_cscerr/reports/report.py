"""What the command asks of a report."""

from typing import TextIO

from ..documents.document import Section


class Report:
    writes_files = False  # of its own, apart from `output`

    def __init__(self, output: TextIO, lang: str = "en") -> None:
        self.output, self.lang = output, lang

    def add(self, section: Section) -> str | None:
        """Called for each section in order, with or without errors. May return a remark."""
        raise NotImplementedError

    def add_unread(self, name: str) -> None:
        """Called after all sections, for each file that couldn't be read, or not all of it."""

    def close(self) -> None:
        """Called after the last one."""
