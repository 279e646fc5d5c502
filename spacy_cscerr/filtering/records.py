"""One line of a corpus. It is added to and never rewritten, so nothing in it can change."""

import json
from itertools import count
from typing import Any

from ..documents.text import FindProse
from ..errors import InputError
from .assessment import Assessment, Entry
from .lines import UNDECODED

# Numbers aren't needed, and Python refuses to read a very long one.
_DECODER = json.JSONDecoder(parse_int=len, strict=False)
_LINE_BREAKS = "\x85\u2028\u2029"  # to some readers of lines; json leaves them unescaped


class Record(Entry):
    """Raises for a line that isn't an object with text in `field`.

    Attributes:
        key: Where the results go: `into`, or else the first of `into_2`, `into_3`… that is free.
    """

    def __init__(
        self, line: str, origin: str, field: str, into: str, find_prose: FindProse
    ) -> None:
        self.line, self.origin = line, origin
        fields = _fields_of(line)
        names = (into if n == 1 else f"{into}_{n}" for n in count(1))
        self.key = next(name for name in names if name not in fields)
        text = _text_in(fields, field)
        super().__init__(text, find_prose, load=len(line) - len(text))

    def with_results(self, assessment: Assessment) -> bytes:
        added = json.dumps({self.key: assessment.to_dict()}, ensure_ascii=False)
        for char in _LINE_BREAKS:
            added = added.replace(char, f"\\u{ord(char):04x}")
        # Half a character comes out as the escape that it came in as.
        return f"{self.line.rstrip()[:-1]}, {added[1:]}\n".encode(errors="backslashreplace")


def _fields_of(line: str) -> dict[str, Any]:
    if UNDECODED.search(line):
        raise InputError("damaged, or in another encoding; name that with --encoding")
    try:
        fields = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "too deeply nested")
        raise InputError(f"not JSON ({reason}); each line must be one object") from error
    if not isinstance(fields, dict):
        raise InputError("not a JSON object; each line must be one")
    return fields


def _text_in(fields: dict[str, Any], field: str) -> str:
    value: Any = fields
    try:
        for key in [field] if field in fields else field.split("."):
            value = value[int(key) if isinstance(value, list) and key.isdecimal() else key]
    except (LookupError, TypeError) as error:
        among = f" among {', '.join(list(fields)[:8])[:200]}" if fields else ""
        raise InputError(f"no field {field!r}{among}; name one with --field") from error
    if not isinstance(value, str | None):
        raise InputError(f"the field {field!r} is not a string")
    return value or ""
