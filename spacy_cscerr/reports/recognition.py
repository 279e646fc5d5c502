"""Tell a report of ours from a user's file, by what it holds.

A report that someone has added to is theirs, so every line of it must fit.
"""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, filterfalse, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..documents.document import MAX_TEXT_BYTES

# The archive's comment, which Word drops: a copy that has been saved again is no longer ours.
_COPY_MARK = b"A copy with comments by spacy-cscerr"
_HEAD_BYTES = 32_000  # holds the page's styles
_PAGE = re.compile(
    r'<!DOCTYPE html>\s+<html lang="[\w-]+">\s+<head>.*</head>\s+<body>\s+<div class="cscerr" ',
    re.DOTALL,
)
_ENTRY = r"(?=.* \(\d\.\d\d\)$).{1,4096}:\d+:\d+: .*"
_RECORD = r'(?=.*"confident": \w+\}$)\{"path": ".{1,4096}", "start_char": \d+, "end_char": .*'
_RESULT = r"[!-+\--~]+(?:, 0|, correct|(?:, \d+, .)+|, \d+, \d+, [MRSW](?:, [^,]+){0,3})"
# What standard error adds to a report that was saved with 2>&1.
_REMARK = re.compile(
    r"(?:No|[\d,]+) errors? in [\d,]+ files?.*\.|Not read: .*|.{1,4096}: (?:fixed \d|not fixed:).*"
)
# Each format's first line, and its other lines.
_LINES = {
    "text": (_ENTRY, rf"{_ENTRY}|    .*"),
    "json": (_RECORD, _RECORD),
    "diff": (r"(?:# )?--- (.+)\n(?:# )?\+\+\+ \1", r"(?:# )?(?:[-+ ]|@@ |\\ No newline).*"),
    "results": (_RESULT, _RESULT),
}


def marked_as_copy(word_file: bytes) -> bytes:
    data = io.BytesIO(word_file)
    with ZipFile(data, "a") as archive:
        archive.comment = _COPY_MARK
    return data.getvalue()


def report_format(path: Path) -> str | None:
    """One of html, docx, text, json, diff and results, or None for any other file."""
    try:
        if not (path.is_file() and path.stat().st_size):  # to read a pipe would use it up
            return None
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head.startswith(b"PK\x03\x04"):
            with ZipFile(path) as archive:
                return "docx" if archive.comment == _COPY_MARK else None
        encoding = json.detect_encoding(head)  # PowerShell's > writes UTF-16
        if _PAGE.match(head.decode(encoding, "replace")):
            return "html"
        with path.open(encoding=encoding, errors="replace", newline="\n") as file:
            lines = iter(partial(file.readline, MAX_TEXT_BYTES), "")
            return _format_of_lines(line.rstrip("\r\n") for line in lines)
    except (OSError, BadZipFile, ValueError, NotImplementedError):
        return None


def _format_of_lines(lines: Iterator[str]) -> str | None:
    lines = filterfalse(_REMARK.fullmatch, lines)
    if not (opening := list(islice(lines, 2))):
        return "text"  # of a clean run
    for name, (start, other) in _LINES.items():
        if re.match(f"(?m)(?:{start})$", "\n".join(opening)):
            return name if all(map(re.compile(other).fullmatch, chain(opening, lines))) else None
    return None
