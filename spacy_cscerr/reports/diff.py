"""The corrections that `--fix` would make, as a unified diff that `patch -p0` applies."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ..documents.document import STANDARD_INPUT, Document, Section
from ..documents.fixing import fixed_bytes, require_fixable
from ..errors import InputError
from .report import Report
from .terminal import paint
from .wording import printable

CONTEXT = 3  # lines
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # as `patch` counts them
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class DiffReport(Report):
    """A terminal gets readable text, and a pipe or a file the bytes that `patch` must match."""

    _document: Document | None = None

    def add(self, section: Section) -> str | None:
        document = section.document
        old, new = fixed_bytes(section)
        if old == new or not document.reading:
            return None
        try:
            require_fixable(document)
        except InputError as error:
            raise InputError(f"not in the diff: {error}") from error
        encoding = document.reading.encoding
        if is_wide := encoding.startswith(("utf_16", "utf_32")):
            old, new = (data.decode(encoding).encode() for data in (old, new))
        is_first, self._document = document is not self._document, document
        name = _patch_name(document)
        header = [b"--- %b\n" % name, b"+++ %b\n" % name] if is_first else []
        lines = _hunks(_LINE.findall(old), _LINE.findall(new), section.record_line or 1)
        if self.output.isatty():
            for line in header:
                self._show(os.fsdecode(line), bold=True)
            for line in lines:
                self._show(line.decode("utf_8" if is_wide else encoding, "replace"))
            return None
        # As comments, they leave `patch` free to apply the other files' changes.
        self.output.buffer.write(b"".join(b"# " * is_wide + line for line in [*header, *lines]))
        remark = "patch can't edit UTF-16 or UTF-32, so its changes are comments; use --fix"
        return remark if is_wide and is_first else None

    def _show(self, line: str, *, bold: bool = False) -> None:
        colour = None if bold else _COLOURS.get(line[0])
        text = printable(line.rstrip("\r\n"))
        print(paint(self.output, text, colour, bold=bold), file=self.output)


def _patch_name(document: Document) -> bytes:
    if document.path == STANDARD_INPUT:
        return document.name.encode()
    # `patch` refuses links, absolute names and `..`.
    real, here = document.path.resolve(), Path.cwd().resolve()
    path = real.relative_to(here) if real.is_relative_to(here) else document.path
    name = os.fsencode(path.as_posix())
    escaped = re.sub(rb'["\\\x00-\x1f\x7f]', lambda match: b"\\%03o" % ord(match[0]), name)
    if escaped != name or name != name.strip():
        return b'"%b"' % escaped
    return name + b"\t" if b" " in name else name  # else it would end at the space


def _hunks(old: list[bytes], new: list[bytes], first_line: int) -> Iterator[bytes]:
    """Lines are paired by their number: difflib's search for the pairs takes quadratic time."""
    if len(old) != len(new):
        yield _hunk_header(first_line, len(old), len(new))
        yield from [*_signed(b"-", old), *_signed(b"+", new)]
        return
    is_changed = [before != after for before, after in zip(old, new, strict=True)]

    def is_shown(i: int) -> bool:
        return any(is_changed[max(0, i - CONTEXT) : i + CONTEXT + 1])

    for hunk in (list(run) for shown, run in groupby(range(len(old)), is_shown) if shown):
        yield _hunk_header(first_line + hunk[0], len(hunk), len(hunk))
        for changed, run in groupby(hunk, is_changed.__getitem__):
            numbers = list(run)
            for sign, side in ((b"-", old), (b"+", new)) if changed else ((b" ", old),):
                yield from _signed(sign, [side[i] for i in numbers])


def _hunk_header(start: int, n_old: int, n_new: int) -> bytes:
    old, new = (b"%d" % start if n == 1 else b"%d,%d" % (start, n) for n in (n_old, n_new))
    return b"@@ -%b +%b @@\n" % (old, new)


def _signed(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line.removesuffix(b"\n") + b"\n"
        if not line.endswith(b"\n"):
            yield b"\\ No newline at end of file\n"
