"""The default report: each error under its passage."""

import os
import re
from functools import partial
from typing import TextIO

import typer
from rich.cells import cell_len

from ..documents.document import Section
from ..types import TextError
from .report import Report
from .wording import headline, one_line, wording

CONTEXT = 16  # characters on each side, so that a passage fits 80 columns
MAX_MARKED = 40
COLOURS = {"error": "red", "warning": "yellow", "hint": "cyan"}
_LINE_BREAK = re.compile("[\r\n\u2028]")


def paint(output: TextIO, text: str, colour: str | None = None, *, bold: bool = False) -> str:
    if not output.isatty() or os.environ.get("NO_COLOR"):
        return text
    return typer.style(text, fg=colour, bold=bold or None)


class TerminalReport(Report):
    def add(self, section: Section) -> None:
        for error in section.errors:
            self.show(section, error)

    def show(self, section: Section, error: TextError) -> None:
        painted, name = partial(paint, self.output), one_line(section.document.name)
        line, column = section.position(error.start_char)
        colour = COLOURS[error.severity]
        place = painted(f"{name}:{line}:{column}:", bold=True)
        message = painted(headline(section.text, error, self.lang), colour)
        if where := section.place(error.start_char):
            message += f" [{where.name(self.lang)}]"
        before, marked, after = _passage(section.text, error)
        passage = before + painted(marked, colour, bold=True) + after
        carets = painted("^" * max(1, cell_len(marked)), colour, bold=True)
        entry = f"{place} {message} ({error.score:.2f})\n    {passage}\n"
        words = wording(self.lang)
        name = error.severity if self.lang == "en" else words[error.severity]
        level = "" if error.severity == "error" else name + words["colon"]
        reason = f" {level}{one_line(error.message)} [{error.rule}]" if error.message else ""
        typer.echo(f"{entry}    {' ' * cell_len(before)}{carets}{reason}", self.output)


def _passage(text: str, error: TextError) -> tuple[str, str, str]:
    """The error, and what its line has on either side."""
    start, end = error.start_char, min(error.end_char, error.start_char + MAX_MARKED)
    before = _LINE_BREAK.split(text[max(0, start - CONTEXT - 1) : start])[-1].lstrip()
    after = _LINE_BREAK.split(text[end : end + CONTEXT + 1])[0].rstrip()
    # Three full stops: terminals disagree about the width of an ellipsis.
    before = f"...{before[1:]}" if len(before) > CONTEXT else before
    after = f"{after[:-1]}..." if len(after) > CONTEXT else after
    return one_line(before), one_line(text[start:end]), one_line(after)
