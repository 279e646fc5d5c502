"""The messages of a gettext catalog.

polib and Babel drop the offsets and rewrap the lines, so gettext's small grammar is followed here.
"""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...text.script import HAN
from ..document import line_starts
from ..prose import Comment, Part
from .builder import MarkupBuilder
from .strings import Unquoted

_TOKEN = re.compile(
    r"(?P<comment>#[^\r\n]*)|(?P<keyword>msg(?:ctxt|id_plural|id|str(?:\s*\[\s*\d+\s*\])?)|domain)"
    r'|"(?P<string>(?:[^"\\\r\n]|\\.)*+)"|[^\s\ufeff]'
)
_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|.)")
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_RESERVED = '"\\%{}<>&$_~`\t\r\n'
_NOT_TEXT = re.compile(
    # A shortcut key and a tag; then what is filled in or is code, which reads as a word.
    r"(?P<unseen>[(（][_&~][A-Za-z0-9][)）]|</?[A-Za-z][^<>]*>)|(?P<entity>&#?\w{1,31};)"
    r"|%(?:\([^()]*\)|\d+\$)?[-+#0']*[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[Lzjt])?[A-Za-z@]|%\d+"
    r"|[$%]?\{\{[^{}]*\}\}|[$%]?\{[^{}]*\}|\$\w+|(?::[\w:-]+:)?(?P<ticks>``?)[^`]+(?P=ticks)_{0,2}"
    r"|(?<=\])\([^()\s]+\)",
    re.ASCII,
)


def find_po_prose(source: str) -> Iterator[Part]:
    has_id = has_context = False
    for field in _fields(source):
        if isinstance(field, Comment):
            yield field
            continue
        keyword, value = field
        if keyword == "msgctxt":
            has_context = True
        elif keyword == "msgid":
            has_id, has_context = has_context or bool(value.text), False
        # The entry without an id is the header. An id in Chinese is also in the program's code.
        is_id = keyword.startswith("msgid") and bool(HAN.search(value.text))
        if is_id or (has_id and value.text and keyword.startswith("msgstr")):
            yield from value.in_source(_message(value.text, is_read_only=is_id))


def _fields(source: str) -> Iterator[tuple[str, Unquoted] | Comment]:
    field = None
    for token in _TOKEN.finditer(source):
        if token["comment"]:
            if not token[0].startswith(("#~", "#|")):  # messages that are no longer in use
                yield Comment(*token.span(), re.sub("^#[.,:]?", "", token[0]).strip())
        elif token["keyword"]:
            if field:
                yield field
            field = token[0], Unquoted(source)
        elif token["string"] is not None and field:
            field[1].add(*token.span("string"), _ESCAPE, lambda e: _ESCAPED.get(e[1], " "))
        else:
            line = len(line_starts(source[: token.start()]))
            raise InputError(f"line {line}: not PO syntax; look for a missing or unescaped quote")
    if field:
        yield field


def _message(text: str, *, is_read_only: bool) -> Iterator[Part]:
    builder, start = MarkupBuilder(text), 0
    for found in _NOT_TEXT.finditer(text):
        builder.keep(start, found.start())
        if found["entity"]:
            builder.entity(found.start(), found[0])
        elif not found["unseen"]:
            builder.stand_in(found.start())
        start = found.end()
    builder.keep(start, len(text))
    yield from builder.finish(is_fragment=True, is_read_only=is_read_only, reserved=_RESERVED)
