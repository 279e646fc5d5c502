"""Users' files as text. This is the only place that decides their encoding."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import InputError

# GB18030 includes GBK, and cp950 is Big5 as Windows writes it. UTF-16 needs its byte order mark:
# without one, nearly any short GBK or Big5 file would pass for it.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, without a byte order mark, and the name of its encoding. Line ends are kept."""
    if encoding:
        try:
            text = data.decode(encoding)
        except LookupError as error:
            raise InputError(f"unknown encoding {encoding!r}; try utf-8, gbk or big5") from error
        except UnicodeError as error:
            raise InputError(f"not valid {encoding} text; name another encoding") from error
    else:
        # Text with typos can look messy, so the threshold is lifted and mess only ranks readings.
        match = from_bytes(
            data, threshold=1.0, cp_isolation=ENCODINGS, preemptive_behaviour=False
        ).best()
        if match is None:
            raise InputError("not text in UTF-8, UTF-16, GBK or Big5; save it as UTF-8 plain text")
        text, encoding = str(match), match.encoding
    if re.search("[\x00-\x06]", text):
        raise InputError("binary data, not text; save it as UTF-8 plain text")
    return text.removeprefix("\ufeff"), encoding


def read_text(path: str | Path, encoding: str | None = None) -> str:
    try:
        return decode(Path(path).read_bytes(), encoding)[0]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
