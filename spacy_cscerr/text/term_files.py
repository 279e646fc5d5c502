"""Term lists as people type them or save them from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from .decode import read_text

# The first of these that a line has separates its columns, so a term may hold the later ones.
_SEPARATORS = ("\t", "→", "=>", "->", ",", ";", "，", "；", "、", "|", "=")
_HEADER = re.compile(
    r"(wrong|error|from|错误|錯誤|错词|錯詞|错别字|錯別字|原词|原詞)\t"
    r"(right|correct|correction|to|正确|正確|正词|正詞|正字|替换|替換)",
    re.IGNORECASE,
)


def read_ignore(path: str | Path) -> list[str]:
    """A term a line, or several with separators between them."""
    return [term for _, row in _rows(path) for term in row]


def read_replacements(path: str | Path) -> dict[str, str]:
    """A wrong form and its right form on each line."""
    pairs: dict[str, str] = {}
    for number, row in _rows(path):
        row = row[0].split() if len(row) == 1 else row
        if not pairs and _HEADER.fullmatch("\t".join(row)):
            continue
        if len(row) != 2:
            raise InputError(
                f"{path}: line {number}: expected a wrong and a right form, as in 己经 → 已经, "
                f"not {' '.join(row)[:40]!r}; start a title or a note with #"
            )
        wrong, right = row
        if pairs.setdefault(wrong, right) != right:
            raise InputError(f"{path}: line {number}: {wrong} is already to be {pairs[wrong]}")
    return pairs


def _rows(path: str | Path) -> Iterator[tuple[int, list[str]]]:
    """The filled cells of each line that isn't a comment."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        # Files joined end to end keep their byte order marks.
        line = line.strip("\ufeff\x1a").strip()
        if line.isalnum():
            yield number, [line]
        elif not line.startswith(("#", '"#')) and line[:-1] != "sep=":
            try:
                cells = [cell for cell in map(str.strip, _split(line)) if cell]
            except csv.Error as error:
                raise InputError(f"{path}: line {number}: {error}") from error
            if cells:
                yield number, cells


def _split(line: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    separator = next((s for s in _SEPARATORS if s in unquoted), "\t")
    if '"' not in line or len(separator) > 1:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
