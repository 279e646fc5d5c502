"""The shared tasks' test inputs, joined to their answers."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..types import SPELLING, Passage, TextError
from .annotation import annotated, check_range
from .skipped import Skipped, SkippedRow
from .source import numbered_lines, read_source

_INPUT = re.compile(r"(?:\(\w+=([^)]+)\)[\t ]|(\w+)\t)(.+)")


def read_inputs(
    path: Path,
    truth: Mapping[str, list[TextError]],
    skipped: Skipped,
    *,
    official: bool = False,
    encoding: str = "utf-8",
) -> Iterator[Passage]:
    """Lines of `(pid=ID) text` or `ID<TAB>text`. With `official`, spans may end past the text."""
    for number, line in numbered_lines(read_source(path, encoding)):
        try:
            if not (match := _INPUT.fullmatch(line.rstrip())):
                raise ValueError("expected an id and a text")
            id, text = match[1] or match[2], match[3]
            if id not in truth:
                raise ValueError(f"the truth file has no answer for {id}")
            if not official:
                check_range(text, truth[id])
        except ValueError as problem:
            skipped.append(SkippedRow(path, number, str(problem)))
        else:
            real = [e for e in truth[id] if not _is_unchanged_typo(text, e)]
            yield annotated(text, real, id)


def _is_unchanged_typo(text: str, error: TextError) -> bool:
    return error.label == SPELLING and error.suggestions == [text[error.start_char]]
