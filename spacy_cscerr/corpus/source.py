"""The text and the lines of the published corpus files."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from ..text.decode import read_damaged


def read_source(path: Path, encoding: str = "utf-8") -> str:
    """The text of a corpus file, which may lie in an archive, as in `data.zip/train.txt`."""
    if path.parent.suffix != ".zip":
        return read_damaged(path.read_bytes(), encoding)
    with ZipFile(path.parent) as archive:
        return read_damaged(archive.read(path.name), encoding)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank. Unlike in `str.splitlines`, only CR and LF end a line."""
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        if line.strip():
            yield number, line
