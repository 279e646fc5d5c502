"""Users' files as text. This is the only place that decides their encoding."""

import codecs
import math
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from ..errors import InputError
from .script import is_everyday

# GB18030 includes GBK, and cp950 is Big5 as Windows writes it. UTF-16 needs its byte order mark:
# without one, nearly any short GBK or Big5 file would pass for it. The earlier one wins a tie.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "big5hkscs"]
MAX_ODD_SHARE = 0.4  # of rare characters; damaged UTF-8 that passes for GBK has more
ODD_ALLOWANCE = 3  # a short list of names may be mostly rare characters
SURE_ODD_SHARE = 0.15
SURE_MARGIN = 2  # rare characters by which every other reading must be worse
WINDOWS_GBK = "gbk_windows"  # with the byte 0x80 for €; Python has no such codec
_GBK = codecs.lookup("gbk")


class Reading(NamedTuple):
    """Bytes as text.

    Attributes:
        text: Without a byte order mark. Line ends are kept.
        encoding: A codec that writes no byte order mark, so that it can encode any part of `text`.
        n_mark_bytes: The length of the byte order mark.
        is_sure: Whether the encoding is safe to write in.
    """

    text: str
    encoding: str
    n_mark_bytes: int
    is_sure: bool


def read_bytes(data: bytes, encoding: str | None = None) -> Reading:
    encoding, is_sure = (codec_name(encoding), True) if encoding else _choose_encoding(data)
    if encoding in ("utf_16", "utf_32"):
        encoding += "_be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "_le"
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        name = encoding.replace("_", "-")
        raise InputError(f"not valid {name} text; name another encoding") from error
    if re.search("[\x00-\x06]", text):
        raise InputError("binary data, not text; save it as UTF-8 plain text")
    n_mark_bytes = len("\ufeff".encode(encoding)) if text.startswith("\ufeff") else 0
    return Reading(text.removeprefix("\ufeff"), encoding, n_mark_bytes, is_sure)


def read_damaged(data: bytes, encoding: str) -> str:
    """For the shared tasks, which count a damaged character as one, however many bytes are left."""
    text = re.sub("[\udc80-\udcff\ufffd]+", "\ufffd", data.decode(encoding, "surrogateescape"))
    return text.removeprefix("\ufeff")


def read_text(path: str | Path, encoding: str | None = None) -> str:
    try:
        return read_bytes(Path(path).read_bytes(), encoding).text
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)  # `lookup` alone would accept base64
    except (LookupError, UnicodeError) as error:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, gbk or big5") from error
    name = codecs.lookup(encoding).name.replace("-", "_").removesuffix("_sig")
    return WINDOWS_GBK if name == "gbk" else name


def _choose_encoding(data: bytes) -> tuple[str, bool]:
    """The best of the encodings that fit `data`, and whether it is clearly the best."""
    # Text with typos looks messy to the library, so no reading is dropped for that.
    found = from_bytes(data, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    matches = {name: match for match in found for name in match.could_be_from_charset}
    for name in ENCODINGS[:2]:
        if name in matches:
            return name, True
    if "cp950" in matches:  # Hong Kong's Big5 only adds characters, so it is no rival
        matches.pop("big5hkscs", None)
    ranked = sorted((_oddness(str(m)), ENCODINGS.index(name), name) for name, m in matches.items())
    if ranked:
        n_odd, _, name = ranked[0]
        text = str(matches[name])
        n_wide = len(text) - len(text.encode("ascii", "ignore"))
        if n_odd <= MAX_ODD_SHARE * n_wide + ODD_ALLOWANCE:
            is_ahead = all(rival[0] >= n_odd + SURE_MARGIN for rival in ranked[1:])
            return name, is_ahead and n_odd <= SURE_ODD_SHARE * n_wide
    raise InputError(
        "damaged, or not text in UTF-8, UTF-16, GBK or Big5; save it as UTF-8, or name its "
        "encoding: --encoding gbk reads Windows GBK with €, and --encoding big5hkscs "
        "Hong Kong's Big5"
    )


def _oddness(text: str) -> int:
    """How many characters are rare in Chinese; a wrong reading is full of them."""
    return sum(n for char, n in Counter(text).items() if not _is_common(char))


@cache
def _is_common(char: str) -> bool:
    """ASCII, punctuation, or in the first level of either national character set."""
    return (
        char.isascii()
        or char in "\u3000、。·—…‘’“”〈〉《》「」『』【】！％（），．：；？～０１２３４５６７８９"
        or is_everyday(char)
        or b"\xa4" <= char.encode("big5", "ignore") <= b"\xc6\x7e"
    )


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
