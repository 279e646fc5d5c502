"""Prose inside the string literals of JSON, YAML, TOML and PO files."""

import json
import json.decoder
import json.scanner
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from ...text.script import HAN
from ..prose import Comment, Part, Prose

JSON_ESCAPE = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")


class Unquoted:
    """The value of one or more literals, and where each of its characters stands in the source."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._pieces: list[str] = []
        self._offsets: list[int] = []
        self._escape_ends: dict[int, int] = {}

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(
        self, start: int, end: int, escapes: re.Pattern[str], unescape: Callable[[str], str]
    ) -> None:
        """What stands between a literal's quotes."""
        for escape in escapes.finditer(self._source, start, end):
            self._keep(start, escape.start())
            if char := unescape(escape[0])[:1]:
                self._pieces.append(char)
                self._offsets.append(escape.start())
                self._escape_ends[escape.start()] = escape.end()
            start = escape.end()
        self._keep(start, end)

    def _keep(self, start: int, end: int) -> None:
        self._pieces.append(self._source[start:end])
        self._offsets += range(start, end)

    def in_source(self, parts: Iterable[Part]) -> Iterator[Part]:
        """Parts that were found in `text`, as parts of the source. Escapes are never edited."""
        offsets = self._offsets
        for part in parts:
            if isinstance(part, Comment):
                last = offsets[part.end_char - 1]
                end = self._escape_ends.get(last, last + 1)
                yield Comment(offsets[part.start_char], end, part.text)
            elif isinstance(part, Prose):
                own = [offsets[offset] for offset in part.offsets]
                escaped = {i for i, offset in enumerate(own) if offset in self._escape_ends}
                if any(i + 1 in escaped and HAN.match(part.text, i) for i in escaped):
                    yield "words written as escapes"
                yield replace(
                    part,
                    offsets=own,
                    stand_ins=part.stand_ins | escaped,
                    read_only_offsets=frozenset(offsets[i] for i in part.read_only_offsets),
                )
            else:
                yield part


class JsonString(str):
    """A value of `load_json`, with the `span` between its quotes."""

    span: tuple[int, int]


def load_json(source: str, start: int = 0) -> tuple[Any, int]:
    """The value at `start` and where it ends, as `JSONDecoder.raw_decode` gives them."""

    def parse_string(text: str, begin: int, strict: bool) -> tuple[str, int]:
        value, end = json.decoder.scanstring(text, begin, strict)  # type: ignore[attr-defined]
        string = JsonString(value)
        string.span = begin, end - 1
        return string, end

    decoder: Any = json.JSONDecoder(strict=False)
    decoder.parse_string = parse_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.raw_decode(source, json.decoder.WHITESPACE.match(source, start).end())  # type: ignore[attr-defined]


def unquote_json(source: str, strings: Iterable[JsonString]) -> Unquoted:
    unquoted = Unquoted(source)
    for string in strings:
        unquoted.add(*string.span, JSON_ESCAPE, lambda escape: json.loads(f'"{escape}"'))
    return unquoted
