"""Compressed streams: told by their first bytes on the way in, and by their name on the way out."""

import io
import re
from compression import bz2, gzip, lzma, zlib, zstd
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal

Compression = Literal["gzip", "bz2", "xz", "zstd"]
BY_SUFFIX: dict[str, Compression] = {
    ".gz": "gzip",
    ".gzip": "gzip",
    ".bz2": "bz2",
    ".xz": "xz",
    ".zst": "zstd",
    ".zstd": "zstd",
}
HEAD_BYTES = 256_000
_ZSTD_FRAME = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # or a skippable one


class Salvaged(io.RawIOBase):
    """Ends where `stream` breaks, so that all before that is read. It leaves `stream` open."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer even from a slow pipe, so that a peek sees the whole head."""
        n_read = 0
        try:
            while not self.damage and n_read < len(buffer):
                data = self._stream.read1(min(len(buffer) - n_read, 8192))
                if not data:
                    break
                buffer[n_read : n_read + len(data)] = data
                n_read += len(data)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            self.damage = error
        return n_read


def decompressing(file: io.BufferedReader[Any]) -> Any:
    head = file.peek()
    if head.startswith(b"\x1f\x8b"):
        return gzip.open(file)
    if head.startswith(b"BZh"):
        return bz2.open(file)
    if head.startswith(b"\xfd7zXZ"):
        return lzma.open(file)
    if _ZSTD_FRAME.match(head):
        window = zstd.DecompressionParameter.window_log_max  # large dumps are made with --long
        return zstd.open(file, options={window: window.bounds()[1]})
    return file


def compressing(file: Any, compression: Compression | None) -> AbstractContextManager[Any]:
    """Leaves `file` open."""
    match compression:
        case "gzip":  # without a name or a time, so that the same records give the same bytes
            return gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)
        case "bz2":
            return bz2.open(file, "wb")
        case "xz":
            return lzma.open(file, "wb")
        case "zstd":
            return zstd.open(file, "wb", options={zstd.CompressionParameter.checksum_flag: True})
    return nullcontext(file)
