"""The text that a browser shows of an HTML page, and the attributes that people read."""

import html
import re
from collections import Counter
from html.parser import HTMLParser

from ..prose import STAND_IN, Comment, Part
from .builder import SENTENCE, MarkupBuilder

_INLINE = frozenset(
    [
        "a",
        "abbr",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "data",
        "dfn",
        "em",
        "font",
        "i",
        "ins",
        "mark",
        "nobr",
        "q",
        "rb",
        "ruby",
        "small",
        "span",
        "strong",
        "sub",
        "sup",
        "time",
        "u",
        "wbr",
    ]
)
_OBJECTS = frozenset({"img", "input"})
# Their content isn't read. The first kind stands in a sentence as a word does.
_CODE = frozenset({"code", "kbd", "samp", "tt", "var", "math", "svg"})
_UNSEEN = frozenset({"rt", "rp", "del", "s", "strike", "script", "style"})
_CODE_BLOCKS = frozenset({"pre", "xmp", "listing", "textarea", "iframe", "noembed", "noframes"})
_IN_LINE = _INLINE | _OBJECTS | _CODE | _UNSEEN
_ENDS_ANY_SPAN = frozenset({"p", "li", "td", "th", "tr", "dd", "dt", *(f"h{n}" for n in "123456")})
_SHOWN_ATTRIBUTES = frozenset({"alt", "title", "placeholder", "aria-label"})
_SHOWN_META = re.compile(r"(?:og:|twitter:)?(?:title|description)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([^\s"'/=>]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
# A template's tags are code, and its comments can't be seen.
_NOT_TEXT = re.compile(
    r"(?P<entity>&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[A-Za-z][A-Za-z0-9]{1,31});?)"
    r"|\{#(?P<comment>(?:(?!\{#).)*?)#\}|\{\{(?:(?!\{\{).)*?\}\}|(?P<statement>\{%[^{}]*\})"
    r"|\$\$[^$]+\$\$|\\\((?:(?!\\\().)*?\\\)|\\\[(?:(?!\\\[).)*?\\\]",
    re.DOTALL,
)
_RESERVED = "<>&{}\\$"


def find_html_prose(source: str) -> list[Part]:
    reader = _Reader(source)
    reader.feed(source)
    reader.close()
    return reader.parts


class _Reader(HTMLParser):
    """The parser tells where each token starts, and so where the one before it ends."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._source, self._builder = source, MarkupBuilder(source)
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self._text_start: int | None = None
        self._comment: tuple[int, str] | None = None
        self._skipped, self._depths = "", Counter[str]()  # the outermost such element, and all
        self._is_in_paragraph = self._is_read_only = False
        self._attributes: list[Part] = []

    def _advance(self, offset: int | None = None) -> int:
        if offset is None:
            line, column = self.getpos()
            offset = self._line_starts[line - 1] + column
        if self._text_start is not None:
            self._add_text(self._builder, self._text_start, offset)
        if self._comment:
            self._add_comment(self._comment[0], offset, self._comment[1])
        self._text_start = self._comment = None
        return offset

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            offset = self._advance()
            self._text_start = None if self._skipped else offset

    def handle_comment(self, data: str) -> None:
        offset = self._advance()
        if self._source.startswith("<!--", offset):
            self._comment = None if self._skipped else (offset, data)
        elif not self._skipped:  # PHP, say
            self._builder.stand_in(offset)

    def handle_decl(self, decl: str) -> None:
        self._advance()

    unknown_decl = handle_pi = handle_decl  # type: ignore[assignment]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        offset, values = self._advance(), dict(attrs)
        self._end_unclosed(tag)
        if self._skipped:
            self._depths[tag] += 1
            return
        if tag in _OBJECTS or tag in _CODE:
            self._builder.stand_in(offset)
        elif tag not in _IN_LINE:
            self._end_block()
            self._is_in_paragraph = tag == "p"
            self._is_read_only = tag == "option" and "value" not in values  # a form sends its text
        self._add_attributes(tag, values, offset)
        is_diagram = tag == "div" and "mermaid" in (values.get("class") or "").split()
        if tag in _CODE or tag in _UNSEEN or tag in _CODE_BLOCKS or is_diagram:
            self._skipped, self._depths = tag, Counter([tag])

    def handle_endtag(self, tag: str) -> None:
        self._advance()
        if tag == self._skipped:
            self._depths[tag] -= 1
            self._skipped = tag if self._depths[tag] else ""
            return
        self._end_unclosed(tag)
        if not self._skipped and tag not in _IN_LINE:
            self._end_block()
            self._is_in_paragraph = self._is_read_only = False

    def close(self) -> None:
        super().close()
        self._advance(len(self._source))
        self._end_block()

    def _end_unclosed(self, tag: str) -> None:
        """So that a missing end tag doesn't hide the rest of the page."""
        if self._skipped in ("rt", "rp"):
            self._skipped = "" if tag in ("rt", "rp", "rb", "ruby") else self._skipped
        if self._skipped in _IN_LINE and self._skipped != "svg" and tag in _ENDS_ANY_SPAN:
            self._skipped = ""

    def _end_block(self) -> None:
        parts = self._builder.finish(
            is_fragment=not self._is_in_paragraph,
            is_read_only=self._is_read_only,
            reserved=_RESERVED,
        )
        self.parts += [part for part in parts if isinstance(part, str) or part.text.strip()]
        self.parts += self._attributes
        self._builder, self._attributes = MarkupBuilder(self._source), []

    def _add_text(self, builder: MarkupBuilder, start: int, end: int) -> None:
        for found in _NOT_TEXT.finditer(self._source, start, end):
            if found["entity"] and html.unescape(found[0]) == found[0]:
                continue
            builder.keep_wrapped(start, found.start())
            start = found.end()
            if found["entity"]:
                builder.entity(found.start(), found[0])
            elif found["comment"] is not None:
                self._add_comment(*found.span(), found["comment"])
            else:
                builder.stand_in(found.start(), "\n" if found["statement"] else STAND_IN)
        builder.keep_wrapped(start, end)

    def _add_comment(self, start: int, end: int, text: str) -> None:
        self.parts.append(Comment(start, end, text.strip()))
        if SENTENCE.search(text):
            self.parts.append("comments")

    def _add_attributes(self, tag: str, values: dict[str, str | None], start: int) -> None:
        names = _SHOWN_ATTRIBUTES & values.keys()
        meta_name = values.get("name") or values.get("property") or ""
        if tag == "meta" and _SHOWN_META.fullmatch(meta_name):
            names = frozenset({"content"})
        end = start + len(self.get_starttag_text() or "") if names else start
        for found in _ATTRIBUTE.finditer(self._source, start, end):
            if found[1].lower() in names:
                builder = MarkupBuilder(self._source)
                self._add_text(builder, *found.span(found.lastindex or 0))
                reserved = _RESERVED + "\"'" + " \t=`" * (found[4] is not None)
                self._attributes += builder.finish(is_fragment=True, reserved=reserved)
