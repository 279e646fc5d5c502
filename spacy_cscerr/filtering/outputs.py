"""Where records go, and what they may not be written over."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import combinations
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from ..documents.document import STANDARD_INPUT as STANDARD
from ..documents.saving import open_descriptor, writing
from ..errors import InputError
from .compressed import BY_SUFFIX, Compression, compressing


def require_safe(outputs: Sequence[Path], inputs: Sequence[Path], *, overwrite: bool) -> None:
    """Raise if writing would lose anything. The shell's redirections count too."""
    read = {_file_behind(path, 0) for path in inputs} - {None}
    for path in outputs:
        name = "standard output" if path == STANDARD else path
        if _file_behind(path, 1) in read:
            raise InputError(f"{name} is one of the inputs; name another output")
        is_replaced = path != STANDARD and path.is_file() and open_descriptor(path) is None
        if is_replaced and path.stat().st_size and not overwrite:
            raise InputError(f"{name} exists; name another output, or give --overwrite")
    for first, second in combinations(outputs, 2):
        is_same = _destination(first) == _destination(second)
        if is_same and not (first != STANDARD and first.is_char_device()):
            raise InputError(f"two outputs go to {second}; give each its own file")


def _file_behind(path: Path, descriptor: int) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.fstat(descriptor) if path == STANDARD else path.stat()
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _destination(path: Path) -> object:
    return 1 if path == STANDARD else open_descriptor(path) or os.path.realpath(path)


@contextmanager
def opened(path: Path, compression: Compression | None = None) -> Iterator[BinaryIO]:
    """A file appears only once it is whole."""
    with nullcontext(sys.stdout.buffer) if path == STANDARD else writing(path) as file:
        with compressing(file, compression or BY_SUFFIX.get(path.suffix.lower())) as stream:
            yield stream
        file.flush()
