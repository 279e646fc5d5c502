"""Term lists as people type them or save them from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from .decode import read_text

# The first of these that a line has separates its columns, so a term may hold the later ones.
_SEPARATORS = ("\t", "→", "=>", "->", ",", ";", "，", "；", "、", "|", "=")
_WRONG_COLUMN = re.compile(
    r"(?i)wrong|incorrect|error|from|[错錯][误誤词詞字]|[错錯][别別]字|原[词詞]"
)
_RIGHT_COLUMN = re.compile(r"(?i)right|correct|correction|to|正[确確词詞字]|替[换換]|改[为為]")
MAX_HEADER_ROW = 6

Line = tuple[int, str]  # with its number


def read_ignore(path: str | Path) -> list[str]:
    """A term a line, or several with separators between them."""
    return [term for _, line in _lines(path) for term in _cells(line) if term]


def read_replacements(*paths: str | Path) -> dict[str, str]:
    """A wrong form and its right form on each line, or in the columns that a header names."""
    first: dict[str, tuple[str, str]] = {}  # each wrong form's right form, and where it is given
    for path in paths:
        for number, row in _pair_rows(_lines(path)):
            place = f"{path}: line {number}"
            if len(row) != 2:
                raise InputError(
                    f"{place}: expected a wrong and a right form, as in 己经 → 已经, not "
                    f"{' '.join(row)[:40]!r}; start a note with #, or head the columns wrong and right"
                )
            wrong, right = row
            earlier, earlier_place = first.setdefault(wrong, (right, place))
            if earlier != right:
                raise InputError(
                    f"{place}: {wrong} → {right}, but {earlier_place} has {wrong} → {earlier}"
                )
    return {wrong: right for wrong, (right, _) in first.items()}


def _pair_rows(lines: list[Line]) -> Iterator[tuple[int, list[str]]]:
    start, columns, separator = 0, [], None
    for i, (_, line) in enumerate(lines[:MAX_HEADER_ROW]):
        cells = _cells(line)
        if columns := _named_columns(cells if i or len(cells) > 1 else line.split()):
            start, separator = i + 1, _separator(line)
        # Only a title, which fills one cell, may stand above a header.
        if columns or sum(map(bool, cells)) > 1:
            break
    for number, line in lines[start:]:
        cells = _cells(line, separator if separator and separator in line else None)
        cells = cells[0].split() if len(cells) == 1 else cells
        if any(cells):
            chosen = [cells[i] for i in columns if i < len(cells)] if columns else cells
            yield number, [cell for cell in chosen if cell]


def _named_columns(cells: list[str]) -> list[int]:
    """Where a header has the wrong and the right form; empty if it is no header."""
    wrong, right = (
        [i for i, cell in enumerate(cells) if names.fullmatch(cell)]
        for names in (_WRONG_COLUMN, _RIGHT_COLUMN)
    )
    return [wrong[0], right[0]] if wrong and right else []


def _lines(path: str | Path) -> list[Line]:
    """Those that are neither blank nor comments."""
    # Files joined end to end keep their byte order marks.
    lines = read_text(path).replace("\ufeff", "").rstrip("\x1a").splitlines()
    return [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip().startswith(("#", '"#')) and line[:-1] != "sep="
    ]


def _separator(line: str) -> str | None:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    return next((separator for separator in _SEPARATORS if separator in unquoted.strip()), None)


def _cells(line: str, separator: str | None = None) -> list[str]:
    if line.isalnum():
        return [line]
    separator = separator or _separator(line)
    if '"' in line and len(separator or "") < 2 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator or "\t", skipinitialspace=True))
    else:
        cells = line.split(separator) if separator else [line]
    return [cell.strip() for cell in cells]
