"""The shared tasks' test sets and answers. Truth files and system results have the same format."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..types import SPELLING, Passage, TextError
from .annotation import annotated, cged_error, check_range, distinct, typo
from .skipped import Skipped, SkippedRow, skipping
from .source import numbered_lines, read_source

Answers = dict[str, list[TextError]]  # by id

_INPUT = re.compile(r"(?:\(\w+=([^)]+)\)[\t ]|(\w+)\t)(.+)")


def read_sighan_results(path: Path, skipped: Skipped) -> Answers:
    """Errors by id, from `ID, 0`, from `ID, 10, 友, 12, 起` or from positions alone."""
    results = {}
    for number, line in numbered_lines(read_source(path)):
        id, *fields = (field.strip() for field in line.split(","))
        if not any(map(str.isdecimal, fields)):
            skipped.append(SkippedRow(path, number, "expected an id and positions, or 0"))
            continue
        errors = []
        for before, field, after in zip(["", *fields], fields, [*fields[1:], ""], strict=False):
            if field.isdecimal():
                if int(field):
                    errors.append(typo(int(field) - 1, "" if after.isdecimal() else after))
            elif field and not before.isdecimal():
                skipped.append(SkippedRow(path, number, f"{field} has no position"))
        results[id] = distinct(errors)
    return results


def read_cged_results(
    path: Path, skipped: Skipped, *, official: bool = True, encoding: str = "utf-8"
) -> Answers:
    """Errors by id, from `ID, correct` or one `ID, 25, 26, S[, answer...]` for each error."""
    results: Answers = {}
    for number, line in numbered_lines(read_source(path, encoding)):
        with skipping(skipped, path, number):
            match [field.strip() for field in line.split(",")]:
                case [id, "correct"]:
                    results.setdefault(id, [])
                case [id, first, last, label, *answers]:
                    error = cged_error(first, last, label, answers, official=official)
                    results.setdefault(id, []).append(error)
                case [_, ""]:
                    pass  # no answer: the reader of the inputs reports the unit
                case _:
                    raise ValueError("expected `ID, correct` or `ID, start, end, type`")
    return {id: distinct(errors) for id, errors in results.items()}


def read_sighan_test(inputs: Path, truth: Path, skipped: Skipped) -> Iterator[Passage]:
    return _read_inputs(inputs, read_sighan_results(truth, skipped), skipped, official=False)


def read_cged_test(
    inputs: Path, truth: Path, skipped: Skipped, *, official: bool = True, encoding: str = "utf-8"
) -> Iterator[Passage]:
    """`official` keeps spans as scoring needs them: an M may be wide, a span past the text."""
    errors = read_cged_results(truth, skipped, official=official, encoding=encoding)
    return _read_inputs(inputs, errors, skipped, official=official, encoding=encoding)


def _read_inputs(
    path: Path, truth: Answers, skipped: Skipped, *, official: bool, encoding: str = "utf-8"
) -> Iterator[Passage]:
    """Lines of `(pid=ID) text` or `ID<TAB>text`."""
    for number, line in numbered_lines(read_source(path, encoding)):
        with skipping(skipped, path, number):
            if not (match := _INPUT.fullmatch(line.rstrip())):
                raise ValueError("expected an id and a text")
            id, text = match[1] or match[2], match[3]
            if id not in truth:
                raise ValueError(f"the truth file has no answer for {id}")
            if not official:
                check_range(text, truth[id])
            yield annotated(text, (e for e in truth[id] if not _is_unchanged_typo(text, e)), id)


def _is_unchanged_typo(text: str, error: TextError) -> bool:
    return error.label == SPELLING and error.suggestions == [text[error.start_char]]
