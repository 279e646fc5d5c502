"""Term lists as people type them or save them from a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError, ModelError
from .decode import read_text
from .script import is_han
from .term_headers import could_be_header, named_columns
from .terms import Terms

# The first of these that a line has separates its columns, so a term may hold the later ones.
_SEPARATORS = ("\t", "→", "=>", "->", ",", ";", "，", "；", "、", "|", "=")
_CHINESE_TERM = re.compile(r"\S{2,}|\S \S+|\S")  # a lone character goes with what follows
MAX_TITLE_ROWS = 5

Line = tuple[int, str]  # with its number


def read_ignore(path: str | Path) -> list[str]:
    """A term a line, or several with separators or spaces between them."""
    lines = (line for _, line in _lines(path) if not _is_comment(line))
    return [term for line in lines for cell in _cells(line) for term in _spaced_terms(cell)]


def _spaced_terms(cell: str) -> list[str]:
    """Each Chinese word is a term, but so are all of New York, A 股 and the padded name 张　伟."""
    words = cell.split()
    if len(words) < 2 or len(words) == 2 and min(map(len, words)) == 1:
        return [cell] if cell else []
    terms: list[str] = []
    for is_chinese, run in groupby(words, lambda word: any(map(is_han, word))):
        spaced = " ".join(run)
        terms += _CHINESE_TERM.findall(spaced) if is_chinese else [spaced]
    return terms


def read_replacements(*paths: str | Path) -> dict[str, str]:
    """A wrong form and its right form on each line, or in the columns that a header names."""
    first: dict[str, tuple[str, str]] = {}  # each wrong form's right form, and where it is given
    for path in paths:
        for place, wrong, right in _pairs(path):
            earlier, earlier_place = first.setdefault(wrong, (right, place))
            if earlier != right:
                raise InputError(
                    f"{place}: {wrong} → {right}, but {earlier_place} has {wrong} → {earlier}"
                )
    return {wrong: right for wrong, (right, _) in first.items()}


def _pairs(path: str | Path) -> Iterator[tuple[str, str, str]]:
    """The place, the wrong form and the right form of each."""
    lines = _lines(path)
    start, header, separator = _find_header(lines)
    columns = named_columns(header)
    is_order_known = bool(columns)
    for number, line in lines[start:]:
        cells = _row(line, separator)
        if not any(cells) or cells == header:
            continue
        place, own_columns = f"{path}: line {number}", named_columns(cells)
        if _is_comment(line) and own_columns in ([], columns or [0, 1]):
            continue
        if own_columns or not is_order_known and could_be_header(cells):
            raise InputError(
                f"{place}: {_quoted(cells)} looks like a header; give the file one header, at the "
                "top, that names the columns wrong and right (错误 and 正确)"
            )
        chosen = [cells[i] for i in columns if i < len(cells)] if columns else cells
        if len(row := list(filter(None, chosen))) != 2:
            raise InputError(
                f"{place}: expected a wrong and a right form, as in 己经 → 已经, not "
                f"{_quoted(row)}; start a note with #, or head the columns wrong and right"
            )
        is_order_known = True
        yield place, row[0], row[1]


def _find_header(lines: list[Line]) -> tuple[int, list[str], str | None]:
    """The index of the line after the header, and the header's cells and separator."""
    found: tuple[int, list[str], str | None] = 0, [], None
    n_titles = 0
    for i, (_, line) in enumerate(lines):
        cells, is_spaced = _row(line), line.isascii() and not _separator(line)
        # "Fix typos" is a header only where spaces part the columns below it too.
        is_title = is_spaced and any(_separator(below) for _, below in lines[i + 1 : i + 2])
        if named_columns(cells) and not is_title:
            found = i + 1, cells, _separator(line)
        if not _is_comment(line):
            n_titles += 1
            # Only a title, which fills one cell, may stand above a header.
            if found[0] > i or sum(map(bool, _cells(line))) > 1 or n_titles > MAX_TITLE_ROWS:
                break
    return found


def _quoted(cells: list[str]) -> str:
    return repr(" ".join(cells)[:40])


def _lines(path: str | Path) -> list[Line]:
    """Those that aren't blank."""
    # Files joined end to end keep their byte order marks.
    lines = read_text(path).replace("\ufeff", "").rstrip("\x1a").splitlines()
    return [(i, line) for i, line in enumerate(lines, 1) if line.strip() and line[:-1] != "sep="]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", '"#'))


def _row(line: str, separator: str | None = None) -> list[str]:
    """The cells, which may have just spaces between them, except in an English comment."""
    cells = _cells(line, separator if separator and separator in line else None)
    is_note = line.isascii() and _is_comment(line)
    return cells[0].lstrip("#").split() if len(cells) == 1 and not is_note else cells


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


def as_ignore(value: Iterable[str] | str | PathLike[str] | None) -> list[str]:
    if isinstance(value, str | PathLike):
        return read_ignore(str(value))
    terms = list(value or ())
    if not all(isinstance(term, str) for term in terms):
        raise ModelError("ignore must be a list of strings, or a file's path.")
    return terms


def as_replacements(value: Any) -> dict[str, str]:
    if isinstance(value, str | PathLike):
        return read_replacements(str(value))
    pairs = list(value.items() if isinstance(value, Mapping) else value or ())
    for pair in pairs:
        match pair:
            case (str(wrong), str()) if wrong.strip():
                continue
        raise ModelError(f"replacements must pair a wrong form with its right one, not {pair!r}.")
    return dict(pairs)


def terms_of(ignore: Any, replacements: Any) -> Terms:
    """From lists or paths. Equal terms are indexed once, however many calls give them."""
    return _indexed(tuple(as_ignore(ignore)), tuple(as_replacements(replacements).items()))


@lru_cache(maxsize=4)
def _indexed(ignore: tuple[str, ...], pairs: tuple[tuple[str, str], ...]) -> Terms:
    return Terms(ignore, dict(pairs))
