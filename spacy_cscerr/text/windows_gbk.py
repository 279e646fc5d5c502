"""GBK as Windows writes it, with the byte 0x80 for €. Python has no such codec."""

import codecs
from functools import cache
from typing import Any

WINDOWS_GBK = "gbk_windows"
_GBK = codecs.lookup("gbk")


@cache
def _with_euro(errors: str) -> str:
    """The name of an error handler that knows €, and leaves the rest to `errors`."""

    def handle(error: Any) -> tuple[str | bytes, int]:
        if isinstance(error, UnicodeDecodeError) and error.object[error.start] == 0x80:
            return "€", error.start + 1
        if isinstance(error, UnicodeEncodeError) and error.object[error.start] == "€":
            return b"\x80", error.start + 1
        return codecs.lookup_error(errors)(error)

    codecs.register_error(name := f"{WINDOWS_GBK}_{errors}", handle)
    return name


_CODEC = codecs.CodecInfo(
    name=WINDOWS_GBK,
    encode=lambda text, errors="strict": _GBK.encode(text, _with_euro(errors)),
    decode=lambda data, errors="strict": _GBK.decode(data, _with_euro(errors)),
    incrementalencoder=lambda errors="strict": _GBK.incrementalencoder(_with_euro(errors)),
    incrementaldecoder=lambda errors="strict": _GBK.incrementaldecoder(_with_euro(errors)),
)
codecs.register({WINDOWS_GBK: _CODEC}.get)
