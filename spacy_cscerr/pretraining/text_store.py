"""The text as one UTF-8 file, read in small blocks from all over it."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import gcd
from pathlib import Path

from ..errors import InputError
from ..text.windows import split_windows
from .held_out import HeldOut

BLOCK_BYTES = 4096
BYTES_PER_CHAR = 3
N_HELD_OUT, HELD_OUT_SHARE = 1000, 0.01
GOLDEN_RATIO = 0.6180339887


class TextStore:
    """Memory doesn't grow with the text: a block's place follows from its number."""

    def __init__(self, folder: Path) -> None:
        self.path, self._held_out_path = folder / "text.utf8", folder / "held_out.utf8"

    def write(self, lines: Iterable[str]) -> None:
        held_out = HeldOut(HELD_OUT_SHARE, N_HELD_OUT)
        unfinished = self.path.with_suffix(".partial")
        with unfinished.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in held_out.rest_of(lines))
        if not unfinished.stat().st_size:
            raise InputError("The text holds too little Chinese to train on.")
        self._held_out_path.write_bytes("\n".join(held_out.lines).encode())
        unfinished.replace(self.path)

    @property
    def n_blocks(self) -> int:
        return -(-self.path.stat().st_size // BLOCK_BYTES)

    def held_out(self) -> list[str]:
        return _windows(self._held_out_path.read_bytes().split(b"\n"))[:N_HELD_OUT]

    def passages(self, blocks: range) -> list[str]:
        """The Simplified windows of some blocks. Any `n_blocks` in a row cover the text once."""
        return _windows(self._lines(blocks))

    def _lines(self, blocks: range) -> Iterator[bytes]:
        n_blocks = self.n_blocks
        # Such a stride spreads any run of blocks evenly over the sources.
        stride = next(n for n in count(round(n_blocks * GOLDEN_RATIO)) if gcd(n, n_blocks) == 1)
        with self.path.open("rb") as file:
            for block in blocks:
                start = block * stride % n_blocks * BLOCK_BYTES
                file.seek(max(0, start - 1))
                if start:
                    file.readline()  # a line belongs to the block where it starts
                while file.tell() < start + BLOCK_BYTES and (line := file.readline()):
                    yield line


def _windows(lines: Iterable[bytes]) -> list[str]:
    return [window.text for line in lines for window in split_windows(line.decode().strip())]
