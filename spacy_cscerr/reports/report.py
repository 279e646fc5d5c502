"""What the command asks of a report."""

from typing import TextIO

from ..documents.document import Section


class Report:
    def __init__(self, output: TextIO, lang: str = "en") -> None:
        self.output, self.lang = output, lang

    def add(self, section: Section) -> None:
        """Called for each section in order, with or without errors."""
        raise NotImplementedError

    def close(self) -> None:
        """Called after the last one."""
