"""The titles and summaries in front matter, whether it is YAML, TOML or JSON."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...text.script import HAN
from ..document import LINE_END
from ..markup.builder import SENTENCE, MarkupBuilder
from ..markup.strings import JsonString, Unquoted, load_json, unquote_json
from ..prose import MARKUP_SIGNS, Part
from .front_matter import FrontMatter

# In lower case, without hyphens and underscores. Tags and the like end up in addresses.
TITLE_KEYS = {
    *("title", "subtitle", "linktitle", "shorttitle", "sidebarlabel", "sidebartitle", "tagline"),
    *("description", "summary", "excerpt", "abstract"),
    *("标题", "副标题", "摘要", "简介", "描述", "標題", "副標題", "簡介"),
}
_BACKSLASH = re.compile(r"\\(?:x..|u....|U.{8}|\s*\n\s*|.)")
_DOUBLED_QUOTE = re.compile("''")
_NO_ESCAPE = re.compile("(?!)")
_YAML_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*(?:[|>][^\r\n]*)?")
_TOML_ENTRY = re.compile(
    r"""(?<![^\r\n])[ \t]*(?:(?P<table>\[+[\w."-]+\])|["']?(?P<key>[\w-]+)["']?[ \t]*=[ \t]*"""
    r"""(?P<quote>"{3}|'{3}|["'])(?P<value>(?s:(?!(?P=quote))(?:(?<!'')\\"|\\\\|.))*)(?P=quote))""",
)

Title = tuple[int, int, Unquoted]  # with its range in the source


def find_titles(source: str, front: FrontMatter) -> Iterator[Part]:
    if not HAN.search(source, 0, front.end):
        return
    find = {"---": _in_yaml, "+++": _in_toml, None: _in_json}[front.fence]
    try:
        titles = sorted(find(source, front.body), key=lambda title: title[0])
    except ValueError, RecursionError:
        yield "malformed front matter"
        return
    rest, position = [], 0
    for start, end, title in titles:
        rest.append(source[position:start])
        position, builder = end, MarkupBuilder(title.text)
        builder.keep_wrapped(0, len(title.text))
        yield from title.in_source(builder.finish(is_fragment=True, reserved=MARKUP_SIGNS))
    if SENTENCE.search("\n".join([*rest, source[position : front.end]])):
        yield "front matter"


def _is_title(key: object) -> bool:
    return re.sub("[-_]", "", str(key).lower()) in TITLE_KEYS


def _unescape(escape: str) -> str:
    """Only as much as it takes to read past it: an escape is never edited."""
    if escape[1:].isspace():
        return ""
    with suppress(ValueError):
        return chr(int(escape[2:], 16))
    return " " if escape[1] in "nrt" else escape[1]


def _unquote(source: str, start: int, end: int, quote: str) -> Title:
    unquoted = Unquoted(source)
    escapes = {'"': _BACKSLASH, "'": _DOUBLED_QUOTE}.get(quote, _NO_ESCAPE)
    unquoted.add(start, end, escapes, _unescape)
    return start, end, unquoted


def _in_yaml(source: str, body: slice) -> Iterator[Title]:
    import yaml

    try:
        root = yaml.compose(source[body], yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise ValueError("not YAML") from error
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    for key, value in entries:
        # An alias leads back to the value of another key.
        is_own = value.start_mark.index > key.start_mark.index
        if _is_title(key.value) and isinstance(value, yaml.ScalarNode) and is_own:
            start, end = (body.start + mark.index for mark in (value.start_mark, value.end_mark))
            properties = _YAML_PROPERTIES.match(source, start, end)
            start = properties.end() if properties else start
            quote = value.style if value.style in ('"', "'") else ""
            yield _unquote(source, start + len(quote), end - len(quote), quote)


def _in_toml(source: str, body: slice) -> Iterator[Title]:
    import tomllib

    values = tomllib.loads(LINE_END.sub("\n", source[body]))  # which tells no offsets
    for entry in _TOML_ENTRY.finditer(source, body.start, body.stop):
        if entry["table"]:
            break
        if _is_title(entry["key"]) and tomllib.loads(entry[0]).items() <= values.items():
            yield _unquote(source, *entry.span("value"), entry["quote"][0].strip("'"))


def _in_json(source: str, body: slice) -> Iterator[Title]:
    for key, value in load_json(source, body.start)[0].items():
        if _is_title(key) and isinstance(value, JsonString):
            yield *value.span, unquote_json(source, [value])
