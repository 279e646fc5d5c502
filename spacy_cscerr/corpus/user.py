"""A user's own training data: `wrong<TAB>right` lines, or JSON lines."""

import json
import re
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..text.decode import read_text
from ..text.script import is_han
from ..types import SPELLING, Passage, TextError
from .annotation import annotated, check_range, typo, typos
from .jsonl import passage_from_json
from .pairs import pair_from_fields, pair_from_json, parse_lines
from .skipped import Skipped
from .source import numbered_lines

_WRONG = "(错误|錯誤|原始|病|错|錯|原)(句子|文本|句|文)?|wrong|source"
_RIGHT = "(正确|正確|改正|修改后|修改後)(句子|文本|句)?|right|correct|correction|target"
_HEADING = re.compile(_WRONG)
_REVERSED_HEADING = re.compile(f"({_RIGHT})\t({_WRONG})", re.IGNORECASE)
_QUOTED = re.compile('"((?:[^"]|"")*)"')


def read_user_file(path: Path, skipped: Skipped) -> list[Passage]:
    """The file's rows. Pairs have a correction but no errors. InputError if no row is usable."""
    lines = list(numbered_lines(read_text(path)))
    if lines and _REVERSED_HEADING.fullmatch(lines[0][1].strip()):
        raise InputError(f"{path}:{lines[0][0]}: the wrong text must come first; swap the columns")
    bad: Skipped = []
    passages = list(parse_lines(path, lines, _parse, bad))
    if not passages:
        cause = str(bad[0]) if bad else f"{path}: the file is empty"
        raise InputError(f"{cause}. No row is usable: give `wrong<TAB>right` lines or JSON lines.")
    skipped += bad
    return passages


def _parse(line: str) -> Passage:
    is_json = re.match(r'\s*\{\s*"', line) or (line.lstrip()[0] in "{[" and "\t" not in line)
    passage = _parse_json(line) if is_json else _parse_fields(line)
    if not any(map(is_han, passage.text)):
        raise ValueError("no Chinese text")
    if re.search("[\ud800-\udfff]", passage.text + (passage.correction or "")):
        raise ValueError("half of a surrogate pair")
    return passage


def _parse_fields(line: str) -> Passage:
    fields = [field.strip() for field in line.strip().split("\t")]
    # Spreadsheets put quotes around a cell and double those inside it.
    pair = pair_from_fields(
        [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(f)) else f for f in fields]
    )
    if _HEADING.fullmatch(pair.text):
        raise ValueError("a heading, not a pair")
    return pair


def _parse_json(line: str) -> Passage:
    if line.lstrip().startswith("["):
        raise ValueError("a JSON list; expected one object a line")
    row = json.loads(line)
    if not (isinstance(row, dict) and "errors" in row):
        return pair_from_json(row)
    passage = passage_from_json(row)
    check_range(passage.text, passage.errors)
    errors = [part for error in passage.errors for part in _by_character(passage.text, error)]
    complete = annotated(passage.text, errors, passage.id)
    return replace(complete, correction=passage.correction or complete.correction)


def _by_character(text: str, error: TextError) -> list[TextError]:
    if error.label != SPELLING:
        return [error]
    old = text[error.start_char : error.end_char]
    if not old or any(len(suggestion) != len(old) for suggestion in error.suggestions):
        raise ValueError("a spelling error needs a span, and suggestions as long as that span")
    if error.suggestions:
        return typos(old, error.suggestions[0], error.start_char)
    return [typo(position) for position in range(error.start_char, error.end_char)]
