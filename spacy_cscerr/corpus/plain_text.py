"""Correct text, a passage a line: .txt or .jsonl files, packed or not, and WikiExtractor's."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from ..text.decode import read_bytes
from ..text.script import is_han
from ..text.windows import split_windows
from .source import numbered_lines

SAMPLE_BYTES = 1 << 18
MAX_LINE = 1 << 22  # a longer line is read in pieces, which bounds the memory
MAX_PASSAGE = 500

_OPENERS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}
_TEXT_FILE = re.compile(r"(?:(.+)\.(?:txt|jsonl)|(wiki_\d+))(?:\.xz|\.gz|\.bz2)?", re.IGNORECASE)
_JSON_OBJECT = re.compile(r'\{\s*"')
# Regional wordings, -{zh-cn:结构;zh-tw:結構}-, of which the first stays; and emptied brackets.
_WIKI_LEFTOVER = re.compile(r"-\{(?:\w\|)?(?:[a-z -]+:)?([^;{}]*)[^{}]*\}-|（[，、；\s]*）")
_ARTICLE_TAG = re.compile(r"<doc id=.*>|</doc>")


def find_text_files(folder: Path, *, nested: bool = False) -> dict[str, Path]:
    """A folder's files, or the one file given, by name without suffixes."""
    if folder.is_file():
        return {folder.name.partition(".")[0]: folder}
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give a folder of .txt or .txt.xz files")
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("**/*" if nested else "*")):
        parts = path.relative_to(folder).parts
        match = _TEXT_FILE.fullmatch(path.name)
        if match and path.is_file() and not any(part.startswith(".") for part in parts):
            name = "-".join([*parts[:-1], match[1] or match[2]])
            if name in files:
                raise InputError(f"{files[name]} and {path} have one name; rename either")
            files[name] = path
    if not files:
        raise InputError(f"{folder} holds no .txt or .txt.xz file")
    return files


def read_text_lines(path: Path) -> list[str]:
    return list(stream_text_lines(path))


def stream_passages(folder: Path) -> Iterator[str]:
    """The Chinese lines in a folder and below it, the very long ones cut into runs of sentences."""
    for path in find_text_files(folder, nested=True).values():
        for line in stream_text_lines(path):
            if path.name.startswith("wiki_"):
                line = _WIKI_LEFTOVER.sub(r"\1", line)
            if len(line) > MAX_PASSAGE:
                yield from (window.written for window in split_windows(line))
            elif any(map(is_han, line)):
                yield line


def stream_text_lines(path: Path) -> Iterator[str]:
    """The stripped lines that aren't blank, from a file of any size."""
    open_bytes = partial(_OPENERS.get(path.suffix.lower(), open), path, "rb")
    is_json = None
    try:
        with open_bytes() as data:
            encoding = _find_encoding(data)
        with io.TextIOWrapper(open_bytes(), encoding) as text:
            for line in iter(partial(text.readline, MAX_LINE), ""):
                if not (line := line.removeprefix("\ufeff").strip()):
                    continue
                if is_json is None:  # the first line decides: prose may quote JSON further on
                    is_json = bool(_JSON_OBJECT.match(line))
                if is_json:
                    yield from _lines_of_json(line)
                elif not _ARTICLE_TAG.fullmatch(line):
                    yield line
    except UnicodeError as error:
        raise InputError(
            f"{path}: starts as {encoding} text but doesn't go on so; save it as UTF-8"
        ) from error
    except (InputError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path}: {error}") from error


def _find_encoding(data: IO[bytes]) -> str:
    sample = data.read(SAMPLE_BYTES)
    # Plain ASCII suits every encoding.
    while sample.isascii() and (following := data.read(SAMPLE_BYTES)):
        sample = following
    found, problems = [], []
    # A full sample may end inside a character.
    for n_cut in range(4 if len(sample) == SAMPLE_BYTES else 1):
        try:
            found.append(read_bytes(sample[: len(sample) - n_cut]).encoding)
        except InputError as problem:
            problems.append(problem)
    if not found:
        raise problems[0]
    return "utf_8" if "utf_8" in found else found[0]


def _lines_of_json(line: str) -> list[str]:
    try:
        # JSON can spell half of a surrogate pair, which no file can hold.
        text = json.loads(line)["text"].encode(errors="replace").decode()
    except (ValueError, KeyError, AttributeError) as error:
        raise InputError(f'expected JSON with a string "text", not {line[:40]}') from error
    return [part.strip() for _, part in numbered_lines(text)]
