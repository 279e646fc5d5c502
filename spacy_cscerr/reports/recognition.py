"""Tell a report of ours from a user's file, by what it holds.

A report that someone has added to is `EDITED`: theirs to keep, but still no prose to fix.
"""

import io
import json
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, cycle, filterfalse, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..documents.document import MAX_TEXT_BYTES
from .csv import HEADERS as CSV_HEADERS

EDITED = "edited"
# The archive's comment, which Word drops: a copy that has been saved again is no longer ours.
_COPY_MARK = b"A copy with comments by spacy-cscerr"
_HEAD_BYTES = 32_000  # holds the page's styles
_PAGE = re.compile(
    r'<!DOCTYPE html>\s+<html lang="[\w-]+">\s+<head>.*</head>\s+<body>\s+<div class="cscerr" ',
    re.DOTALL,
)
_ENTRY = r"(?=.* \(\d\.\d\d\)$).{1,4096}:\d+:\d+: .*"
_RECORD = (
    r'(?=.*"(?:confident|severity)": "?\w+"?\}$)'
    r'\{"path": ".{1,4096}", "start_char": \d+, "end_char": .*'
)
_RESULT = r"[!-+\--~]+(?:, 0|, correct|(?:, \d+, .)+|, \d+, \d+, [MRSW](?:, [^,]+){0,3})"
# What standard error adds to a report that was saved with 2>&1.
_REMARK = re.compile(
    r"(?:No|[\d,]+) errors? in [\d,]+ files?.*\.|Not read: .*|.{1,4096}: (?:fixed \d|not fixed:).*"
    r"|.{1,4096}: line \d+: comment: .*"
    r"|[检檢]查了 [\d,]+ (?:个文件|個檔案)，(?:没有发现|沒有發現|发现|發現).*。|未[读讀]取：.*"
    r"|.{1,4096}: (?:已改正 \d|未改正：|第 \d+ 行：(?:注释|註釋)：).*"
)
# The lines that each format repeats.
_LINES = {
    "text": (_ENTRY, "    .*", r" +\^+(?: .* \[[\w.-]+\])?"),
    "json": (_RECORD,),
    "github": (r"::(?:error|warning|notice) title=cscerr \([\w.-]+\),file=.*::.*",),
    "baseline": (r'\{"path": ".*", "rule": ".*", "before": ".*", "text": ".*", "after": ".*"\}',),
    "results": (_RESULT,),
}
# A spreadsheet saves without these quotes, so one that a teacher has filled in differs.
_CSV_ROW = re.compile(
    r'"(?:[^"]|"")*"(?:,[\d.]*)+,(?:"(?:[^"]|"")*")?,'
    r'(?:"(?:(?:partly )?not read|未能[读讀]取|部分[内內]容未[读讀]取)")?'
)
_SARIF = re.compile(r'\{\s+"\$schema": "[^"]*sarif[^"]*",[^]]{,200}"name": "spacy-cscerr"')
_DIFF = re.compile(r"(?:# )?--- (.+)\n(?:# )?\+\+\+ \1$", re.MULTILINE)
_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@")


def marked_as_copy(word_file: bytes) -> bytes:
    data = io.BytesIO(word_file)
    with ZipFile(data, "a") as archive:
        archive.comment = _COPY_MARK
    return data.getvalue()


def report_format(path: Path) -> str | None:
    """A format's name, results or `EDITED`; or None for any other file."""
    try:
        if not (path.is_file() and path.stat().st_size):  # to read a pipe would use it up
            return None
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head.startswith(b"PK\x03\x04"):
            with ZipFile(path) as archive:
                return "docx" if archive.comment == _COPY_MARK else None
        encoding = json.detect_encoding(head)  # PowerShell's > writes UTF-16
        with path.open(encoding=encoding, errors="replace", newline="\n") as file:
            read = iter(partial(file.readline, MAX_TEXT_BYTES), "")
            lines = filterfalse(_REMARK.fullmatch, (line.rstrip("\r\n") for line in read))
            if _PAGE.match(head.decode(encoding, "replace")):
                ending = "".join(deque(filter(None, lines), 3))
                return "html" if ending == "</div></body></html>" else EDITED
            if _SARIF.match(head.decode(encoding, "replace")):
                return "sarif" if _is_json("\n".join(lines)) else EDITED
            return _format_of_lines(lines)
    except OSError, BadZipFile, ValueError, NotImplementedError:
        return None


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError, RecursionError:
        return False
    return True


def _format_of_lines(lines: Iterator[str]) -> str | None:
    if not (opening := list(islice(lines, 4))):
        return "text"  # of a clean run
    for header in (header.strip("\ufeff\r\n") for header in CSV_HEADERS):
        if opening[0].startswith(header):  # a teacher may have added a column
            is_ours = all(map(_CSV_ROW.fullmatch, chain(opening[1:], lines)))
            return "csv" if opening[0] == header and is_ours else EDITED
    if _DIFF.match("\n".join(opening)):
        return "diff" if _is_only_hunks(chain(opening, lines)) else EDITED
    for name, patterns in _LINES.items():
        if re.fullmatch(patterns[0], opening[0]):
            if all(map(re.fullmatch, cycle(patterns), chain(opening, lines))):
                return EDITED if name == "baseline" else name  # no report may replace one
            return None if name == "results" else EDITED  # a line like 1, 0 proves little
    # A note may stand above it too, but a page that shows a report in a fence is prose.
    is_below_note = any(re.fullmatch(f"{_ENTRY}|{_RECORD}", line) for line in opening)
    return EDITED if is_below_note and not any(line.startswith("```") for line in opening) else None


def _is_only_hunks(lines: Iterator[str]) -> bool:
    """Lines are counted, since a note may start with a dash or a space too."""
    n_due = 0
    for line in (line.removeprefix("# ") for line in lines):
        if hunk := _HUNK.fullmatch(line):
            n_due = sum(map(int, hunk.groups("1")))
        elif n_due > 0 and line.startswith(("-", "+", " ")):
            n_due -= 2 if line[0] == " " else 1
        elif not line.startswith(("--- ", "+++ ", "\\ No newline")):
            return False
    return True
