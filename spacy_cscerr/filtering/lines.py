"""The lines of a file or of standard input, plain or compressed."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..documents.document import STANDARD_INPUT
from ..documents.text import MAX_CHARACTERS
from ..errors import InputError
from ..text.decode import read_bytes
from .compressed import HEAD_BYTES, Salvaged, decompressing

UNDECODED = re.compile("[\udc80-\udcff]")


class Line(NamedTuple):
    """`text` has its line end. A line past the limit comes in pieces, which share its number."""

    number: int
    text: str
    is_piece: bool


def read_lines(path: Path, encoding: str | None = None) -> Iterator[Line]:
    """Where the file is damaged, raises after the last line that can be read."""
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
        stored = Salvaged(file)
        unpacked = Salvaged(decompressing(io.BufferedReader(stored)))
        data = io.BufferedReader(unpacked, HEAD_BYTES)
        encoding = encoding or _encoding_of(data.peek())
        lines = io.TextIOWrapper(data, encoding, "surrogateescape", newline="")
        number, is_cut, damage = 0, False, None
        try:
            for text in iter(partial(lines.readline, MAX_CHARACTERS), ""):
                was_cut, is_cut = is_cut, len(text) == MAX_CHARACTERS and text[-1] not in "\r\n"
                number += not was_cut
                text = text if is_cut or text[-1] in "\r\n" else text + "\n"
                yield Line(number, text, was_cut or is_cut)
        except UnicodeError as error:
            damage = error
        if cause := stored.damage or unpacked.damage or damage:
            raise InputError(f"damaged or cut short, and read only up to line {number} ({cause})")


def _encoding_of(head: bytes) -> str:
    """UTF-8 unless most lines say otherwise, so that a damaged one costs only itself."""
    if (name := json.detect_encoding(head)) != "utf-8":
        return name
    wide = [line for line in head.splitlines() if not line.isascii()]
    wide = wide[:-1] if len(head) == HEAD_BYTES else wide  # the last may stop inside a character
    foreign = [line for line in wide if UNDECODED.search(line.decode(name, "surrogateescape"))]
    if len(foreign) > 0.8 * len(wide):
        with suppress(InputError):
            if (reading := read_bytes(b"\n".join(foreign))).is_sure:
                return reading.encoding
    return name
