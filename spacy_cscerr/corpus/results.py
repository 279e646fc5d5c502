"""The shared tasks' answer files. Truth files and system results have the same format."""

from pathlib import Path

from ..types import TextError
from .annotation import cged_error, distinct, typo
from .skipped import Skipped, SkippedRow
from .source import numbered_lines, read_source


def read_sighan_results(path: Path, skipped: Skipped) -> dict[str, list[TextError]]:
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
) -> dict[str, list[TextError]]:
    """Errors by id, from `ID, correct` or one `ID, 25, 26, S[, answer...]` for each error."""
    results: dict[str, list[TextError]] = {}
    for number, line in numbered_lines(read_source(path, encoding)):
        match [field.strip() for field in line.split(",")]:
            case [id, "correct"]:
                results.setdefault(id, [])
            case [id, first, last, label, *answers]:
                try:
                    error = cged_error(first, last, label, answers, official=official)
                except ValueError as problem:
                    skipped.append(SkippedRow(path, number, str(problem)))
                else:
                    results.setdefault(id, []).append(error)
            case [_, ""]:
                pass  # no answer: the reader of the inputs reports the unit
            case _:
                reason = "expected `ID, correct` or `ID, start, end, type`"
                skipped.append(SkippedRow(path, number, reason))
    return {id: distinct(errors) for id, errors in results.items()}
