"""Keep some lines of a stream of text out of training."""

from collections.abc import Iterable, Iterator
from zlib import crc32


class HeldOut:
    """Takes about `share` of the lines, and at most `limit`.

    A line's hash decides, so none of its copies is trained on.
    """

    def __init__(self, share: float, limit: int) -> None:
        self._share, self._limit = share, limit
        self.lines: dict[str, None] = {}

    def rest_of(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            has_room = len(self.lines) < self._limit
            if has_room and crc32(line.encode()) < self._share * 2**32:
                self.lines[line] = None
            elif line not in self.lines:
                yield line
